/* The reader's state: the files that it has opened, and the warnings that it holds. */
#include "format/scene-read.h"

#include "base/file.h"
#include "base/filename.h"
#include "format/facts.h"
#include "format/value-tiles.h"
#include "scene/iterator.h"

#include <stdlib.h>

static void
hold_warning(void *data, const cel_warning_t *warning)
{
    cel_reader_t *reader = data;
    cel_warning_t *copy = cel_warning_copy(warning);

    if (copy && CEL_PUSH(reader->warnings, (cel_held_warning_t){copy, reader->node}))
        return;
    free(copy);
    cel_scene_give_warning(reader->scene, NULL, *warning);
}

void
cel_reader_init(cel_reader_t *reader, cel_scene_t *scene, const cel_load_options_t *options,
                cel_error_t *error)
{
    *reader = (cel_reader_t){.scene = scene,
                             .options = options,
                             .context = scene->context,
                             .error = error,
                             .has_own_fonts = scene->fonts.count > 0};
    if (cel_context_hears(&scene->context))
        reader->context = cel_context_diverted(scene->context, hold_warning, reader);
}

static void
free_document(void *value)
{
    cel_document_t *document = value;

    cel_document_finish(document);
    free(document->path);
    free(document->folder);
    free(document);
}

void
cel_reader_finish(cel_reader_t *reader, cel_status_t status)
{
    for (size_t i = 0; i < reader->warnings.count; i++) {
        cel_held_warning_t held = reader->warnings.items[i];
        cel_scene_give_warning(reader->scene, status == CEL_OK ? held.node : NULL, *held.warning);
        free(held.warning);
    }
    free(reader->warnings.items);
    cel_map_finish(&reader->documents, free_document);
    cel_buffer_finish(&reader->document_key);
    cel_map_finish(&reader->includes, NULL);
    for (size_t i = 0; i < CEL_COUNT(reader->recent_contents); i++)
        cel_shared_release(reader->recent_contents[i]);
}

cel_status_t
cel_document_add_font(cel_reader_t *reader, const cel_document_t *document, const char *name)
{
    char *file = cel_filename_join(document->folder, name);
    cel_status_t status = file ? cel_scene_add_font(reader->scene, file, reader->error)
                               : cel_out_of_memory(reader->error);

    free(file);
    return status;
}

/* A scene that lists its own fonts is not opened to the machine's by something that it includes. */
void
cel_document_add_system_fonts(cel_reader_t *reader, const cel_document_t *document)
{
    if (!(document->is_included && reader->has_own_fonts))
        cel_scene_set_system_fonts(reader->scene, true);
}

/* Puts `folder` in front of the file that a held slot names, if it names one. */
static cel_status_t
move_files(const cel_property_t *property, cel_slot_t *slot, const char *folder, cel_error_t *error)
{
    bool has_tilesets = property->type == CEL_TYPE_TILESETS;

    if (property->type != CEL_TYPE_FILE && property->type != CEL_TYPE_PAINT && !has_tilesets)
        return CEL_OK;
    cel_value_t value = cel_slot_value(property, slot);
    cel_paint_t paint = value.kind == CEL_VALUE_PAINT ? *value.as.paint : (cel_paint_t){0};
    const char *name = value.kind == CEL_VALUE_TEXT ? value.as.text : paint.image;
    cel_slot_t made;

    if (!name)
        return CEL_OK;
    char *moved = has_tilesets ? cel_tilesets_moved(name, folder) : cel_filename_join(folder, name);
    if (!moved)
        return cel_out_of_memory(error);
    paint.image = moved;
    cel_status_t status = cel_slot_make(
        property, value.kind == CEL_VALUE_TEXT ? cel_text(moved) : cel_paint(&paint), &made, error);
    free(moved);
    CEL_TRY(status);
    cel_slot_release(property, slot);
    *slot = made;
    return CEL_OK;
}

static cel_status_t
move_property_files(cel_node_t *node, const cel_property_t *property, const char *folder,
                    cel_error_t *error)
{
    cel_slot_t slot = cel_property_load(node, property);
    const void *before = slot.shared;

    cel_slot_retain(property, &slot);
    cel_status_t status = move_files(property, &slot, folder, error);
    if (status == CEL_OK && slot.shared != before && !cel_property_store(node, property, &slot))
        status = cel_out_of_memory(error);
    cel_slot_release(property, &slot);
    return status;
}

static cel_status_t
move_clip_files(cel_clip_t *clip, const char *folder, cel_error_t *error)
{
    for (size_t i = 0; i < clip->tracks.count; i++) {
        cel_track_t *track = &clip->tracks.items[i];
        for (size_t key = 0; key < track->key_count; key++)
            CEL_TRY(move_files(track->property, &track->keys[key].value, folder, error));
    }
    return CEL_OK;
}

/* Readies an imported scene for each include to clone its root. */
static cel_status_t
survey_import(cel_reader_t *reader, cel_document_t *document)
{
    const cel_scene_t *imported = document->imported;

    CEL_FOR_EACH_WALKED (it, imported->root, CEL_ORDER_WITH_MASKS) {
        uint64_t depth = 0;
        for (const cel_node_t *above = it.node->first_child ? NULL : it.node; above;
             above = above->parent)
            depth++;
        document->depth = depth > document->depth ? depth : document->depth;
        document->node_count++;
        CEL_FOR_EACH_PROPERTY (property, it.node->kind)
            if (*document->folder)
                CEL_TRY(move_property_files(it.node, property, document->folder, reader->error));
    }
    for (size_t i = 0; *document->folder && i < imported->clips.count; i++)
        CEL_TRY(move_clip_files(imported->clips.items[i], document->folder, reader->error));
    CEL_FOR_EACH_WALKED (it, imported->root, CEL_ORDER_WITH_MASKS)
        it.node->marks |= CEL_MARK_AS_INCLUDED;
    for (size_t i = 0; i < imported->fonts.count; i++)
        CEL_TRY(cel_document_add_font(reader, document, imported->fonts.items[i]));
    if (imported->system_fonts)
        cel_document_add_system_fonts(reader, document);
    return CEL_OK;
}

static cel_status_t
include_facts(cel_reader_t *reader, const cel_document_t *document, const char *level)
{
    char *file = cel_filename_append(document->folder, cel_filename_base(document->path));
    bool included = file && cel_facts_include(reader->scene, document->imported, file, level);

    free(file);
    return included ? CEL_OK : cel_out_of_memory(reader->error);
}

cel_status_t
cel_document_read(cel_reader_t *reader, cel_document_t *document, const char *level)
{
    cel_load_options_t options = cel_load_options_defaults();
    cel_bytes_t text;

    options.context = &reader->context;
    options.level = level;
    options.cache = reader->options->cache;
    CEL_TRY(cel_file_read(&reader->context, document->path, reader->context.max_file_bytes, &text,
                          reader->error));
    cel_status_t status =
        cel_document_parse(document, text.data, text.size, &options, reader->error);
    free(text.data);
    if (status != CEL_OK || !document->imported)
        return status;
    CEL_TRY(survey_import(reader, document));
    return include_facts(reader, document, level);
}
