#include "paint/text/glyphs.h"

#include "paint/assets/mipmap.h"

#include <hb-ot.h>
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H

enum {
    /* FreeType keeps 1/64 pixel, so outlines are taken at a large size. */
    OUTLINE_EM = 2048 * 64,
    MOST_AXES = 64,
    LARGEST_BITMAP = 4096,
    MOST_PICTURE_BYTES = 24 << 20
};

static cel_point_t
to_point(const FT_Vector *vector)
{
    const double scale = (double)CEL_SHAPING_SIZE / OUTLINE_EM;

    return (cel_point_t){(double)vector->x * scale, (double)-vector->y * scale};
}

/* FreeType ends a contour with a line to its start, which closing it draws anyway. */
static void
close_contour(cel_path_t *path)
{
    if (!path->open || path->failed)
        return;
    const cel_segment_t *last = &path->segments.items[path->segments.count - 1];
    if (last->verb == CEL_LINE && last[-1].verb != CEL_MOVE && last->to.x == path->start.x &&
        last->to.y == path->start.y)
        path->segments.count--;
    cel_path_close(path);
}

static int
move_to(const FT_Vector *to, void *path)
{
    close_contour(path);
    cel_path_move(path, to_point(to));
    return 0;
}

static int
line_to(const FT_Vector *to, void *path)
{
    cel_path_line(path, to_point(to));
    return 0;
}

static int
conic_to(const FT_Vector *control, const FT_Vector *to, void *path)
{
    const cel_point_t from = ((cel_path_t *)path)->current, pull = to_point(control),
                      end = to_point(to);

    cel_path_curve(path, (cel_point_t){(from.x + 2 * pull.x) / 3, (from.y + 2 * pull.y) / 3},
                   (cel_point_t){(end.x + 2 * pull.x) / 3, (end.y + 2 * pull.y) / 3}, end);
    return 0;
}

static int
cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *path)
{
    cel_path_curve(path, to_point(first), to_point(second), to_point(to));
    return 0;
}

/* A typeface's instances take turns with one FreeType face. */
static FT_Error
load_outline(const cel_instance_t *instance, uint32_t index)
{
    FT_Face face = instance->typeface->outlines;
    FT_Fixed axes[MOST_AXES];
    FT_Error failure = 0;
    unsigned count;
    const float *coordinates = hb_font_get_var_coords_design(instance->font, &count);

    if (!face || !FT_IS_SCALABLE(face))
        return FT_Err_Invalid_Outline;
    count = count < MOST_AXES ? count : MOST_AXES;
    for (unsigned i = 0; i < count; i++)
        axes[i] = lround(coordinates[i] * 65536.0);
    if (count > 0 && FT_Set_Var_Design_Coordinates(face, count, axes) == FT_Err_Out_Of_Memory)
        return FT_Err_Out_Of_Memory;
    if (count > 0 || face->size->metrics.y_ppem != OUTLINE_EM / 64)
        failure = FT_Set_Char_Size(face, OUTLINE_EM, OUTLINE_EM, 0, 0);
    if (!failure)
        failure = FT_Load_Glyph(face, index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
    return failure || face->glyph->format == FT_GLYPH_FORMAT_OUTLINE ? failure
                                                                     : FT_Err_Invalid_Outline;
}

static const cel_outline_t *
take_outline(const cel_instance_t *instance, uint32_t index, bool is_styled)
{
    static const FT_Outline_Funcs tracer = {move_to, line_to, conic_to, cubic_to, 0, 0};
    const FT_Error failure = load_outline(instance, index);
    cel_path_t path = {.failed = failure == FT_Err_Out_Of_Memory};

    if (!failure) {
        FT_Outline *outline = &instance->typeface->outlines->glyph->outline;
        if (is_styled && instance->key.is_emboldened)
            FT_Outline_Embolden(outline, OUTLINE_EM / 24);
        if (is_styled && instance->key.skew != 0)
            FT_Outline_Transform(
                outline,
                &(FT_Matrix){0x10000, (FT_Fixed)(instance->key.skew * 0x10000), 0, 0x10000});
        FT_Outline_Decompose(outline, &tracer, &path);
        close_contour(&path);
    }
    return cel_path_build(&path, NULL);
}

const cel_outline_t *
cel_instance_outline(const cel_instance_t *instance, uint32_t index)
{
    return take_outline(instance, index, false);
}

/* A bitmap without colours is black. */
static uint32_t
bitmap_texel(const FT_Bitmap *bitmap, size_t x, size_t y)
{
    const uint8_t *row = bitmap->buffer + y * (size_t)bitmap->pitch;

    if (bitmap->pixel_mode == FT_PIXEL_MODE_BGRA)
        return HB_TAG(row[4 * x + 3], row[4 * x + 2], row[4 * x + 1], row[4 * x]);
    if (bitmap->pixel_mode == FT_PIXEL_MODE_GRAY)
        return (uint32_t)row[x] << 24;
    return bitmap->pixel_mode == FT_PIXEL_MODE_MONO && row[x / 8] & 0x80 >> x % 8 ? 0xff000000 : 0;
}

/* Leaves `picture` alone if the glyph has no bitmap. False when out of memory. */
static bool
take_bitmap(const cel_instance_t *instance, uint32_t index, cel_picture_t *picture)
{
    FT_Face face = instance->typeface->outlines;
    FT_Error failure = FT_Select_Size(face, instance->strike);

    if (!failure)
        failure = FT_Load_Glyph(face, index, FT_LOAD_COLOR | FT_LOAD_NO_HINTING);
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    if (failure || face->glyph->format != FT_GLYPH_FORMAT_BITMAP || bitmap->pitch <= 0 ||
        bitmap->rows == 0 || bitmap->width > LARGEST_BITMAP || bitmap->rows > LARGEST_BITMAP)
        return failure != FT_Err_Out_Of_Memory;
    cel_texture_t *texture = cel_texture_create((int)bitmap->width, (int)bitmap->rows);
    if (!texture)
        return false;
    for (size_t y = 0; y < bitmap->rows; y++)
        for (size_t x = 0; x < bitmap->width; x++)
            texture->pixels[y * bitmap->width + x] = bitmap_texel(bitmap, x, y);
    const double scale = 64.0 * CEL_SHAPING_SIZE /
                         (double)face->available_sizes[instance->strike].y_ppem,
                 left = face->glyph->bitmap_left, top = -face->glyph->bitmap_top;
    *picture = (cel_picture_t){
        texture,
        {left * scale, top * scale, (left + bitmap->width) * scale, (top + bitmap->rows) * scale},
        .is_bitmap = true};
    return true;
}

static bool
draw_glyph(const cel_instance_t *instance, cel_glyph_request_t request, cel_glyph_t *glyph)
{
    static _Atomic uint64_t serial;
    const bool is_color = instance->typeface->is_color;

    if (is_color && !cel_draw_color_glyph(instance, request, &glyph->picture))
        return false;
    if (!glyph->picture.texture && instance->strike >= 0 && (is_color || instance->grid > 0) &&
        !take_bitmap(instance, request.index, &glyph->picture))
        return false;
    if (glyph->picture.texture) {
        glyph->picture.identity = ++serial;
        return cel_texture_allow_mipmaps((cel_texture_t *)glyph->picture.texture);
    }
    hb_blob_t *svg =
        hb_ot_color_glyph_reference_svg(hb_font_get_face(instance->font), request.index);
    glyph->has_lost_colors = hb_blob_get_length(svg) > 0;
    hb_blob_destroy(svg);
    glyph->outline = take_outline(instance, request.index, true);
    return glyph->outline;
}

static void
finish_glyph(void *block)
{
    cel_glyph_t *glyph = block;

    cel_shared_release(glyph->outline);
    cel_shared_release(glyph->picture.texture);
}

static bool
drop_picture(void *value, void *data)
{
    const bool is_picture = ((cel_glyph_t *)value)->picture.texture;

    (void)data;
    if (is_picture)
        cel_shared_release(value);
    return is_picture;
}

/* The glyph lasts until the lock is let go. NULL when out of memory. */
static const cel_glyph_t *
find_glyph(cel_instance_t *instance, cel_glyph_request_t request)
{
    const size_t key_size = instance->typeface->is_color && instance->strike < 0
                                ? sizeof request
                                : sizeof request.index;
    cel_glyph_t *glyph = cel_map_get(&instance->glyphs, &request, key_size);

    if (glyph)
        return glyph;
    if (instance->picture_bytes > MOST_PICTURE_BYTES) {
        cel_map_drop_if(&instance->glyphs, drop_picture, NULL);
        instance->picture_bytes = 0;
    }
    glyph = cel_shared_create(sizeof *glyph, finish_glyph);
    if (!glyph || !draw_glyph(instance, request, glyph) ||
        !cel_map_put(&instance->glyphs, &request, key_size, glyph)) {
        cel_shared_release(glyph);
        return NULL;
    }
    glyph->index = request.index;
    instance->picture_bytes +=
        glyph->picture.texture ? cel_texture_bytes(glyph->picture.texture) : 0;
    return glyph;
}

cel_status_t
cel_instance_glyph(cel_instance_t *instance, cel_glyph_request_t request, cel_glyph_t *glyph,
                   cel_error_t *error)
{
    const cel_glyph_t *_Atomic *recent =
        &instance->recent_outlines[request.index % CEL_COUNT(instance->recent_outlines)];
    const cel_glyph_t *found = *recent;

    if (found && found->index == request.index) {
        *glyph = *found;
        return CEL_OK;
    }
    pthread_mutex_lock(&instance->typeface->lock);
    found = find_glyph(instance, request);
    if (found) {
        *glyph = *found;
        cel_shared_retain(glyph->picture.texture);
        if (found->outline && !instance->typeface->is_color)
            *recent = found;
    }
    pthread_mutex_unlock(&instance->typeface->lock);
    return found ? CEL_OK : cel_out_of_memory(error);
}
