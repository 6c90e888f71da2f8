/* Sprites: stretched, tiled and nine-sliced. */
#include "paint/painters.h"
#include "paint/span.h"

/* One rectangle of texels, and where it goes in the node's space. */
typedef struct patch {
    cel_texels_t texels;
    cel_box_t box;
    cel_point_t scale; /* of a texel */
    bool repeats, snaps;
} patch_t;

/* The pixels whose centres are inside. The slack keeps two tiles agreeing on the edge they share.
 */
static cel_rect_t
snap(cel_box_t box)
{
    const double half = 0.5 + 1e-7;

    return cel_box_pixels((cel_box_t){floor(box.left + half), floor(box.top + half),
                                      floor(box.right + half), floor(box.bottom + half)});
}

static void
paint_with_cairo(const cel_drawing_t *drawing, cel_canvas_t *canvas, const patch_t *patch,
                 cel_matrix_t placement)
{
    cel_outline_t outline;

    cairo_save(canvas->cr);
    if (cel_set_texels(drawing, canvas, patch->texels, placement,
                       patch->repeats ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD)) {
        if (patch->snaps)
            cairo_identity_matrix(canvas->cr);
        cel_fill_path(
            canvas,
            cel_outline_rect(&outline, patch->snaps ? cel_rect_box(canvas->ink) : patch->box, NULL),
            false);
    }
    cairo_restore(canvas->cr);
}

static void
paint_patch(const cel_drawing_t *drawing, const cel_canvas_t *whole, const patch_t *patch)
{
    cel_matrix_t matrix = cel_canvas_matrix(whole),
                 placement = {patch->scale.x, 0, 0, patch->scale.y, patch->box.left,
                              patch->box.top},
                 to_texels;
    cel_box_t device = cel_matrix_apply_box(matrix, patch->box);
    cel_canvas_t canvas = *whole;

    canvas.ink =
        cel_rect_intersect(canvas.ink, patch->snaps ? snap(device) : cel_box_pixels(device));
    if (cel_rect_is_empty(canvas.ink) ||
        !cel_matrix_invert(cel_matrix_multiply(matrix, placement), &to_texels))
        return;
    bool averages =
        drawing->smoothing == CEL_SMOOTHING_HIGH && cel_matrix_stretch(to_texels) > 1.001;
    if (canvas.direct && drawing->blend == CAIRO_OPERATOR_OVER && !patch->repeats && !averages)
        cel_paint_spans(drawing, &canvas, patch->texels, to_texels, !patch->snaps);
    else
        paint_with_cairo(drawing, &canvas, patch, placement);
}

static patch_t
stretched(cel_texels_t texels, cel_box_t box)
{
    return (patch_t){
        .texels = texels,
        .box = box,
        .scale = {(box.right - box.left) / texels.width, (box.bottom - box.top) / texels.height}};
}

void
cel_paint_picture(const cel_drawing_t *drawing, cel_canvas_t *canvas, cel_texels_t texels,
                  cel_box_t box)
{
    patch_t patch = stretched(texels, box);

    paint_patch(drawing, canvas, &patch);
}

/* The four cuts along one axis of a nine-slice, in the source and in the box. */
typedef struct cuts {
    int source[4];
    double box[4];
} cuts_t;

static cuts_t
cut_axis(int source_size, double start, double end, double before, double after)
{
    double shrink = before + after > end - start ? (end - start) / (before + after) : 1;
    double middle = start + before * shrink;

    return (cuts_t){{0, (int)before, source_size - (int)after, source_size},
                    {start, middle, shrink < 1 ? middle : end - after, end}};
}

/* Browsers snap an upright image unless it is thinner than a pixel, when it might vanish. */
static bool
should_snap(const cel_canvas_t *canvas, cel_box_t box)
{
    cel_matrix_t matrix = cel_canvas_matrix(canvas);
    cel_box_t device = cel_matrix_apply_box(matrix, box);

    return !canvas->vector && cel_matrix_is_upright(matrix) &&
           cel_min(device.right - device.left, device.bottom - device.top) > 1 - 1e-9;
}

void
cel_paint_sprite(const cel_drawing_t *drawing, cel_canvas_t *canvas)
{
    static const double no_borders[4] = {0};
    const cel_sprite_t *sprite = &drawing->content->as.sprite;
    const double *borders = sprite->slice ? sprite->slice->items : no_borders;
    cel_texels_t texels = drawing->asset.texture->texels;
    cel_box_t box = cel_drawing_box(drawing);
    cuts_t across = cut_axis(texels.width, box.left, box.right, borders[3], borders[1]);
    cuts_t down = cut_axis(texels.height, box.top, box.bottom, borders[0], borders[2]);
    bool snaps = should_snap(canvas, box);

    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            cel_rect_t part = {across.source[column], down.source[row],
                               across.source[column + 1] - across.source[column],
                               down.source[row + 1] - down.source[row]};
            if (cel_rect_is_empty(part))
                continue;
            patch_t patch = stretched(cel_texels_part(texels, part),
                                      (cel_box_t){across.box[column], down.box[row],
                                                  across.box[column + 1], down.box[row + 1]});
            patch.snaps = snaps;
            patch.repeats = sprite->tiled && (column == 1 || row == 1);
            if (patch.repeats)
                patch.scale =
                    (cel_point_t){column == 1 ? 1 : patch.scale.x, row == 1 ? 1 : patch.scale.y};
            paint_patch(drawing, canvas, &patch);
        }
    }
}
