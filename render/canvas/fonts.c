/* The font files that a renderer's canvases share. */
#include "canvas/canvas.h"

#include "base/filename.h"
#include "tree/renderer.h"

#include <stdlib.h>

static void
add_descriptor(cel_buffer_t *entry, size_t file_length, const char *key, const char *value)
{
    if (!value)
        return;
    char *escaped = g_uri_escape_string(value, " ", TRUE);
    cel_buffer_printf(entry, "%s%s=%s", entry->size == file_length ? "#" : "&", key, escaped);
    g_free(escaped);
}

static bool
is_registered(const cel_assets_t *assets, const char *entry)
{
    for (size_t i = 0; i < assets->canvas_fonts.count; i++)
        if (strcmp(assets->canvas_fonts.items[i], entry) == 0)
            return true;
    return false;
}

cel_status_t
cel_canvas_register_font(cel_renderer_t *renderer, const char *path, const char *family,
                         const char *weight, const char *style, cel_error_t *error)
{
    const cel_context_t context = cel_context_resolve(NULL);
    cel_assets_t *assets = &renderer->assets;
    cel_buffer_t text = {0};
    char *file;

    CEL_TRY(cel_filename_absolute(path, &file, error));
    cel_buffer_text(&text, file);
    add_descriptor(&text, strlen(file), "family", family);
    add_descriptor(&text, strlen(file), "weight", weight);
    add_descriptor(&text, strlen(file), "style", style);
    free(file);
    char *entry = cel_buffer_take_text(&text);
    cel_status_t status = entry && CEL_RESERVE(assets->canvas_fonts, 1)
                              ? cel_font_entry_check(&context, entry, error)
                              : cel_out_of_memory(error);
    if (status != CEL_OK || is_registered(assets, entry)) {
        free(entry);
        return status;
    }
    assets->canvas_fonts.items[assets->canvas_fonts.count++] = entry;
    assets->canvas_fonts_serial++;
    return CEL_OK;
}

void
cel_canvas_deregister_fonts(cel_renderer_t *renderer)
{
    cel_assets_t *assets = &renderer->assets;

    assets->canvas_fonts_serial += assets->canvas_fonts.count > 0;
    while (assets->canvas_fonts.count > 0)
        free(assets->canvas_fonts.items[--assets->canvas_fonts.count]);
}

cel_status_t
cel_canvas_update_fonts(cel_canvas_t *canvas)
{
    const cel_assets_t *assets = canvas->lookup.assets;
    cel_scene_t *scene = canvas->record.scene;

    if (canvas->fonts_serial == assets->canvas_fonts_serial)
        return CEL_OK;
    /* Text that is drawn already keeps its look, unless the canvas is to stay as vectors. */
    if (canvas->record.has_text && canvas->options.max_nodes != UINT64_MAX)
        CEL_TRY(cel_record_flatten(canvas));
    while (scene->fonts.count > 0)
        free(scene->fonts.items[--scene->fonts.count]);
    cel_scene_set_system_fonts(scene, assets->canvas_fonts.count > 0);
    for (size_t i = 0; i < assets->canvas_fonts.count; i++)
        CEL_TRY(cel_scene_add_font(scene, assets->canvas_fonts.items[i], &canvas->error));
    canvas->fonts_serial = assets->canvas_fonts_serial;
    return CEL_OK;
}
