/* A scene on a canvas. It is recorded in the canvas's pixels, so nothing is resampled. */
#include "node/addon/addon.h"

#include "canvas/draw.h"
#include "kind/structure.h"
#include "scene/scene.h"

/* A shared block. */
typedef struct recording {
    cairo_surface_t *surface;
} recording_t;

static void
finish_recording(void *block)
{
    cairo_surface_destroy(((recording_t *)block)->surface);
}

static void
replay(cairo_t *cr, cel_node_t *node, void *data)
{
    (void)node;
    cairo_set_source_surface(cr, ((recording_t *)data)->surface, 0, 0);
    cairo_paint(cr);
}

/* Records what falls in `area`, with the area's corner at the origin. */
static cel_status_t
record(cel_canvas_t *canvas, cel_scene_t *scene, const cel_render_options_t *options,
       cel_matrix_t m, cel_rect_t area, recording_t *recording)
{
    recording->surface = cairo_recording_surface_create(
        CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t){0, 0, area.width, area.height});
    cairo_t *cr = cairo_create(recording->surface);

    cairo_set_matrix(cr, &(cairo_matrix_t){m.a, m.b, m.c, m.d, m.tx - area.x, m.ty - area.y});
    cel_status_t status =
        cel_render_to_cairo(canvas->options.renderer, scene, options, cr, &canvas->error);
    cairo_destroy(cr);
    return status;
}

static bool
give_recording(cel_node_t *node, recording_t *recording, cel_rect_t area)
{
    if (!node || cel_node_set_draw(node, replay, recording) != CEL_OK)
        return false;
    cel_shared_retain(recording);
    ((cel_callback_t *)cel_callback_of(node->content))->held = recording;
    node->content->width = area.width;
    node->content->height = area.height;
    return true;
}

static cel_status_t
keep_vectors(cel_canvas_t *canvas, recording_t *recording, cel_rect_t area)
{
    CEL_TRY(cel_record_make_room(canvas));
    cel_canvas_draw_t draw = cel_draw_begin(canvas, CEL_KIND_CALLBACK, CEL_CALL_DRAW_IMAGE,
                                            CEL_IDENTITY, (cel_point_t){area.x, area.y});
    cel_node_t *node = cel_node_create(CEL_KIND_CALLBACK, NULL);
    cel_content_t *content = give_recording(node, recording, area) ? node->content : NULL;
    cel_shared_retain(content);
    cel_node_destroy(node);
    cel_draw_set_content(&draw, content);
    return cel_draw_end(&draw);
}

/* A canvas of pixels takes a picture of the recording, which a saved scene can hold. */
static cel_status_t
keep_pixels(cel_canvas_t *canvas, recording_t *recording, cel_rect_t area)
{
    const cel_matrix_t transform = canvas->state.matrix;
    cel_scene_t *stage;

    CEL_TRY(cel_scene_create(&canvas->context, area.width, area.height, &stage, &canvas->error));
    cel_node_t *node = cel_node_create(CEL_KIND_CALLBACK, NULL);
    bool is_ready = give_recording(node, recording, area);
    if (node)
        cel_node_append(stage->root, node);
    canvas->state.matrix = CEL_IDENTITY;
    cel_status_t status = is_ready ? cel_canvas_draw_scene(canvas, stage, NULL, area.x, area.y)
                                   : cel_out_of_memory(&canvas->error);
    canvas->state.matrix = transform;
    cel_scene_destroy(stage);
    return status;
}

/* Whether the scene's own picture is as good: its pixels land on the canvas's, or are blurred. */
static bool
picture_will_do(const cel_canvas_t *canvas, cel_matrix_t m, bool keeps_vectors)
{
    const cel_canvas_state_t *state = &canvas->state;

    return (!keeps_vectors &&
            cel_matrix_is_same(m, (cel_matrix_t){1, 0, 0, 1, round(m.tx), round(m.ty)})) ||
           state->shadow.color.a > 0 || (state->filters && state->filters->count > 0) ||
           state->blend == CEL_BLEND_CLEAR;
}

cel_status_t
place_scene(cel_canvas_t *canvas, cel_scene_t *scene, const char *camera, double x, double y)
{
    bool keeps_vectors = canvas->options.max_nodes == UINT64_MAX;
    cel_render_options_t options = cel_render_options_defaults();
    cel_matrix_t matrix = canvas->state.matrix;

    options.camera = camera;
    matrix.tx += matrix.a * x + matrix.c * y;
    matrix.ty += matrix.b * x + matrix.d * y;
    if (!cel_draw_can_show(canvas, (cel_point_t){x, y}) || !cel_matrix_is_invertible(matrix))
        return CEL_OK;
    cel_box_t frame = cel_matrix_apply_box(matrix, (cel_box_t){0, 0, scene->width, scene->height});
    cel_rect_t area = cel_box_pixels(cel_box_intersect(frame, cel_canvas_box(canvas)));
    if (cel_rect_is_empty(area) || picture_will_do(canvas, matrix, keeps_vectors))
        return cel_canvas_draw_scene(canvas, scene, &options, x, y);
    recording_t *recording = cel_shared_create(sizeof *recording, finish_recording);
    if (!recording)
        return cel_out_of_memory(&canvas->error);
    cel_status_t status = record(canvas, scene, &options, matrix, area, recording);
    if (status == CEL_OK)
        status = (keeps_vectors ? keep_vectors : keep_pixels)(canvas, recording, area);
    cel_shared_release(recording);
    return status;
}
