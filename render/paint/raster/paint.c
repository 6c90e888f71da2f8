/* Which source and which coverage a fill or a stroke gets. */
#include "paint/raster/raster.h"

#include "kind/shapes.h"
#include "paint/assets/mipmap.h"
#include "paint/raster/glyphs.h"

typedef struct painting {
    cel_compositor_t compositor;
    const cel_texture_t *mipmap; /* held; or NULL */
} painting_t;

static bool
set_pattern(painting_t *painting, const cel_drawing_t *drawing, const cel_texture_t *image,
            cel_repeat_t repeat, cel_matrix_t to_device)
{
    cel_point_t margin = cel_pattern_margin(repeat);
    cel_image_source_t picture = {
        cel_texels_part(image->texels, (cel_rect_t){(int)margin.x, (int)margin.y,
                                                    image->texels.width - 2 * (int)margin.x,
                                                    image->texels.height - 2 * (int)margin.y}),
        .repeats = {repeat == CEL_REPEAT || repeat == CEL_REPEAT_X,
                    repeat == CEL_REPEAT || repeat == CEL_REPEAT_Y}};
    const cel_target_t *target = painting->compositor.target;
    cel_drawing_t suited = *drawing;
    const cel_mipmap_t mipmap =
        cel_mipmap_choose(&suited.smoothing, target, picture.texels, to_device);

    if (cel_mipmap_is_wanted(mipmap)) {
        painting->mipmap = cel_mipmap_get(picture.texels, mipmap);
        if (!painting->mipmap)
            return false;
        cel_texels_t smaller = painting->mipmap->texels;
        to_device = cel_matrix_multiply(
            to_device, (cel_matrix_t){.a = (double)picture.texels.width / smaller.width,
                                      .d = (double)picture.texels.height / smaller.height});
        picture.texels = smaller;
    }
    picture.box = (cel_box_t){0, 0, picture.texels.width, picture.texels.height};
    for (int axis = 0; axis < 2; axis++)
        picture.edges[axis] = picture.repeats[axis] ? CEL_EDGE_NONE : CEL_EDGE_FADING;
    return cel_matrix_invert(to_device, &picture.from_device) &&
           cel_compositor_set_picture(&painting->compositor, &suited, &picture);
}

static void
finish(painting_t *painting)
{
    if (painting->mipmap)
        cel_shared_release(painting->mipmap);
}

/* False for a paint that is Cairo's. Otherwise finish the painting. */
static bool
begin(painting_t *painting, const cel_drawing_t *drawing, cel_target_t *target, cel_matrix_t matrix,
      bool strokes)
{
    const cel_style_t *style = &drawing->content->style;
    const cel_brush_t *brush = strokes ? &style->stroke : &style->fill;
    const cel_texture_t *image = strokes ? drawing->stroke_image : drawing->fill_image;
    cel_compositor_t *compositor = &painting->compositor;

    painting->mipmap = NULL;
    if (!cel_compositor_begin(compositor, target, drawing->blend))
        return false;
    compositor->thickening = strokes ? 0 : cel_thickening(style);
    if (!brush->paint) {
        double alpha = drawing->alpha;
        const cel_color_t color = cel_brush_color(target, brush, &alpha);
        cel_compositor_set_color(compositor, color, alpha);
        return true;
    }
    matrix = cel_paint_space(matrix, strokes ? style->stroke_matrix : style->fill_matrix);
    if (brush->paint->kind != CEL_PAINT_PATTERN)
        return cel_compositor_set_gradient(compositor, brush->paint, matrix, drawing->alpha);
    if (image && set_pattern(painting, drawing, image, brush->paint->repeat, matrix))
        return true;
    finish(painting);
    return false;
}

/* Gives a box in device space, and a hole in it that may be empty. */
static bool
is_upright_frame(const cel_content_t *content, cel_matrix_t matrix, const cel_pen_t *pen,
                 cel_box_t boxes[2])
{
    if (content->kind != CEL_KIND_RECT || cel_shape_of(content)->radius ||
        !cel_matrix_is_upright(matrix))
        return false;
    cel_box_t box = cel_content_box(content, (cel_point_t){0, 0}),
              hole = pen ? cel_box_grow(box, -pen->width / 2) : CEL_BOX_EMPTY;
    if (pen && (pen->dash_count > 0 || pen->join != CEL_JOIN_MITER || pen->miter_limit < M_SQRT2 ||
                cel_box_is_empty(hole)))
        return false;
    boxes[0] = cel_matrix_apply_box(matrix, pen ? cel_box_grow(box, pen->width / 2) : box);
    boxes[1] = pen ? cel_matrix_apply_box(matrix, hole) : hole;
    return cel_box_is_finite(boxes[0]);
}

static bool
is_near(const cel_drawing_t *drawing, cel_matrix_t matrix)
{
    return cel_is_near(cel_matrix_apply_box(matrix, cel_drawing_ink(drawing)));
}

/* Chromium fills a path that is one rectangle exactly, unless a clip has soft edges. */
static bool
is_upright_box(const cel_target_t *target, const cel_content_t *content, cel_matrix_t matrix,
               cel_box_t boxes[2])
{
    const cel_outline_t *path =
        content->kind == CEL_KIND_PATH ? cel_shape_of(content)->outline : NULL;

    if (!path || target->clip || !cel_outline_is_upright_rectangle(path) ||
        !cel_matrix_is_upright(matrix))
        return false;
    boxes[0] = cel_matrix_apply_box(matrix, path->hull);
    boxes[1] = CEL_BOX_EMPTY;
    return cel_box_is_finite(boxes[0]);
}

static unsigned
how_to_fill(const cel_content_t *content)
{
    return (content->style.even_odd && content->kind != CEL_KIND_TEXT ? CEL_FILL_EVEN_ODD : 0) |
           (content->kind == CEL_KIND_PATH ? CEL_FILL_ON_QUARTERS : 0);
}

bool
cel_paint_quickly(const cel_drawing_t *drawing, cel_target_t *target, const cel_outline_t *path,
                  const cel_pen_t *pen)
{
    const cel_content_t *content = drawing->content;
    painting_t painting;
    cel_compositor_t *compositor = &painting.compositor;
    cel_box_t boxes[2];
    cel_outline_room_t room;
    cel_round_t round;

    if (!cel_target_is_quick(target))
        return false;
    cel_matrix_t matrix = cel_target_matrix(target);
    bool is_frame = is_upright_frame(content, matrix, pen, boxes) ||
                    (!pen && is_upright_box(target, content, matrix, boxes));
    if (!is_frame && !path)
        path = cel_content_outline(content, &room);
    if (!is_frame &&
        (!path || !is_near(drawing, matrix) || (pen && cel_has_many_dashes(path, pen))))
        return false;
    double strength =
        pen && !is_frame && content->kind != CEL_KIND_TEXT ? cel_hairline_strength(pen, matrix) : 0;
    cel_drawing_t faded = *drawing;
    faded.alpha *= strength > 0 ? strength : 1;
    if (!begin(&painting, &faded, target, matrix, pen))
        return false;
    if (is_frame)
        cel_cover_by_box(compositor, boxes[0], boxes[1]);
    else if (strength > 0)
        cel_cover_by_hairline(compositor, matrix, path, pen);
    else if (content->kind != CEL_KIND_TEXT && cel_find_round(path, pen, matrix, &round))
        cel_cover_by_round(compositor, &round);
    else
        cel_cover_by_winding(target, matrix, compositor->rows.area, path, pen, how_to_fill(content),
                             &compositor->sink);
    finish(&painting);
    return true;
}

bool
cel_paint_glyphs_quickly(const cel_drawing_t *drawing, cel_target_t *target,
                         const cel_shown_piece_t *shown)
{
    cel_pen_t own_pen, *pen = cel_style_pen(&drawing->content->style, &own_pen) ? &own_pen : NULL;
    painting_t painting;

    if (!cel_target_is_quick(target) || !is_near(drawing, shown->matrix) ||
        !cel_glyphs_can_be_kept(shown, pen) ||
        !begin(&painting, drawing, target, shown->matrix, pen))
        return false;
    cel_cover_by_glyphs(&painting.compositor, shown, pen);
    finish(&painting);
    return true;
}
