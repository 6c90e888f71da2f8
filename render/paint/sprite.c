/* Sprites: stretched, tiled and nine-sliced. */
#include "paint/assets/mipmap.h"
#include "paint/painters.h"
#include "paint/raster/compositor.h"
#include "paint/svg.h"

/* One rectangle of texels, and where it goes in the node's space. */
typedef struct patch {
    cel_texels_t texels;
    cel_box_t box;
    cel_point_t scale;   /* of a texel */
    cel_point_t skipped; /* the texels before the box's corner */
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
paint_with_cairo(const cel_drawing_t *drawing, cel_target_t *target, const patch_t *patch,
                 cel_matrix_t placement)
{
    cel_outline_room_t room;

    cairo_save(target->cr);
    if (cel_set_texels(drawing, target, patch->texels, placement,
                       patch->repeats ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD)) {
        if (patch->snaps)
            cairo_identity_matrix(target->cr);
        cel_fill_path(
            target,
            cel_outline_rect(&room, patch->snaps ? cel_rect_box(target->ink) : patch->box, NULL),
            false);
    }
    cairo_restore(target->cr);
}

/* From texels to the node's space. */
static cel_matrix_t
placement_of(const patch_t *patch)
{
    return (cel_matrix_t){.a = patch->scale.x,
                          .d = patch->scale.y,
                          .tx = patch->box.left - patch->skipped.x * patch->scale.x,
                          .ty = patch->box.top - patch->skipped.y * patch->scale.y};
}

static bool
paint_quickly(const cel_drawing_t *drawing, cel_target_t *target, const patch_t *patch,
              cel_matrix_t to_texels)
{
    cel_edge_kind_t edge = patch->snaps ? CEL_EDGE_NONE : CEL_EDGE_SHARP;
    cel_point_t start = patch->skipped;
    cel_image_source_t picture = {patch->texels,
                                  to_texels,
                                  {start.x, start.y,
                                   start.x + (patch->box.right - patch->box.left) / patch->scale.x,
                                   start.y + (patch->box.bottom - patch->box.top) / patch->scale.y},
                                  {edge, edge},
                                  {patch->repeats, patch->repeats}};
    cel_compositor_t compositor;

    if (!cel_target_is_quick(target) ||
        !cel_compositor_begin(&compositor, target, drawing->blend) ||
        !cel_compositor_set_picture(&compositor, drawing, &picture))
        return false;
    cel_compositor_fill_picture(&compositor);
    return true;
}

static void
sample_patch(const cel_drawing_t *drawing, cel_target_t *target, const patch_t *patch)
{
    cel_matrix_t matrix = cel_target_matrix(target), placement = placement_of(patch), to_texels;
    cel_box_t device = cel_matrix_apply_box(matrix, patch->box);
    const cel_rect_t ink = target->ink;

    target->ink = cel_rect_intersect(ink, patch->snaps ? snap(device) : cel_box_pixels(device));
    if (!cel_rect_is_empty(target->ink) &&
        cel_matrix_invert(cel_matrix_multiply(matrix, placement), &to_texels) &&
        !paint_quickly(drawing, target, patch, to_texels))
        paint_with_cairo(drawing, target, patch, placement);
    target->ink = ink;
}

/* It may change the drawing's smoothing to suit. */
static cel_mipmap_t
mipmap_of(cel_drawing_t *drawing, const cel_target_t *target, const patch_t *patch)
{
    if (drawing->smoothing == CEL_SMOOTHING_NEAREST)
        return (cel_mipmap_t){0};
    return cel_mipmap_choose(&drawing->smoothing, target, patch->texels,
                             cel_matrix_multiply(cel_target_matrix(target), placement_of(patch)));
}

static void
paint_patch(const cel_drawing_t *given, cel_target_t *target, const patch_t *patch)
{
    cel_drawing_t suited = *given, *drawing = &suited;
    const cel_mipmap_t choice = mipmap_of(drawing, target, patch);

    if (!cel_mipmap_is_wanted(choice)) {
        sample_patch(drawing, target, patch);
        return;
    }
    const cel_texture_t *mipmap = cel_mipmap_get(patch->texels, choice);
    if (!mipmap) {
        target->failure = CEL_PAINT_NO_MEMORY;
        return;
    }
    double across = (double)patch->texels.width / mipmap->texels.width,
           down = (double)patch->texels.height / mipmap->texels.height;
    patch_t smaller = *patch;
    smaller.texels = mipmap->texels;
    smaller.scale = (cel_point_t){patch->scale.x * across, patch->scale.y * down};
    smaller.skipped = (cel_point_t){patch->skipped.x / across, patch->skipped.y / down};
    sample_patch(drawing, target, &smaller);
    cel_shared_release(mipmap);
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
cel_paint_picture(const cel_drawing_t *drawing, cel_target_t *target, cel_texels_t texels,
                  cel_box_t box)
{
    patch_t patch = stretched(texels, box);

    paint_patch(drawing, target, &patch);
}

static cel_box_t
sprite_box(const cel_drawing_t *drawing)
{
    const cel_content_t *content = drawing->content;
    const cel_texture_t *texture = drawing->asset.texture;

    if (!texture)
        return CEL_BOX_EMPTY;
    return cel_box_on_pivot(
        cel_content_box(content, cel_texture_size(texture, cel_sprite_of(content))), content,
        cel_texture_pivot(texture, cel_sprite_of(content)));
}

/* The four cuts along one axis of a nine-slice, in the source and in the box. */
typedef struct cuts {
    int source[4];
    double box[4];
} cuts_t;

static cuts_t
cut_axis(int source_size, double start, double end, double before, double after, double texel)
{
    double borders = (before + after) * texel,
           shrink = borders > end - start ? (end - start) / borders : 1;
    double middle = start + before * texel * shrink;

    return (cuts_t){{0, (int)before, source_size - (int)after, source_size},
                    {start, middle, shrink < 1 ? middle : end - after * texel, end}};
}

/* Browsers snap an upright image unless it is thinner than a pixel, when it might vanish. */
static bool
should_snap(const cel_target_t *target, cel_box_t box)
{
    cel_matrix_t matrix = cel_target_matrix(target);
    cel_box_t device = cel_matrix_apply_box(matrix, box);

    return !target->vector && cel_matrix_is_upright(matrix) &&
           cel_min(device.right - device.left, device.bottom - device.top) > 1 - 1e-9;
}

/* Where two borders meet, the part between them takes the texel on each side of the seam. */
static void
widen_seam(int *start, int *length, int size)
{
    if (*length > 0)
        return;
    *length = (*start > 0) + (*start < size);
    *start -= *start > 0;
}

/* Narrows those to one line, as a GPU samples them: their mean, or without smoothing the latter. */
static cel_texture_t *
sample_seam(cel_texels_t sides, bool across, bool down, bool nearest)
{
    cel_texture_t *seam = cel_texture_create(across ? 1 : sides.width, down ? 1 : sides.height);
    size_t right = across ? (size_t)sides.width - 1 : 0,
           below = down ? (size_t)(sides.height - 1) * (size_t)sides.stride : 0;

    for (int i = 0; seam && i < seam->texels.width * seam->texels.height; i++) {
        const uint32_t *at = sides.pixels + (size_t)i * (across ? (size_t)sides.stride : 1);
        const uint32_t around[] = {at[0], at[right], at[below], at[right + below]};
        for (int shift = 0; shift < 32; shift += 8) {
            uint32_t sum = 2;
            for (int j = 0; j < 4; j++)
                sum += around[nearest ? 3 : j] >> shift & 255;
            seam->pixels[i] |= sum / 4 << shift;
        }
    }
    return seam;
}

/* Slices meet on whole pixels, or a seam would show. Otherwise vectors keep their soft edges. */
static void
paint_svg_slice(const cel_drawing_t *drawing, cel_target_t *target, cel_rect_t part, cel_box_t box,
                int column, int row)
{
    const cel_sprite_t *sprite = cel_sprite_of(drawing->content);
    cel_svg_patch_t patch = {.part = cel_rect_box(part), .box = box};

    if (sprite->tiled && (column == 1 || row == 1))
        patch.repeat = (cel_point_t){column == 1 ? part.width : box.right - box.left,
                                     row == 1 ? part.height : box.bottom - box.top};
    if (sprite->slice && should_snap(target, sprite_box(drawing))) {
        patch.snapped = snap(cel_matrix_apply_box(cel_target_matrix(target), box));
        if (cel_rect_is_empty(patch.snapped))
            return;
    }
    cel_paint_svg(drawing, &patch, target);
}

static void
paint_slice(const cel_drawing_t *drawing, cel_target_t *target, const cuts_t cuts[2], int column,
            int row)
{
    const cuts_t *across = &cuts[0], *down = &cuts[1];
    cel_texels_t whole = drawing->asset.texture->texels;
    cel_box_t box = {across->box[column], down->box[row], across->box[column + 1],
                     down->box[row + 1]};
    cel_rect_t part = {across->source[column], down->source[row],
                       across->source[column + 1] - across->source[column],
                       down->source[row + 1] - down->source[row]},
               sides = part;
    cel_texture_t *seam = NULL;

    if (!(box.right > box.left && box.bottom > box.top))
        return;
    widen_seam(&sides.x, &sides.width, whole.width);
    widen_seam(&sides.y, &sides.height, whole.height);
    if (drawing->asset.texture->svg) {
        paint_svg_slice(drawing, target, sides, box, column, row);
        return;
    }
    cel_texels_t texels = cel_texels_part(whole, sides);
    if (cel_rect_is_empty(part)) {
        seam = sample_seam(texels, part.width == 0, part.height == 0,
                           drawing->smoothing == CEL_SMOOTHING_NEAREST);
        if (!seam) {
            target->failure = CEL_PAINT_NO_MEMORY;
            return;
        }
        texels = seam->texels;
    }
    patch_t patch = stretched(texels, box);
    patch.snaps = should_snap(target, sprite_box(drawing));
    patch.repeats = cel_sprite_of(drawing->content)->tiled && (column == 1 || row == 1);
    double texel = cel_texel_size(drawing->asset.texture, cel_sprite_of(drawing->content));
    if (patch.repeats)
        patch.scale =
            (cel_point_t){column == 1 ? texel : patch.scale.x, row == 1 ? texel : patch.scale.y};
    paint_patch(drawing, target, &patch);
    cel_shared_release(seam);
}

/* The texels of `crop` and `margin` more around it, over `box`. There may be none. */
static patch_t
cropped(cel_texels_t whole, const double crop[4], double margin, cel_box_t box)
{
    cel_box_t area = {crop[0], crop[1], crop[0] + crop[2], crop[1] + crop[3]};
    cel_rect_t part = cel_rect_intersect(cel_box_pixels(cel_box_grow(area, margin)),
                                         (cel_rect_t){0, 0, whole.width, whole.height});

    return (patch_t){.texels = cel_texels_part(whole, part),
                     .box = box,
                     .scale = {(box.right - box.left) / crop[2], (box.bottom - box.top) / crop[3]},
                     .skipped = {crop[0] - part.x, crop[1] - part.y}};
}

/*
 * As drawImage() does, it samples around the crop too. A turned crop of whole texels goes without,
 * and so does a crop that has its own mipmaps.
 */
static void
paint_crop(const cel_drawing_t *drawing, cel_target_t *target, const double *numbers)
{
    cel_texels_t whole = drawing->asset.texture->texels;
    cel_box_t box = sprite_box(drawing),
              crop = {numbers[0], numbers[1], numbers[0] + numbers[2], numbers[1] + numbers[3]};
    cel_rect_t part = cel_box_pixels(crop);
    bool snaps = should_snap(target, box);
    bool is_cropped = snaps || part.width != numbers[2] || part.height != numbers[3];

    if (drawing->asset.texture->svg) {
        cel_paint_svg(drawing, &(cel_svg_patch_t){.part = crop, .box = box}, target);
        return;
    }
    patch_t patch = cropped(whole, numbers, 0, box);
    cel_drawing_t suited = *drawing;
    if (is_cropped && !cel_mipmap_is_wanted(mipmap_of(&suited, target, &patch)))
        patch = cropped(whole, numbers, 1, box);
    patch.snaps = snaps;
    if (patch.texels.width > 0 && patch.texels.height > 0)
        paint_patch(drawing, target, &patch);
}

static void
paint_slices(const cel_drawing_t *drawing, cel_target_t *target)
{
    static const double no_borders[4] = {0};
    const cel_sprite_t *sprite = cel_sprite_of(drawing->content);
    const double *given = cel_texture_borders(drawing->asset.texture, sprite),
                 *borders = given ? given : no_borders;
    cel_texels_t texels = drawing->asset.texture->texels;
    cel_box_t box = sprite_box(drawing);
    double texel = cel_texel_size(drawing->asset.texture, sprite);
    const cuts_t cuts[] = {
        cut_axis(texels.width, box.left, box.right, borders[3], borders[1], texel),
        cut_axis(texels.height, box.top, box.bottom, borders[0], borders[2], texel)};

    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            paint_slice(drawing, target, cuts, column, row);
}

static bool
is_small_whole(double number)
{
    return fabs(number) < 1 << 28 && number == (int)number;
}

/* Most sprites and tiles show one texel on each pixel, and need none of the geometry above. */
static bool
paint_on_pixels(const cel_drawing_t *drawing, cel_target_t *target, const cel_numbers_t *crop)
{
    const cel_texture_t *texture = drawing->asset.texture;
    const cel_matrix_t m = cel_target_matrix(target);
    cel_compositor_t compositor;

    if (m.a != 1 || m.b != 0 || m.c != 0 || m.d != 1 || texture->svg ||
        !cel_target_is_quick(target) ||
        cel_texture_borders(texture, cel_sprite_of(drawing->content)))
        return false;
    const cel_box_t box = sprite_box(drawing);
    const double whole[] = {0, 0, texture->texels.width, texture->texels.height},
                 *part = crop ? crop->items : whole, x = box.left + m.tx, y = box.top + m.ty;
    if (box.right - box.left != part[2] || box.bottom - box.top != part[3] || !is_small_whole(x) ||
        !is_small_whole(y) || !is_small_whole(part[0]) || !is_small_whole(part[1]) ||
        !is_small_whole(part[2]) || !is_small_whole(part[3]) ||
        !cel_compositor_begin(&compositor, target, drawing->blend))
        return false;
    cel_compositor_place(&compositor, texture->texels, (int)(x - part[0]), (int)(y - part[1]),
                         (uint16_t)(drawing->alpha * 256 + 0.5));
    cel_compositor_fill(&compositor, (cel_rect_t){(int)x, (int)y, (int)part[2], (int)part[3]});
    return true;
}

static void
paint(const cel_drawing_t *drawing, cel_target_t *target)
{
    const cel_numbers_t *crop = cel_sprite_of(drawing->content)->crop;

    if (paint_on_pixels(drawing, target, crop))
        return;
    if (crop)
        paint_crop(drawing, target, crop->items);
    else
        paint_slices(drawing, target);
}

static cel_status_t
check_crop(const cel_sprite_t *sprite, cel_texels_t texels, cel_error_t *error)
{
    const double *crop = sprite->crop->items, slack = 1e-6;

    if (sprite->slice || sprite->frame_slice || sprite->tiled)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "crop: expected no \"slice\" and no \"tiled\" beside it");
    if (crop[0] + crop[2] > texels.width + slack || crop[1] + crop[3] > texels.height + slack)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "crop: expected a rectangle inside the %dx%d source", texels.width,
                        texels.height);
    return CEL_OK;
}

static cel_status_t
find_texture(cel_drawing_t *drawing, cel_lookup_t *lookup, cel_error_t *error)
{
    const cel_sprite_t *sprite = cel_sprite_of(drawing->content);
    const cel_texture_t **texture = &drawing->asset.texture;

    CEL_TRY(cel_lookup_texture_or_svg(lookup, sprite, texture, error));
    if (*texture && sprite->crop)
        return check_crop(sprite, (*texture)->texels, error);
    const double *borders = cel_texture_borders(*texture, sprite);
    if (!*texture || !borders)
        return CEL_OK;
    cel_texels_t texels = (*texture)->texels;
    if (borders[0] + borders[2] > texels.height || borders[1] + borders[3] > texels.width)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "slice: expected borders that fit in the %dx%d source", texels.width,
                        texels.height);
    return CEL_OK;
}

static bool
paints_once(const cel_drawing_t *drawing)
{
    return !cel_texture_borders(drawing->asset.texture, cel_sprite_of(drawing->content));
}

static bool
is_solid(const cel_drawing_t *drawing)
{
    const cel_texture_t *texture = drawing->asset.texture;

    if (!texture || !texture->texels.opaque || texture->svg || !paints_once(drawing))
        return false;
    const cel_box_t box = sprite_box(drawing);
    const cel_point_t size = cel_texture_size(texture, cel_sprite_of(drawing->content));
    return box.right - box.left == size.x && box.bottom - box.top == size.y && size.x >= 1 &&
           size.y >= 1;
}

const cel_painter_t cel_sprite_painter = {find_texture, sprite_box, paint, paints_once, is_solid};
