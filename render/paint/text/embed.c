#include "paint/text/embed.h"

#include "base/text.h"
#include "paint/painters.h"
#include "paint/text/glyphs.h"

#include <cairo-ft.h>
#include <stdlib.h>

/* What a Cairo font face holds, for as long as Cairo keeps it. */
typedef struct lent {
    cel_instance_t *instance; /* held */
    FT_Library library;       /* its own, since Cairo uses it under another lock */
} lent_t;

static const cairo_user_data_key_t lent_key, faces_key;

static void
take_back(void *data)
{
    lent_t *lent = data;

    FT_Done_FreeType(lent->library);
    cel_instance_release(lent->instance);
    free(lent);
}

/* Cairo can embed only a file's own outlines. Others go in a Type 3 font, which is text too. */
static bool
has_own_outlines(const cel_instance_t *instance)
{
    return instance->key.axis_count == 0 && !instance->key.is_emboldened;
}

static void
trace(cairo_t *cr, const cel_outline_t *outline)
{
    for (const cel_segment_t *each = outline->segments; each < outline->segments + outline->count;
         each++) {
        if (each->verb == CEL_CURVE)
            cairo_curve_to(cr, each->controls[0].x, each->controls[0].y, each->controls[1].x,
                           each->controls[1].y, each->to.x, each->to.y);
        else if (each->verb != CEL_CLOSE)
            (each->verb == CEL_MOVE ? cairo_move_to : cairo_line_to)(cr, each->to.x, each->to.y);
    }
}

static cairo_status_t
draw_glyph(cairo_scaled_font_t *font, unsigned long index, cairo_t *cr,
           cairo_text_extents_t *extents)
{
    const lent_t *lent =
        cairo_font_face_get_user_data(cairo_scaled_font_get_font_face(font), &lent_key);
    cel_instance_t *instance = lent->instance;
    cel_glyph_t glyph = {0};

    const cel_status_t status = cel_instance_glyph(
        instance, (cel_glyph_request_t){(uint32_t)index, CEL_SHAPING_SIZE}, &glyph, NULL);
    cairo_scale(cr, 1.0 / CEL_SHAPING_SIZE, 1.0 / CEL_SHAPING_SIZE);
    if (status == CEL_OK && glyph.outline)
        trace(cr, glyph.outline);
    cel_shared_release(glyph.picture.texture);
    cairo_fill(cr);
    extents->x_advance =
        hb_font_get_glyph_h_advance(instance->font, (hb_codepoint_t)index) / CEL_EM_UNITS;
    return status == CEL_OK ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_NO_MEMORY;
}

static cairo_font_face_t *
lend(cel_instance_t *instance)
{
    const cel_typeface_t *typeface = instance->typeface;
    lent_t *lent = calloc(1, sizeof *lent);
    cairo_font_face_t *face = NULL;
    FT_Face outlines;

    if (!lent)
        return NULL;
    cel_instance_retain(lent->instance = instance);
    if (!has_own_outlines(instance)) {
        face = cairo_user_font_face_create();
        cairo_user_font_face_set_render_glyph_func(face, draw_glyph);
    } else if (!cel_open_font(typeface->file->plain, typeface->index, &lent->library, &outlines)) {
        face =
            cairo_ft_font_face_create_for_ft_face(outlines, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
    }
    if (face &&
        cairo_font_face_set_user_data(face, &lent_key, lent, take_back) == CAIRO_STATUS_SUCCESS)
        return face;
    cairo_font_face_destroy(face);
    take_back(lent);
    return NULL;
}

static void
destroy_face(void *face)
{
    cairo_font_face_destroy(face);
}

static void
destroy_faces(void *faces)
{
    cel_map_finish(faces, destroy_face);
    free(faces);
}

/* The surface keeps one face for each instance, so that its file has each font once. */
static cairo_font_face_t *
find_face(cairo_surface_t *surface, cel_instance_t *instance)
{
    cel_map_t *faces = cairo_surface_get_user_data(surface, &faces_key);
    const uintptr_t key = (uintptr_t)instance;

    if (!faces) {
        faces = calloc(1, sizeof *faces);
        if (!faces || cairo_surface_set_user_data(surface, &faces_key, faces, destroy_faces)) {
            free(faces);
            return NULL;
        }
    }
    cairo_font_face_t *face = cel_map_get(faces, &key, sizeof key);
    if (face)
        return face;
    face = lend(instance);
    if (face && cel_map_put(faces, &key, sizeof key, face))
        return face;
    cairo_font_face_destroy(face);
    return NULL;
}

static bool
set_font(cairo_t *cr, cel_instance_t *instance, double size, double squeeze)
{
    cairo_font_face_t *face = find_face(cairo_get_target(cr), instance);
    const double skew = has_own_outlines(instance) ? instance->key.skew : 0;

    if (!face)
        return false;
    cairo_set_font_face(cr, face);
    cairo_set_font_matrix(
        cr, &(cairo_matrix_t){.xx = size * squeeze, .xy = -skew * size * squeeze, .yy = size});
    return true;
}

/* The letters go in the order of their glyphs, which is how a PDF has right-to-left text. */
static bool
show(cairo_t *cr, const cel_text_layout_t *layout, const cel_placed_glyph_t *placed, size_t count)
{
    cairo_glyph_t *glyphs = malloc((count + 1) * (sizeof *glyphs + sizeof(cairo_text_cluster_t)));
    cel_buffer_t text = {0};
    int used = 0;

    if (!glyphs)
        return false;
    cairo_text_cluster_t *clusters = (cairo_text_cluster_t *)(glyphs + count);
    for (size_t i = 0; i < count; i++) {
        glyphs[i] = (cairo_glyph_t){placed[i].index, placed[i].origin.x, placed[i].origin.y};
        if (i == 0 || placed[i].text_size > 0)
            clusters[used++] = (cairo_text_cluster_t){(int)placed[i].text_size, 0};
        clusters[used - 1].num_glyphs++;
        cel_buffer_add(&text, layout->letters + placed[i].text_start, placed[i].text_size);
    }
    const bool is_shown = !text.failed && set_font(cr, placed->font, placed->size, layout->squeeze);
    if (is_shown)
        cairo_show_text_glyphs(cr, text.data, (int)text.size, glyphs, (int)count, clusters, used,
                               0);
    cel_buffer_finish(&text);
    free(glyphs);
    return is_shown;
}

/* Cairo spoils the whole file over a size that FreeType refuses, or over a noncharacter. */
static bool
is_embeddable(const cel_text_layout_t *layout, const cel_placed_glyph_t *glyph, cel_matrix_t matrix)
{
    const double smallest = 1.0 / 16, largest = 4096, stretch = cel_matrix_stretch(matrix),
                 least = fabs(cel_matrix_determinant(matrix)) / stretch * layout->squeeze;

    for (const char *at = layout->letters + glyph->text_start, *end = at + glyph->text_size;
         at < end;) {
        const uint32_t code = cel_next_code(&at);
        if ((code & 0xfffe) == 0xfffe || (code >= 0xfdd0 && code <= 0xfdef))
            return false;
    }
    return glyph->font->typeface->outlines && glyph->font->grid == 0 &&
           glyph->size * least >= smallest && glyph->size * stretch <= largest;
}

bool
cel_can_embed(const cel_target_t *target, const cel_text_layout_t *layout,
              const cel_text_piece_t *piece)
{
    const cel_matrix_t matrix = cel_target_matrix(target);

    if (cairo_surface_get_type(cairo_get_target(target->cr)) != CAIRO_SURFACE_TYPE_PDF)
        return false;
    for (size_t i = 0; i < piece->glyph_count; i++)
        if (!is_embeddable(layout, &layout->glyphs.items[piece->first_glyph + i], matrix))
            return false;
    return piece->glyph_count > 0 && cel_is_near(cel_matrix_apply_box(matrix, piece->hull));
}

void
cel_embed_piece(cel_target_t *target, const cel_text_layout_t *layout,
                const cel_text_piece_t *piece)
{
    const cel_placed_glyph_t *glyphs = layout->glyphs.items + piece->first_glyph;

    for (size_t start = 0, end = 0; start < piece->glyph_count; start = end) {
        while (end < piece->glyph_count && glyphs[end].font == glyphs[start].font &&
               glyphs[end].size == glyphs[start].size)
            end++;
        if (!show(target->cr, layout, glyphs + start, end - start))
            target->failure = CEL_PAINT_NO_MEMORY;
    }
}
