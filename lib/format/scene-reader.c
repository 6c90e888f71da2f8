/* The reader's state: the files that it has opened, and the warnings that it holds. */
#include "format/scene-read.h"

#include "base/file.h"
#include "base/filename.h"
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

/* Puts `folder` in front of the file that a property names, if it names one. */
static cel_status_t
move_file(cel_node_t *node, const cel_property_t *property, const char *folder, cel_error_t *error)
{
    cel_value_t value = cel_property_get(node, property);
    cel_paint_t paint = value.kind == CEL_VALUE_PAINT ? *value.as.paint : (cel_paint_t){0};
    const char *name = property->type == CEL_TYPE_FILE ? value.as.text : paint.image;

    if (!name)
        return CEL_OK;
    char *moved = cel_filename_join(folder, name);
    if (!moved)
        return cel_out_of_memory(error);
    paint.image = moved;
    cel_status_t status = cel_property_set(
        node, property, property->type == CEL_TYPE_FILE ? cel_text(moved) : cel_paint(&paint),
        error);
    free(moved);
    return status;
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
            if (*document->folder &&
                (property->type == CEL_TYPE_FILE || property->type == CEL_TYPE_PAINT))
                CEL_TRY(move_file(it.node, property, document->folder, reader->error));
    }
    CEL_FOR_EACH_WALKED (it, imported->root, CEL_ORDER_WITH_MASKS)
        it.node->marks |= CEL_MARK_AS_INCLUDED;
    for (size_t i = 0; i < imported->fonts.count; i++)
        CEL_TRY(cel_document_add_font(reader, document, imported->fonts.items[i]));
    if (imported->system_fonts)
        cel_document_add_system_fonts(reader, document);
    return CEL_OK;
}

cel_status_t
cel_document_read(cel_reader_t *reader, cel_document_t *document)
{
    cel_load_options_t options = cel_load_options_defaults();
    cel_bytes_t text;

    options.context = &reader->context;
    options.cache = reader->options->cache;
    CEL_TRY(cel_file_read(&reader->context, document->path, reader->context.max_file_bytes, &text,
                          reader->error));
    cel_status_t status =
        cel_document_parse(document, text.data, text.size, &options, reader->error);
    free(text.data);
    return status == CEL_OK && document->imported ? survey_import(reader, document) : status;
}
