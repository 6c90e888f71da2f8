/* The fonts that a renderer's canvases share. */
#include <celtree/font.h>

#include "base/file.h"
#include "base/filename.h"
#include "canvas/canvas.h"
#include "paint/text/built-in.h"
#include "paint/text/fonts.h"
#include "paint/text/machine.h"
#include "tree/renderer.h"

#include <inttypes.h>
#include <stdlib.h>

static cel_status_t
read_source(const cel_font_source_t *source, uint64_t limit, cel_bytes_t *bytes, cel_error_t *error)
{
    const cel_context_t context = cel_context_resolve(NULL);
    cel_buffer_t copy = {0};

    if (source->path)
        return cel_file_read(&context, source->path, limit, bytes, error);
    CEL_TRY(cel_file_check_size("the font", source->data_size, limit, error));
    if (source->data)
        cel_buffer_add(&copy, source->data, source->data_size);
    return cel_buffer_take(&copy, bytes, error);
}

/* Fonts with the same bytes share one file. The caller releases it. */
static cel_status_t
load(const cel_fonts_t *fonts, const cel_font_source_t *source, cel_font_file_t **file,
     cel_error_t *error)
{
    const uint64_t limit = cel_context_resolve(NULL).max_memory;
    cel_bytes_t bytes;

    CEL_TRY(read_source(source, limit, &bytes, error));
    for (size_t i = 0; fonts && i < fonts->count; i++) {
        *file = fonts->items[i]->file;
        if ((*file)->given.size == bytes.size &&
            memcmp((*file)->given.data, bytes.data, bytes.size) == 0) {
            cel_shared_retain(*file);
            free(bytes.data);
            return CEL_OK;
        }
    }
    return cel_font_file_create(bytes, source->path ? source->path : "the font", limit, file,
                                error);
}

/* A font that is in no file is named after its bytes. */
static cel_status_t
describe(const cel_font_source_t *source, cel_font_file_t *file, cel_own_font_t **font,
         cel_error_t *error)
{
    cel_buffer_t entry = {0};
    char *path;

    if (source->path) {
        CEL_TRY(cel_filename_absolute(source->path, &path, error));
        cel_buffer_text(&entry, path);
        free(path);
    } else {
        cel_buffer_printf(&entry, "font-%016" PRIx64 ".ttf",
                          cel_hash(file->given.data, file->given.size));
    }
    const size_t length = entry.size;
    cel_font_entry_add(&entry, length, "family", source->family);
    cel_font_entry_add(&entry, length, "weight", source->weight);
    cel_font_entry_add(&entry, length, "style", source->style);
    cel_font_entry_add(&entry, length, "stretch", source->stretch);
    cel_font_entry_add(&entry, length, "unicode-range", source->unicode_range);
    cel_status_t status = entry.failed ? cel_out_of_memory(error)
                                       : cel_own_font_create(file, entry.data, font, error);
    cel_buffer_finish(&entry);
    return status;
}

/* Takes over `fonts`. What was laid out in the old ones goes, if a font may be freed with it. */
static void
replace_fonts(cel_assets_t *assets, const cel_fonts_t *fonts)
{
    const cel_fonts_t *old = assets->canvas_fonts;
    const bool loses_one = old && (!fonts || fonts->count <= old->count);

    assets->canvas_fonts = fonts && fonts->count > 0 ? fonts : NULL;
    if (!assets->canvas_fonts)
        cel_shared_release(fonts);
    cel_shared_release(old);
    if (loses_one)
        cel_cache_weigh(&assets->derived, 0);
}

/* Canvases may hold the list, so each change makes a new one. Either font may be NULL. */
static bool
change_fonts(cel_assets_t *assets, const cel_own_font_t *removed, cel_own_font_t *added)
{
    const cel_fonts_t *old = assets->canvas_fonts;
    const size_t count = old ? old->count : 0;
    cel_fonts_t *fonts = cel_fonts_create(count + 1);

    if (!fonts)
        return false;
    for (size_t i = 0; i <= count; i++) {
        cel_own_font_t *font = i < count ? old->items[i] : added;
        if (font && font != removed)
            cel_shared_retain(fonts->items[fonts->count++] = font);
    }
    if (added)
        added->id = fonts->identity;
    replace_fonts(assets, fonts);
    return true;
}

static cel_own_font_t *
find_entry(const cel_fonts_t *fonts, const char *entry)
{
    for (size_t i = 0; fonts && i < fonts->count; i++)
        if (strcmp(fonts->items[i]->entry, entry) == 0)
            return fonts->items[i];
    return NULL;
}

cel_status_t
cel_canvas_add_font(cel_renderer_t *renderer, const cel_font_source_t *given, uint64_t *id,
                    cel_error_t *error)
{
    cel_assets_t *assets = &renderer->assets;
    cel_font_source_t source = {sizeof source};
    cel_font_file_t *file;
    cel_own_font_t *font;

    cel_options_read(&source, sizeof source, given);
    CEL_TRY(load(assets->canvas_fonts, &source, &file, error));
    cel_status_t status = describe(&source, file, &font, error);
    cel_shared_release(file);
    CEL_TRY(status);
    /* A file that has been rewritten takes the place of what it was. */
    cel_own_font_t *known = find_entry(assets->canvas_fonts, font->entry);
    if (!known || known->file != font->file)
        known = change_fonts(assets, known, font) ? font : NULL;
    if (known)
        known->additions++;
    if (known && id)
        *id = known->id;
    cel_shared_release(font);
    return known ? CEL_OK : cel_out_of_memory(error);
}

cel_status_t
cel_canvas_register_font(cel_renderer_t *renderer, const char *path, const char *family,
                         const char *weight, const char *style, cel_error_t *error)
{
    const cel_font_source_t source = {sizeof source, path, .family = family, .weight = weight,
                                      .style = style};

    return cel_canvas_add_font(renderer, &source, NULL, error);
}

bool
cel_canvas_remove_font(cel_renderer_t *renderer, uint64_t id)
{
    const cel_fonts_t *fonts = renderer->assets.canvas_fonts;

    for (size_t i = 0; fonts && i < fonts->count; i++) {
        cel_own_font_t *font = fonts->items[i];
        if (font->id != id)
            continue;
        if (font->additions == 1)
            return change_fonts(&renderer->assets, font, NULL);
        font->additions--;
        return true;
    }
    return false;
}

void
cel_canvas_deregister_fonts(cel_renderer_t *renderer)
{
    replace_fonts(&renderer->assets, NULL);
}

static cel_font_info_t
to_info(const char *family, cel_traits_t traits, uint64_t id)
{
    return (cel_font_info_t){family,
                             {traits.weight[0], traits.weight[1]},
                             {traits.stretch[0], traits.stretch[1]},
                             !traits.upright,
                             id};
}

cel_status_t
cel_canvas_list_fonts(cel_renderer_t *renderer, cel_font_origin_t origin, cel_font_visitor_t visit,
                      void *data, cel_error_t *error)
{
    const cel_fonts_t *own = origin == CEL_FONT_OWN ? renderer->assets.canvas_fonts : NULL;
    cel_machine_faces_t machine = {0};
    cel_font_info_t info;

    for (size_t i = 0; own && i < own->count; i++) {
        const cel_own_font_t *font = own->items[i];
        for (size_t j = 0; j < font->file->count; j++) {
            const cel_typeface_t *typeface = &font->file->typefaces[j];
            info = to_info(font->family ? font->family : typeface->families.data,
                           cel_own_font_traits(font, typeface), font->id);
            visit(data, &info);
        }
    }
    for (size_t i = 0; origin == CEL_FONT_BUILT_IN && i < cel_built_in_count; i++) {
        info = to_info(cel_built_in_faces[i].family, cel_built_in_faces[i].traits, 0);
        visit(data, &info);
    }
    const bool has_memory = origin != CEL_FONT_MACHINE || cel_machine_list(NULL, &machine);
    for (size_t i = 0; has_memory && i < machine.count; i++) {
        info = to_info(machine.items[i].family, machine.items[i].traits, 0);
        visit(data, &info);
    }
    free(machine.items);
    return has_memory ? CEL_OK : cel_out_of_memory(error);
}

cel_status_t
cel_canvas_update_fonts(cel_canvas_t *canvas)
{
    const cel_fonts_t *fonts = canvas->lookup.assets->canvas_fonts;
    cel_scene_t *scene = canvas->record.scene;

    if (scene->held_fonts == fonts)
        return CEL_OK;
    /* Text that is drawn already keeps its look, unless the canvas is to stay as vectors. */
    if (canvas->record.has_text && canvas->options.max_nodes != UINT64_MAX)
        CEL_TRY(cel_record_flatten(canvas));
    return cel_scene_hold_fonts(scene, fonts, &canvas->error);
}
