/* A canvas's life and size. */
#include "canvas/canvas.h"

#include "tree/renderer.h"

#include <stdlib.h>

enum {
    DEFAULT_MAX_NODES = 1 << 15,
    DEFAULT_MAX_BYTES = 64 << 20
};

static void
read_options(cel_canvas_t *canvas, const cel_canvas_options_t *given)
{
    cel_canvas_options_t *options = &canvas->options;

    *options = cel_canvas_options_defaults();
    cel_options_read(options, sizeof *options, given);
    canvas->context = cel_context_resolve(options->context);
    options->context = &canvas->context;
    options->max_nodes = options->max_nodes ? options->max_nodes : DEFAULT_MAX_NODES;
    options->max_bytes = options->max_bytes ? options->max_bytes : DEFAULT_MAX_BYTES;
    canvas->owns_renderer = !options->renderer;
    if (canvas->owns_renderer)
        options->renderer = cel_renderer_create();
}

static cel_status_t
start(cel_canvas_t *canvas, int width, int height)
{
    if (!canvas->options.renderer)
        return cel_out_of_memory(&canvas->error);
    CEL_TRY(cel_scene_create(&canvas->context, 1, 1, &canvas->record.scene, &canvas->error));
    canvas->record.scene->bitmaps = &canvas->record.bitmaps;
    canvas->context.root = canvas->record.scene->context.root;
    canvas->lookup = (cel_lookup_t){&canvas->options.renderer->assets, canvas->record.scene};
    return cel_canvas_set_size(canvas, width, height);
}

cel_status_t
cel_canvas_create(int width, int height, const cel_canvas_options_t *options, cel_canvas_t **result,
                  cel_error_t *error)
{
    cel_canvas_t *canvas = calloc(1, sizeof *canvas);

    if (!canvas)
        return cel_out_of_memory(error);
    read_options(canvas, options);
    cel_status_t status = start(canvas, width, height);
    if (status == CEL_OK) {
        *result = canvas;
        return CEL_OK;
    }
    if (error)
        *error = canvas->error;
    cel_canvas_destroy(canvas);
    return status;
}

static void
reset_state(cel_canvas_t *canvas)
{
    while (canvas->saved.count > 0)
        cel_canvas_restore(canvas);
    cel_record_pop_scopes(&canvas->record, 0);
    cel_state_finish(&canvas->state);
    cel_state_init(&canvas->state);
    cel_canvas_begin_path(canvas);
}

void
cel_canvas_destroy(cel_canvas_t *canvas)
{
    if (!canvas)
        return;
    reset_state(canvas);
    cel_record_finish(&canvas->record);
    cel_shared_release(canvas->label);
    cel_buffer_finish(&canvas->lookup.key);
    cel_buffer_finish(&canvas->answer);
    free(canvas->saved.items);
    free(canvas->current.path.segments.items);
    if (canvas->owns_renderer)
        cel_renderer_destroy(canvas->options.renderer);
    free(canvas);
}

void
cel_canvas_reset(cel_canvas_t *canvas)
{
    reset_state(canvas);
    cel_record_clear(canvas);
}

cel_status_t
cel_canvas_set_size(cel_canvas_t *canvas, int width, int height)
{
    cel_surface_t *surface = &canvas->record.surface;

    if (width < 0 || height < 0)
        return CEL_FAIL(&canvas->error, CEL_ERROR_ARGUMENT,
                        "expected a canvas's sides to be at least 0, not %dx%d", width, height);
    /* A scene has at least a pixel. */
    CEL_TRY(cel_scene_set_size(canvas->record.scene, width ? width : 1, height ? height : 1,
                               &canvas->error));
    if (width != canvas->width || height != canvas->height) {
        cel_record_wait(&canvas->record);
        cel_surface_finish(surface);
        *surface = (cel_surface_t){.width = width, .height = height, .jobs = canvas->options.jobs};
        canvas->width = width;
        canvas->height = height;
    }
    reset_state(canvas);
    return cel_record_clear(canvas);
}

void
cel_canvas_set_opaque(cel_canvas_t *canvas, bool opaque)
{
    if (opaque == canvas->options.opaque)
        return;
    canvas->options.opaque = opaque;
    cel_canvas_reset(canvas);
}

cel_status_t
cel_canvas_check_pixels(cel_canvas_t *canvas)
{
    return cel_canvas_is_empty(canvas)
               ? CEL_FAIL(&canvas->error, CEL_ERROR_NOT_FOUND, "a canvas of %dx%d has no pixels",
                          canvas->width, canvas->height)
               : CEL_OK;
}

const char *
cel_canvas_message(const cel_canvas_t *canvas)
{
    return canvas->error.message;
}

int
cel_canvas_width(const cel_canvas_t *canvas)
{
    return canvas->width;
}

int
cel_canvas_height(const cel_canvas_t *canvas)
{
    return canvas->height;
}

const cel_canvas_options_t *
cel_canvas_get_context_attributes(const cel_canvas_t *canvas)
{
    return &canvas->options;
}

bool
cel_canvas_is_context_lost(const cel_canvas_t *canvas)
{
    (void)canvas;
    return false;
}

size_t
cel_canvas_memory(const cel_canvas_t *canvas)
{
    const cel_record_t *record = &canvas->record;
    size_t pixels = record->surface.store ? (size_t)canvas->width * (size_t)canvas->height : 0;

    return sizeof *canvas + 4 * pixels + cel_record_bytes(record) +
           canvas->current.path.segments.capacity * sizeof(cel_segment_t) +
           canvas->saved.capacity * sizeof canvas->state;
}

typedef struct publishing {
    cel_canvas_t *canvas;
    cel_status_t status;
} publishing_t;

static bool
publish(void *bitmap, void *data)
{
    publishing_t *publishing = data;

    if (publishing->status == CEL_OK)
        publishing->status = cel_record_publish(publishing->canvas, bitmap);
    return false;
}

cel_scene_t *
cel_canvas_scene(cel_canvas_t *canvas)
{
    publishing_t publishing = {canvas, cel_record_complete(canvas)};

    cel_map_drop_if(&canvas->record.bitmaps, publish, &publishing);
    return publishing.status == CEL_OK ? canvas->record.scene : NULL;
}
