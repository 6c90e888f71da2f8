/* The machine's fonts that a picture needs. They are why a golden may fail on another machine. */
#include "golden/blame/blame.h"

#include "base/context.h"
#include "base/filename.h"
#include "base/sort.h"
#include "format/json-write.h"
#include "paint/text/fonts.h"

#include <stdlib.h>

static int
by_name(const void *first, const void *second)
{
    const cel_machine_font_t *a = *(const cel_machine_font_t *const *)first,
                             *b = *(const cel_machine_font_t *const *)second;
    int order = strcmp(a->family, b->family);

    return order ? order : strcmp(cel_filename_base(a->path), cel_filename_base(b->path));
}

static void
add_font(cel_buffer_t *text, const cel_machine_font_t *font, cel_digest_cache_t *cache)
{
    const cel_context_t anywhere = cel_context_resolve(NULL);
    const cel_digest_t *digest = NULL;
    cel_buffer_t name = {0};

    cel_buffer_printf(&name, "%s (%s)", font->family, cel_filename_base(font->path));
    text->failed |=
        name.failed || cel_digest_cache_file(cache, &anywhere, font->path, &digest) != CEL_OK;
    cel_json_add_key(text, name.failed ? "" : name.data);
    cel_json_add_string(text, digest ? digest->text : "");
    cel_buffer_finish(&name);
}

void
cel_manifest_add_machine_fonts(cel_buffer_t *text, const cel_scene_t *scene,
                               cel_digest_cache_t *cache)
{
    CEL_ARRAY(const cel_machine_font_t *) fonts = {0};
    const cel_machine_font_t *font;

    for (size_t i = 0; (font = cel_scene_machine_font(scene, i)); i++)
        text->failed |= !CEL_PUSH(fonts, font);
    if (fonts.count == 0)
        return;
    cel_sort(fonts.items, fonts.count, sizeof(const cel_machine_font_t *), by_name);
    cel_json_add_line(text, 1);
    cel_json_add_key(text, CEL_MACHINE_FONTS_KEY);
    cel_buffer_text(text, "{");
    for (size_t i = 0; i < fonts.count; i++)
        if (i == 0 || by_name(&fonts.items[i - 1], &fonts.items[i]) != 0)
            add_font(text, fonts.items[i], cache);
    cel_buffer_text(text, "}");
    free(fonts.items);
}

/* Whether the scene now asks for other fonts. */
static bool
edits_text(const cel_record_change_t *change)
{
    if (change->kind == CEL_CAUSE_SETTING)
        return strcmp(change->key, "fonts") == 0 || strcmp(change->key, "systemFonts") == 0;
    return change->kind == CEL_CAUSE_PROPERTY && strcmp(change->key, "font") == 0;
}

/* The bytes past ASCII that the manifest's texts have. Wrapping moves words, but changes none of
 * these. */
static void
list_bytes(const cel_manifest_t *manifest, bool has[256])
{
    for (size_t i = 0; i < manifest->record_count; i++) {
        const char *text =
            json_string_value(json_object_get(manifest->records[i].properties, "text"));
        for (; text && *text; text++)
            has[(unsigned char)*text] = (unsigned char)*text >= 0x80;
    }
}

void
cel_changes_weigh_fonts(cel_changes_t *changes, const cel_evidence_t *evidence)
{
    bool before[256] = {0}, after[256] = {0};

    list_bytes(evidence->old, before);
    list_bytes(evidence->new, after);
    bool is_edited = memcmp(before, after, sizeof before) != 0;
    for (size_t i = 0; i < changes->count; i++)
        is_edited |= edits_text(&changes->items[i]);
    for (size_t i = 0; i < changes->count; i++) {
        cel_record_change_t *change = &changes->items[i];
        if (change->kind == CEL_CAUSE_FONT)
            change->is_derived = is_edited && !(change->before && change->after);
    }
}
