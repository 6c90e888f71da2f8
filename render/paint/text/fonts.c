#include "paint/text/fonts.h"

#include "base/file.h"

#include <stdlib.h>

static void
finish_fonts(void *block)
{
    cel_fonts_t *fonts = block;

    for (size_t i = 0; i < fonts->count; i++)
        cel_shared_release(fonts->items[i]);
}

cel_fonts_t *
cel_fonts_create(size_t capacity)
{
    static _Atomic uint64_t serial;
    cel_fonts_t *fonts =
        cel_shared_create(sizeof *fonts + capacity * sizeof(cel_own_font_t *), finish_fonts);

    if (fonts)
        fonts->identity = ++serial;
    return fonts;
}

static cel_status_t
make_file(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const cel_file_request_t *request = data;
    const uint64_t limit = request->context->max_memory;
    cel_font_file_t *file;
    cel_bytes_t content;

    CEL_TRY(cel_file_read(request->context, request->path, limit, &content, error));
    CEL_TRY(cel_font_file_create(content, request->path, limit, &file, error));
    *block = file;
    *bytes = file->plain.size;
    return CEL_OK;
}

static cel_status_t
add_entry(cel_lookup_t *lookup, cel_fonts_t *fonts, const char *entry, cel_error_t *error)
{
    char *name = strndup(entry, cel_font_entry_file_length(entry));
    const void *file = NULL;
    cel_status_t status = name ? cel_lookup_file(lookup, 'T', name, make_file, &file, error)
                               : cel_out_of_memory(error);

    if (status == CEL_OK)
        status =
            cel_own_font_create((cel_font_file_t *)file, entry, &fonts->items[fonts->count], error);
    fonts->count += status == CEL_OK;
    cel_shared_release(file);
    free(name);
    return status;
}

static cel_status_t
make_fonts(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    cel_lookup_t *lookup = data;
    const cel_scene_t *scene = lookup->scene;
    cel_fonts_t *fonts = cel_fonts_create(scene->fonts.count);
    cel_status_t status = fonts ? CEL_OK : cel_out_of_memory(error);

    for (size_t i = 0; i < scene->fonts.count && status == CEL_OK; i++)
        status = add_entry(lookup, fonts, scene->fonts.items[i], error);
    if (status != CEL_OK) {
        cel_shared_release(fonts);
        return status;
    }
    *block = fonts;
    *bytes = fonts->count * sizeof(cel_own_font_t);
    return CEL_OK;
}

void
cel_key_add_fonts(cel_buffer_t *key, const cel_scene_t *scene)
{
    const cel_fonts_t *held = scene->held_fonts;
    const uint64_t numbers[] = {held ? held->identity : 0,
                                2 * scene->fonts.count + scene->system_fonts};

    cel_buffer_add(key, numbers, sizeof numbers);
    if (held || scene->fonts.count == 0)
        return;
    cel_key_add_text(key, scene->folder);
    for (size_t i = 0; i < scene->fonts.count; i++)
        cel_key_add_text(key, scene->fonts.items[i]);
}

cel_status_t
cel_lookup_fonts(cel_lookup_t *lookup, const cel_fonts_t **fonts, cel_error_t *error)
{
    const void *block = lookup->scene->held_fonts;
    cel_status_t status = CEL_OK;

    cel_shared_retain(block);
    if (!block && lookup->scene->fonts.count > 0) {
        cel_key_add_fonts(cel_lookup_key(lookup, 'f'), lookup->scene);
        status =
            cel_cache_get(&lookup->assets->files, &lookup->key, make_fonts, lookup, &block, error);
    }
    *fonts = block;
    return status;
}

cel_status_t
cel_scene_hold_fonts(cel_scene_t *scene, const cel_fonts_t *fonts, cel_error_t *error)
{
    while (scene->fonts.count > 0)
        free(scene->fonts.items[--scene->fonts.count]);
    for (size_t i = 0; fonts && i < fonts->count; i++) {
        char *entry = CEL_RESERVE(scene->fonts, 1) ? strdup(fonts->items[i]->entry) : NULL;
        if (!entry)
            return cel_out_of_memory(error);
        scene->fonts.items[scene->fonts.count++] = entry;
    }
    cel_scene_set_system_fonts(scene, fonts);
    cel_shared_retain(fonts);
    cel_shared_release(scene->held_fonts);
    scene->held_fonts = fonts;
    return CEL_OK;
}

const cel_machine_font_t *
cel_scene_machine_font(const cel_scene_t *scene, size_t index)
{
    return index < scene->machine_fonts.count ? scene->machine_fonts.items[index] : NULL;
}

bool
cel_scene_note_machine_font(cel_scene_t *scene, const cel_machine_font_t *font)
{
    for (size_t i = 0; i < scene->machine_fonts.count; i++)
        if (scene->machine_fonts.items[i] == font)
            return true;
    return CEL_PUSH(scene->machine_fonts, font);
}
