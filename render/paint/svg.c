#include "paint/svg.h"
#include "paint/assets/bitmap.h"

#include "format/svg/source.h"
#include "paint/painters.h"
#include "paint/svg-file.h"

enum {
    LARGEST_TEXTURE_SIDE = 4096,
    VECTOR_DENSITY = 4 /* texels to a unit of a vector target, where shapes will not do */
};

typedef struct request {
    cel_lookup_t *lookup;
    const cel_sprite_t *sprite;
} request_t;

static void
release_file(void *texture)
{
    cel_shared_release(((cel_texture_t *)texture)->svg);
}

static cel_box_t
source_box(const cel_sprite_t *sprite)
{
    const double *source = sprite->source ? sprite->source->items : (const double[4]){0};

    return (cel_box_t){source[0], source[1], source[0] + source[2], source[1] + source[3]};
}

static cel_status_t
make_texture(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const request_t *request = data;
    const cel_sprite_t *sprite = request->sprite;
    cel_box_t source = source_box(sprite);
    cel_svg_file_t *file;
    cel_rect_t whole;

    CEL_TRY(cel_lookup_svg_file(request->lookup, sprite->image, &file, &whole, error));
    bool fits = source.right <= whole.width && source.bottom <= whole.height;
    cel_texture_t *texture = fits ? cel_shared_create(sizeof *texture, release_file) : NULL;
    if (!texture) {
        cel_shared_release(file);
        if (fits)
            return cel_out_of_memory(error);
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "source: reaches outside its %dx%d image",
                        whole.width, whole.height);
    }
    cel_rect_t size = sprite->source ? cel_box_pixels(source) : whole;
    *texture = (cel_texture_t){.texels = {.width = size.width, .height = size.height},
                               .pivot = {NAN, NAN},
                               .scale = 1,
                               .svg = file};
    *block = texture;
    /* It keeps the file alive, so the cache must not take it for nothing. */
    *bytes = 1 << 16;
    return CEL_OK;
}

/* What only atlases need, `rotated` and `trim`, is left to pixels. */
static bool
draws_as_vectors(const cel_lookup_t *lookup, const cel_sprite_t *sprite)
{
    return sprite->image && !sprite->atlas && !sprite->rotated && !sprite->trim &&
           !cel_scene_bitmap(lookup->scene, sprite->image) && cel_svg_is_named(sprite->image) &&
           !(sprite->source && (sprite->source->items[2] == 0 || sprite->source->items[3] == 0)) &&
           !cel_map_get(&lookup->assets->named, sprite->image, strlen(sprite->image));
}

cel_status_t
cel_lookup_texture_or_svg(cel_lookup_t *lookup, const cel_sprite_t *sprite,
                          const cel_texture_t **texture, cel_error_t *error)
{
    const void *block = NULL;

    if (!draws_as_vectors(lookup, sprite))
        return cel_lookup_texture(lookup, sprite, texture, error);
    cel_box_t source = source_box(sprite);
    cel_buffer_t *key = cel_lookup_key(lookup, 'v');
    cel_key_add_text(key, lookup->scene->folder);
    cel_key_add_text(key, sprite->image);
    cel_buffer_add(key, &source, sizeof source);
    cel_status_t status = cel_cache_get(&lookup->assets->derived, key, make_texture,
                                        &(request_t){lookup, sprite}, &block, error);
    *texture = block;
    return status;
}

static bool
is_recolored(const cel_sprite_t *sprite)
{
    return sprite->tint.set || sprite->grayscale;
}

/* As a texture's, but of premultiplied pixels. */
static void
recolor(uint32_t *pixels, size_t count, const cel_sprite_t *sprite)
{
    cel_color_t tint = sprite->tint.set ? sprite->tint.color : cel_rgb(255, 255, 255);
    const uint32_t factors[] = {tint.b, tint.g, tint.r, 255};

    for (; count > 0; count--, pixels++) {
        uint32_t pixel = *pixels;
        if (sprite->grayscale)
            pixel = (pixel & 0xff000000) |
                    0x010101 * ((2126 * (pixel >> 16 & 255) + 7152 * (pixel >> 8 & 255) +
                                 722 * (pixel & 255) + 5000) /
                                10000);
        *pixels = 0;
        for (int i = 0; i < 4; i++)
            *pixels |= ((pixel >> 8 * i & 255) * factors[i] * tint.a + 255 * 255 / 2) / (255 * 255)
                       << 8 * i;
    }
}

static cel_matrix_t
fit(cel_box_t from, cel_box_t to)
{
    double x = (to.right - to.left) / (from.right - from.left),
           y = (to.bottom - to.top) / (from.bottom - from.top);

    return (cel_matrix_t){x, 0, 0, y, to.left - from.left * x, to.top - from.top * y};
}

/* `area` of the part under `matrix`; NULL when out of memory. */
static cel_texture_t *
draw_texture(const cel_drawing_t *drawing, cel_box_t part, cel_matrix_t matrix, cel_rect_t area)
{
    const cel_sprite_t *sprite = cel_sprite_of(drawing->content);
    cel_texture_t *texture = cel_texture_create(area.width, area.height);

    if (!texture ||
        !cel_svg_file_pixels(drawing->asset.texture->svg, part, matrix, area, texture->pixels)) {
        cel_shared_release(texture);
        return NULL;
    }
    if (is_recolored(sprite))
        recolor(texture->pixels, (size_t)area.width * (size_t)area.height, sprite);
    return texture;
}

static void
fill_patch(cel_target_t *target, const cel_svg_patch_t *patch)
{
    bool snaps = !cel_rect_is_empty(patch->snapped);
    cel_outline_room_t room;

    if (snaps)
        cairo_identity_matrix(target->cr);
    cel_fill_path(target,
                  cel_outline_rect(&room, snaps ? cel_rect_box(target->ink) : patch->box, NULL),
                  false);
}

static bool
paint_pixels(const cel_drawing_t *drawing, const cel_svg_patch_t *patch, cel_target_t *target)
{
    cel_matrix_t matrix = cel_target_matrix(target);
    cel_texture_t *texture =
        draw_texture(drawing, patch->part,
                     cel_matrix_multiply(matrix, fit(patch->part, patch->box)), target->ink);
    cel_drawing_t exact = *drawing;

    if (!texture)
        return false;
    exact.smoothing = CEL_SMOOTHING_NEAREST;
    cairo_identity_matrix(target->cr);
    if (cel_set_texels(&exact, target, texture->texels,
                       (cel_matrix_t){1, 0, 0, 1, target->ink.x, target->ink.y},
                       CAIRO_EXTEND_NONE)) {
        cel_target_set_matrix(target, matrix);
        fill_patch(target, patch);
    }
    cairo_set_source_rgb(target->cr, 0, 0, 0);
    cel_shared_release(texture);
    return true;
}

/* One copy is drawn as finely as the target can show, and then used as an image. */
static bool
paint_copies(const cel_drawing_t *drawing, const cel_svg_patch_t *patch, cel_target_t *target)
{
    cel_matrix_t matrix = cel_target_matrix(target);
    cel_box_t first = patch->box;
    bool repeats = patch->repeat.x > 0;
    double density = target->vector ? VECTOR_DENSITY : 1;

    if (repeats)
        first = (cel_box_t){first.left, first.top, first.left + patch->repeat.x,
                            first.top + patch->repeat.y};
    cel_rect_t area = {
        0, 0,
        (int)cel_clamp(
            ceil(density * (first.right - first.left) * cel_hypot(matrix.a, matrix.b) - 1e-6), 1,
            LARGEST_TEXTURE_SIDE),
        (int)cel_clamp(
            ceil(density * (first.bottom - first.top) * cel_hypot(matrix.c, matrix.d) - 1e-6), 1,
            LARGEST_TEXTURE_SIDE)};
    cel_texture_t *texture =
        draw_texture(drawing, patch->part, fit(patch->part, cel_rect_box(area)), area);
    if (!texture)
        return false;
    if (cel_set_texels(drawing, target, texture->texels, fit(cel_rect_box(area), first),
                       repeats ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD))
        fill_patch(target, patch);
    cairo_set_source_rgb(target->cr, 0, 0, 0);
    cel_shared_release(texture);
    return true;
}

static bool
paint_shapes(const cel_drawing_t *drawing, const cel_svg_patch_t *patch, cel_target_t *target)
{
    cel_matrix_t matrix =
        cel_matrix_multiply(cel_target_matrix(target), fit(patch->part, patch->box));
    bool is_grouped = drawing->alpha < 1 || drawing->blend != CAIRO_OPERATOR_OVER;
    cel_outline_room_t room;

    cel_clip_to_path(target, cel_outline_rect(&room, patch->box, NULL), false);
    if (is_grouped)
        cel_target_push_group(target, target->ink);
    bool is_drawn =
        cel_svg_file_shapes(drawing->asset.texture->svg, matrix, target->ink, target->cr);
    if (is_grouped) {
        cairo_pop_group_to_source(target->cr);
        cairo_paint_with_alpha(target->cr, drawing->alpha);
    }
    return is_drawn;
}

void
cel_paint_svg(const cel_drawing_t *drawing, const cel_svg_patch_t *given, cel_target_t *whole)
{
    const cel_sprite_t *sprite = cel_sprite_of(drawing->content);
    cel_box_t source = source_box(sprite);
    cel_svg_patch_t patch = *given;
    cel_target_t target = *whole;
    cel_box_t device = cel_matrix_apply_box(cel_target_matrix(whole), patch.box);
    bool is_painted;

    patch.part = cel_box_move(patch.part, source.left, source.top);
    target.ink = cel_rect_intersect(
        target.ink, cel_rect_is_empty(patch.snapped) ? cel_box_pixels(device) : patch.snapped);
    if (cel_rect_is_empty(target.ink) ||
        !(patch.part.right > patch.part.left && patch.part.bottom > patch.part.top))
        return;
    /* It would not change a pixel by one level. */
    if ((device.right - device.left) * (device.bottom - device.top) < 1.0 / 512)
        return;
    bool has_shapes = cel_svg_file_facts(drawing->asset.texture->svg)->rsvg->shares_cairo &&
                      !is_recolored(sprite);
    cairo_save(target.cr);
    if (patch.repeat.x > 0 || (target.vector && !has_shapes))
        is_painted = paint_copies(drawing, &patch, &target);
    else
        is_painted = (target.vector ? paint_shapes : paint_pixels)(drawing, &patch, &target);
    cairo_restore(target.cr);
    whole->failure = is_painted ? target.failure : CEL_PAINT_NO_MEMORY;
}
