#include "paint/text/embed.h"

#include "base/text.h"
#include "paint/painters.h"
#include "paint/text/typeface.h"

#include <cairo-ft.h>
#include <stdlib.h>

/* Cairo uses a FreeType face under its own lock and for as long as it likes, so it gets its own. */
typedef struct lent {
    FT_Library library;
    cel_bytes_t bytes;
} lent_t;

static void
take_back(void *data)
{
    lent_t *lent = data;

    FT_Done_FreeType(lent->library);
    free(lent->bytes.data);
    free(lent);
}

/* The bytes are copied, since holding the file would make it hold itself. */
static cairo_font_face_t *
lend(const cel_instance_t *instance)
{
    static const cairo_user_data_key_t key;
    const cel_font_file_t *file = instance->typeface->file;
    const bool lasts = !file->owns_bytes || instance->typeface->machine;
    lent_t *lent = calloc(1, sizeof *lent);
    cel_bytes_t bytes = file->plain;
    FT_Face outlines;

    if (!lent)
        return NULL;
    if (!lasts && (bytes.data = lent->bytes.data = malloc(bytes.size)))
        memcpy(bytes.data, file->plain.data, bytes.size);
    if (!bytes.data || cel_open_font(bytes, instance->typeface->index, &lent->library, &outlines)) {
        take_back(lent);
        return NULL;
    }
    cairo_font_face_t *face =
        cairo_ft_font_face_create_for_ft_face(outlines, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
    if (cairo_font_face_set_user_data(face, &key, lent, take_back) != CAIRO_STATUS_SUCCESS) {
        cairo_font_face_destroy(face);
        take_back(lent);
        return NULL;
    }
    if (instance->key.is_emboldened)
        cairo_ft_font_face_set_synthesize(face, CAIRO_FT_SYNTHESIZE_BOLD);
    return face;
}

static bool
set_font(cairo_t *cr, cel_instance_t *instance, double size, double squeeze)
{
    const cel_instance_key_t *key = &instance->key;
    cairo_font_options_t *options = cairo_font_options_create();
    cel_buffer_t axes = {0};

    pthread_mutex_lock(&instance->typeface->lock);
    if (!instance->embedded)
        instance->embedded = lend(instance);
    cairo_font_face_t *face = instance->embedded;
    pthread_mutex_unlock(&instance->typeface->lock);
    for (uint32_t i = 0; i < key->axis_count; i++)
        cel_buffer_printf(&axes, "%s%c%c%c%c=%g", i ? "," : "", HB_UNTAG(key->axes[i].tag),
                          key->axes[i].value);
    const bool is_set = face && !axes.failed;
    if (is_set) {
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
        cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
        cairo_font_options_set_variations(options, axes.data);
        cairo_set_font_options(cr, options);
        cairo_set_font_face(cr, face);
        cairo_set_font_matrix(
            cr, &(cairo_matrix_t){.xx = size * squeeze,
                                  .xy = key->is_slanted ? -CEL_MADE_UP_SKEW * size * squeeze : 0,
                                  .yy = size});
    }
    cairo_font_options_destroy(options);
    cel_buffer_finish(&axes);
    return is_set;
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
