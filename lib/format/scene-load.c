/* Opening a scene, and its top-level keys. */
#include "format/scene-read.h"

#include "base/file.h"
#include "base/text.h"
#include "format/aseprite/document.h"
#include "format/json-write.h"
#include "format/svg/source.h"

#include <limits.h>
#include <stdlib.h>

static cel_status_t
read_frame(cel_scene_t *scene, const json_t *json, const cel_place_t *top,
           const cel_load_options_t *options, cel_error_t *error)
{
    const json_t *background = json_object_get(json, "background");
    int width = options->width, height = options->height;

    if (width == 0)
        CEL_TRY(cel_json_integer(json_object_get(json, "width"), CEL_PLACE_KEY(top, "width"), 1,
                                 INT_MAX, &width, error));
    if (height == 0)
        CEL_TRY(cel_json_integer(json_object_get(json, "height"), CEL_PLACE_KEY(top, "height"), 1,
                                 INT_MAX, &height, error));
    if (background && !json_is_null(background) &&
        !(json_is_string(background) &&
          cel_color_parse(json_string_value(background), &scene->background)))
        return cel_json_expected(background, CEL_PLACE_KEY(top, "background"), "a CSS colour",
                                 error);
    return cel_error_at(error, cel_scene_set_size(scene, width, height, error), top);
}

static cel_status_t
keep_test(cel_scene_t *scene, json_t *test, cel_error_t *error)
{
    cel_buffer_t text = {0};

    if (!test)
        return CEL_OK;
    cel_json_add(&text, test);
    scene->test = cel_buffer_take_text(&text);
    return scene->test ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
read_scene(cel_reader_t *reader, cel_document_t *document)
{
    cel_scene_t *scene = reader->scene;
    json_t *json = document->json;
    const cel_place_t *top = CEL_PLACE_FILE(document->path);
    cel_node_t *root;

    CEL_TRY(cel_scene_set_file(scene, document->path, reader->error));
    CEL_TRY(cel_survey_document(reader, document, 0));
    CEL_TRY(read_frame(scene, json, top, reader->options, reader->error));
    CEL_TRY(cel_read_node(reader, document, document->nodes.entries.items,
                          CEL_PLACE_KEY(top, "root"), &root));
    cel_scene_set_root(scene, root);
    CEL_TRY(cel_read_clips(scene, "", json_object_get(json, "animations"),
                           CEL_PLACE_KEY(top, "animations"), reader->error));
    CEL_TRY(cel_error_at(reader->error, cel_includes_refresh(scene, reader->error), top));
    CEL_TRY(keep_test(scene, json_object_get(json, "test"), reader->error));
    return cel_read_notes(json, &scene->notes, reader->error);
}

static cel_load_options_t
resolve(const cel_load_options_t *given)
{
    cel_load_options_t options = cel_load_options_defaults();

    cel_options_read(&options, sizeof options, given);
    return options;
}

static cel_status_t
build(cel_document_t *document, const cel_load_options_t *options, cel_scene_t **scene,
      cel_error_t *error)
{
    cel_scene_t *built = document->imported;
    cel_status_t status = CEL_OK;
    cel_reader_t reader;

    document->imported = NULL;
    if (!built) {
        CEL_TRY(cel_scene_create(options->context, 1, 1, &built, error));
        cel_reader_init(&reader, built, options, error);
        status = read_scene(&reader, document);
        cel_reader_finish(&reader, status);
    }
    if (status != CEL_OK) {
        cel_scene_destroy(built);
        return status;
    }
    cel_scene_aim(built);
    *scene = built;
    return CEL_OK;
}

/* `spent`, which may be NULL, is freed once the text is no longer needed. */
static cel_status_t
load(const char *text, size_t size, char *spent, const char *path,
     const cel_load_options_t *options, cel_scene_t **scene, cel_error_t *error)
{
    cel_document_t document = {.path = (char *)path, .folder = ""};
    cel_status_t status = cel_document_parse(&document, text, size, options, error);

    free(spent);
    if (status == CEL_OK)
        status = build(&document, options, scene, error);
    cel_document_finish(&document);
    return status;
}

/* For a format whose nodes draw from the file itself, unless the name has its extension. */
static const char *
missing_extension(const cel_input_t *input)
{
    if (cel_importer_for_name(input->path))
        return NULL;
    if (cel_ase_recognises(input))
        return ".aseprite";
    return cel_svg_recognise(input->data, input->size) ? ".svg" : NULL;
}

static cel_status_t
load_and_hold(const cel_input_t *input, const char *extension, const cel_load_options_t *options,
              cel_scene_t **scene, cel_error_t *error)
{
    cel_buffer_t path = {0}, copy = {0};

    cel_buffer_printf(&path, "%s%s", input->path, extension);
    cel_buffer_add(&copy, input->data, input->size);
    cel_status_t status = path.failed || copy.failed ? cel_out_of_memory(error)
                                                     : load(input->data, input->size, NULL,
                                                            path.data, options, scene, error);
    cel_buffer_finish(&path);
    if (status != CEL_OK) {
        cel_buffer_finish(&copy);
        return status;
    }
    (*scene)->held = (cel_bytes_t){.data = copy.data, .size = copy.size};
    (*scene)->held_hash = cel_hash(copy.data, copy.size);
    return CEL_OK;
}

cel_status_t
cel_scene_parse(const char *text, size_t size, const char *path, const cel_load_options_t *given,
                cel_scene_t **scene, cel_error_t *error)
{
    cel_load_options_t options = resolve(given);

    path = path ? path : "scene";
    CEL_TRY(cel_file_check_size(path, size, cel_context_resolve(options.context).max_file_bytes,
                                error));
    const cel_input_t input = {.path = path, .data = text, .size = size};
    const char *extension = missing_extension(&input);
    return extension ? load_and_hold(&input, extension, &options, scene, error)
                     : load(text, size, NULL, path, &options, scene, error);
}

cel_status_t
cel_scene_load(const char *path, const cel_load_options_t *given, cel_scene_t **scene,
               cel_error_t *error)
{
    cel_load_options_t options = resolve(given);
    cel_context_t context = cel_context_resolve(options.context);
    cel_bytes_t text;

    /* The scene keeps the guard that saw its file read. */
    context.guard = cel_guard_share(context.guard);
    options.context = &context;
    cel_status_t status = context.guard
                              ? cel_file_read(&context, path, context.max_file_bytes, &text, error)
                              : cel_out_of_memory(error);
    if (status == CEL_OK)
        status = load(text.data, text.size, text.data, path, &options, scene, error);
    cel_guard_destroy(context.guard);
    return status;
}

/* Reads a node as if a scene's file had held it. */
static cel_status_t
read_include(cel_reader_t *reader, cel_document_t *document, const char *file, cel_node_t **node)
{
    const cel_place_t *place = CEL_PLACE_FILE(document->path);
    cel_buffer_t text = {0};

    cel_buffer_text(&text, "{\"root\": {\"type\": \"scene\", \"file\": ");
    cel_json_add_string(&text, file);
    cel_buffer_text(&text, "}}");
    cel_status_t status = text.failed ? cel_out_of_memory(reader->error)
                                      : cel_document_parse(document, text.data, text.size,
                                                           reader->options, reader->error);
    cel_buffer_finish(&text);
    CEL_TRY(status);
    CEL_TRY(cel_survey_node(reader, document, document->nodes.entries.items, place, 0, 1));
    return cel_read_node(reader, document, document->nodes.entries.items, place, node);
}

cel_status_t
cel_scene_include(cel_scene_t *scene, cel_node_t *parent, const char *file, cel_node_t **node,
                  cel_error_t *error)
{
    const cel_load_options_t options = cel_load_options_defaults();
    cel_reader_t reader;
    cel_document_t document = {.path = scene->file ? scene->file : "scene", .folder = ""};
    size_t font_count = scene->fonts.count;
    bool system_fonts = scene->system_fonts;
    cel_node_t *included = NULL;

    if (!file || !cel_is_utf8(file))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a UTF-8 file name");
    cel_reader_init(&reader, scene, &options, error);
    cel_status_t status = read_include(&reader, &document, file, &included);
    if (status == CEL_OK)
        status = cel_node_append(parent, included);
    if (status == CEL_OK && included->first_child->marks & CEL_MARK_MAY_HOLD_INCLUDE)
        status = cel_includes_refresh(scene, error);
    if (status == CEL_OK) {
        cel_scene_aim(scene);
        if (node)
            *node = included;
    } else {
        cel_node_destroy(included);
        while (scene->fonts.count > font_count)
            free(scene->fonts.items[--scene->fonts.count]);
        scene->system_fonts = system_fonts;
    }
    cel_reader_finish(&reader, status);
    cel_document_finish(&document);
    return status;
}
