#include "paint/text/glyphs.h"

#include <hb-ot.h>

/* Cairo keeps paths to 1/256 pixel, so outlines are taken at a larger size. */
enum {
    OUTLINE_MAGNIFICATION = 64,
    PICTURE_MAGNIFICATION = 4,
    LARGEST_PICTURE = 2048
};

/* A shared block, in shaping pixels. It has an outline, a picture, or neither. */
typedef struct glyph {
    PangoFont *font; /* held, because its address is in the key */
    const cel_outline_t *outline;
    cel_picture_t picture;
    const char *lost_format; /* that of its colours, if they could not be drawn */
} glyph_t;

static void
finish_glyph(void *block)
{
    glyph_t *glyph = block;

    cel_shared_release(glyph->outline);
    cel_shared_release(glyph->picture.texture);
    g_object_unref(glyph->font);
}

/* Takes over `surface`. */
static cairo_t *
begin_drawing(cairo_surface_t *surface, PangoFont *font, double magnification)
{
    cairo_t *cr = cairo_create(surface);

    cairo_surface_destroy(surface);
    cairo_scale(cr, magnification, magnification);
    cairo_set_scaled_font(cr, pango_cairo_font_get_scaled_font((PangoCairoFont *)font));
    return cr;
}

static cel_point_t
point_at(const cairo_path_data_t *data)
{
    return (cel_point_t){data->point.x, data->point.y};
}

static const cel_outline_t *
convert_path(const cairo_path_t *path)
{
    cel_path_t builder = {0};

    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *data = &path->data[i];
        switch (data->header.type) {
        case CAIRO_PATH_MOVE_TO:
            cel_path_move(&builder, point_at(data + 1));
            break;
        case CAIRO_PATH_LINE_TO:
            cel_path_line(&builder, point_at(data + 1));
            break;
        case CAIRO_PATH_CURVE_TO:
            cel_path_curve(&builder, point_at(data + 1), point_at(data + 2), point_at(data + 3));
            break;
        case CAIRO_PATH_CLOSE_PATH:
            cel_path_close(&builder);
            break;
        }
    }
    return cel_path_build(&builder, NULL);
}

static cairo_status_t
take_outline(glyph_t *glyph, unsigned long index)
{
    /* Unbounded, since Cairo drops glyphs that are off the surface. */
    cairo_t *cr = begin_drawing(cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL),
                                glyph->font, OUTLINE_MAGNIFICATION);

    cairo_glyph_path(cr, &(cairo_glyph_t){index, 0, 0}, 1);
    cairo_path_t *path = cairo_copy_path(cr);
    cairo_status_t status = path->status;
    if (status == CAIRO_STATUS_SUCCESS) {
        glyph->outline = convert_path(path);
        status = glyph->outline ? status : CAIRO_STATUS_NO_MEMORY;
    }
    cairo_path_destroy(path);
    cairo_destroy(cr);
    return status;
}

static hb_face_t *
face_of(PangoFont *font)
{
    return hb_font_get_face(pango_font_get_hb_font(font));
}

static cel_box_t
measure_glyph(PangoFont *font, unsigned long index)
{
    cairo_text_extents_t extents;

    cairo_scaled_font_glyph_extents(pango_cairo_font_get_scaled_font((PangoCairoFont *)font),
                                    &(cairo_glyph_t){index, 0, 0}, 1, &extents);
    return (cel_box_t){extents.x_bearing, extents.y_bearing, extents.x_bearing + extents.width,
                       extents.y_bearing + extents.height};
}

/* Takes one layer of a COLRv0 glyph. False past the last. */
static bool
get_layer(PangoFont *font, PangoGlyph index, unsigned position, hb_ot_color_layer_t *layer)
{
    return position <
           hb_ot_color_glyph_get_layers(face_of(font), index, position, &(unsigned){1}, layer);
}

/* Cairo measures a layered glyph by its own outline, which need not hold the layers. */
static cel_box_t
measure_with_layers(PangoFont *font, PangoGlyph index)
{
    cel_box_t ink = measure_glyph(font, index);
    hb_ot_color_layer_t layer;

    for (unsigned i = 0; get_layer(font, index, i, &layer); i++)
        ink = cel_box_union(ink, measure_glyph(font, layer.glyph));
    return ink;
}

static void
fill_layers(cairo_t *cr, PangoFont *font, cairo_glyph_t glyph)
{
    hb_ot_color_layer_t layer;

    for (unsigned i = 0; get_layer(font, (PangoGlyph)glyph.index, i, &layer); i++) {
        hb_color_t color = HB_COLOR(0, 0, 0, 255);
        hb_ot_color_palette_get_colors(face_of(font), 0, layer.color_index, &(unsigned){1}, &color);
        cairo_set_source_rgba(cr, hb_color_get_red(color) / 255.0,
                              hb_color_get_green(color) / 255.0, hb_color_get_blue(color) / 255.0,
                              hb_color_get_alpha(color) / 255.0);
        cairo_glyph_path(cr, &(cairo_glyph_t){layer.glyph, glyph.x, glyph.y}, 1);
        cairo_fill(cr);
    }
}

static bool
has_ink(const cel_texture_t *texture)
{
    for (int i = 0; texture && i < texture->texels.width * texture->texels.height; i++)
        if (texture->pixels[i])
            return true;
    return false;
}

static cairo_status_t
take_picture(glyph_t *glyph, PangoGlyph index)
{
    cel_box_t ink = measure_with_layers(glyph->font, index);
    /* A large span's glyphs are large already. */
    const double scale =
        cel_min(PICTURE_MAGNIFICATION,
                LARGEST_PICTURE / 2.0 / (cel_max(ink.right - ink.left, ink.bottom - ink.top) + 2));
    cel_rect_t area = cel_box_pixels(
        cel_matrix_apply_box((cel_matrix_t){scale, 0, 0, scale, 0, 0}, cel_box_grow(ink, 1)));
    if (cel_rect_is_empty(area) || area.width > LARGEST_PICTURE || area.height > LARGEST_PICTURE)
        return CAIRO_STATUS_INVALID_SIZE;
    cel_texture_t *texture = cel_texture_create(area.width, area.height);
    if (!texture)
        return CAIRO_STATUS_NO_MEMORY;
    glyph->picture = (cel_picture_t){
        texture,
        cel_matrix_apply_box((cel_matrix_t){1 / scale, 0, 0, 1 / scale, 0, 0}, cel_rect_box(area))};

    cairo_t *cr = begin_drawing(
        cairo_image_surface_create_for_data((unsigned char *)texture->pixels, CAIRO_FORMAT_ARGB32,
                                            area.width, area.height, 4 * area.width),
        glyph->font, scale);
    const cairo_glyph_t placed = {index, -area.x / scale, -area.y / scale};
    cairo_show_glyphs(cr, &placed, 1);
    /* Cairo 1.16 skips the layers of a glyph whose own outline is empty. */
    if (!has_ink(texture))
        fill_layers(cr, glyph->font, placed);
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    return status;
}

/* A big-endian number in a table, or 0 past its end. */
static size_t
read_number(hb_blob_t *table, size_t offset, size_t bytes)
{
    unsigned size;
    const uint8_t *data = (const uint8_t *)hb_blob_get_data(table, &size);
    size_t number = 0;

    for (size_t i = 0; i < bytes && offset + bytes <= size; i++)
        number = number << 8 | data[offset + i];
    return number;
}

/* Whether COLRv1 lists the glyph. HarfBuzz can tell only from version 7. */
static bool
has_paint_graph(PangoFont *font, PangoGlyph index)
{
    enum {
        LIST_OFFSET = 14,
        RECORD_SIZE = 6
    };
    hb_blob_t *table = hb_face_reference_table(face_of(font), HB_TAG('C', 'O', 'L', 'R'));
    size_t list = read_number(table, 0, 2) >= 1 ? read_number(table, LIST_OFFSET, 4) : 0;
    size_t count = list ? read_number(table, list, 4) : 0;
    bool found = false;

    for (size_t i = 0; i < count && i <= index && !found; i++)
        found = read_number(table, list + 4 + i * RECORD_SIZE, 2) == index;
    hb_blob_destroy(table);
    return found;
}

/* Cairo before 1.18 draws nothing for these formats, and reports no error. */
static const char *
find_lost_format(const glyph_t *glyph, PangoGlyph index)
{
    if (has_ink(glyph->picture.texture))
        return NULL;
    hb_blob_t *svg = hb_ot_color_glyph_reference_svg(face_of(glyph->font), index);
    bool has_svg = hb_blob_get_length(svg) > 0;
    hb_blob_destroy(svg);
    if (has_paint_graph(glyph->font, index))
        return "COLRv1";
    return has_svg ? "SVG" : NULL;
}

static cel_status_t
find_glyph(cel_fonts_t *fonts, PangoFont *font, PangoGlyph index, bool is_color,
           const glyph_t **found, cel_error_t *error)
{
    const uintptr_t key[] = {(uintptr_t)font, index};

    *found = cel_map_get(&fonts->glyphs, key, sizeof key);
    if (*found)
        return CEL_OK;
    glyph_t *glyph = cel_shared_create(sizeof *glyph, finish_glyph);
    if (!glyph)
        return cel_out_of_memory(error);
    glyph->font = g_object_ref(font);
    cairo_status_t status = is_color ? take_picture(glyph, index) : take_outline(glyph, index);
    /* A bitmap font has no outlines. */
    if (!is_color && status != CAIRO_STATUS_SUCCESS && status != CAIRO_STATUS_NO_MEMORY)
        status = take_picture(glyph, index);
    if (status == CAIRO_STATUS_SUCCESS && cel_map_put(&fonts->glyphs, key, sizeof key, glyph)) {
        glyph->lost_format = find_lost_format(glyph, index);
        *found = glyph;
        return CEL_OK;
    }
    cel_shared_release(glyph);
    if (status == CAIRO_STATUS_SUCCESS || status == CAIRO_STATUS_NO_MEMORY)
        return cel_out_of_memory(error);
    return CEL_FAIL(error, CEL_ERROR_DRAW, "a glyph cannot be drawn: %s",
                    cairo_status_to_string(status));
}

static void
warn_of_missing(cel_buffer_t *warnings, gunichar character)
{
    char text[8] = "";

    if (g_unichar_isprint(character))
        g_unichar_to_utf8(character, text);
    CEL_LAYOUT_WARN(warnings, "missing-glyph", "no font has a glyph for \"%s\" (U+%04X)", text,
                    character);
}

static void
warn_of_lost_colors(cel_buffer_t *warnings, const glyph_t *glyph)
{
    PangoFontDescription *description = pango_font_describe(glyph->font);
    const char *family = pango_font_description_get_family(description);

    CEL_LAYOUT_WARN(warnings, "missing-glyph",
                    "the %s colour glyphs of \"%s\" cannot be drawn here: use a bitmap or COLRv0 "
                    "version of the font",
                    glyph->lost_format, family ? family : "");
    pango_font_description_free(description);
}

cel_status_t
cel_glyphs_add_run(cel_fonts_t *fonts, const PangoGlyphItem *run, cel_matrix_t placement,
                   cel_text_layout_t *layout, cel_error_t *error)
{
    PangoFont *font = run->item->analysis.font;
    double x = 0;

    if (!font || !pango_cairo_font_get_scaled_font((PangoCairoFont *)font))
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                        "there is no font to draw with: install one, or list files in \"fonts\"");
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
        cel_matrix_t at = cel_matrix_multiply(
            placement, (cel_matrix_t){1, 0, 0, 1, (x + info->geometry.x_offset) / PANGO_SCALE,
                                      (double)info->geometry.y_offset / PANGO_SCALE});
        bool is_missing = info->glyph & PANGO_GLYPH_UNKNOWN_FLAG;
        const glyph_t *glyph;
        x += info->geometry.width;
        if (info->glyph == PANGO_GLYPH_EMPTY)
            continue;
        if (is_missing)
            warn_of_missing(&layout->warnings, info->glyph & ~PANGO_GLYPH_UNKNOWN_FLAG);
        CEL_TRY(find_glyph(fonts, font, is_missing ? 0 : info->glyph,
                           !is_missing && info->attr.is_color, &glyph, error));
        if (glyph->lost_format)
            warn_of_lost_colors(&layout->warnings, glyph);
        if (glyph->outline && !cel_layout_add_outline(layout, glyph->outline, at))
            return cel_out_of_memory(error);
        if (!glyph->picture.texture)
            continue;
        if (!CEL_PUSH(layout->pictures,
                      (cel_picture_t){glyph->picture.texture,
                                      cel_matrix_apply_box(at, glyph->picture.box)}))
            return cel_out_of_memory(error);
        cel_shared_retain(glyph->picture.texture);
    }
    return CEL_OK;
}
