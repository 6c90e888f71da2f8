/* Opening a scene, and its top-level keys. */
#include "format/scene-read.h"

#include "base/file.h"
#include "format/json-write.h"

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
read_scene(cel_reader_t *reader, json_t *json)
{
    const cel_load_options_t *options = reader->options;
    cel_scene_t *scene = reader->scene;
    cel_document_t document = {.json = json, .path = scene->file, .folder = ""};
    const cel_place_t *top = CEL_PLACE_FILE(scene->file);
    cel_node_t *root;

    CEL_TRY(cel_survey_document(reader, &document, 0));
    CEL_TRY(read_frame(scene, json, top, options, reader->error));
    CEL_TRY(cel_read_node(reader, &document, json_object_get(json, "root"),
                          CEL_PLACE_KEY(top, "root"), &root));
    cel_scene_set_root(scene, root);
    CEL_TRY(cel_read_clips(scene, json_object_get(json, "animations"),
                           CEL_PLACE_KEY(top, "animations"), reader->error));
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

cel_status_t
cel_scene_build(const cel_input_t *input, const cel_importer_t *importer, const cel_load_options_t *options,
                cel_scene_t **scene, cel_error_t *error)
{
    cel_scene_t *built;
    cel_reader_t reader;

    CEL_TRY(cel_scene_create(options->context, 1, 1, &built, error));
    cel_reader_init(&reader, built, options, error);
    cel_status_t status = cel_scene_set_file(built, input->path, error);
    if (status == CEL_OK)
        status = importer ? importer->load(built, input, options, error) : read_scene(&reader, input->json);
    cel_reader_finish(&reader, status);
    if (status == CEL_OK)
        *scene = built;
    else
        cel_scene_destroy(built);
    return status;
}

cel_status_t
cel_scene_parse(const char *text, size_t size, const char *path, const cel_load_options_t *given,
                cel_scene_t **scene, cel_error_t *error)
{
    cel_load_options_t options = resolve(given);
    const cel_importer_t *importer;
    cel_input_t input;

    path = path ? path : "scene";
    CEL_TRY(cel_file_check_size(path, size, cel_context_resolve(options.context).max_file_bytes, error));
    cel_status_t status = cel_input_open(&input, path, text, size, &importer, error);
    if (status == CEL_OK)
        status = cel_scene_build(&input, importer, &options, scene, error);
    json_decref(input.json);
    return status;
}

cel_status_t
cel_scene_load(const char *path, const cel_load_options_t *given, cel_scene_t **scene, cel_error_t *error)
{
    cel_context_t context = cel_context_resolve(resolve(given).context);
    cel_bytes_t text;

    CEL_TRY(cel_file_read(&context, path, context.max_file_bytes, &text, error));
    cel_status_t status = cel_scene_parse(text.data, text.size, path, given, scene, error);
    free(text.data);
    return status;
}

cel_status_t
cel_scene_include(cel_scene_t *scene, cel_node_t *parent, const char *file, cel_node_t **node,
                  cel_error_t *error)
{
    json_t *json = json_pack("{ssss}", "type", "scene", "file", file);
    const cel_load_options_t options = cel_load_options_defaults();
    cel_reader_t reader;
    cel_document_t document = {.path = scene->file ? scene->file : "scene", .folder = ""};
    const cel_place_t *place = CEL_PLACE_FILE(document.path);
    size_t font_count = scene->fonts.count;
    bool system_fonts = scene->system_fonts;
    cel_node_t *included = NULL;

    if (!json)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a UTF-8 file name");
    cel_reader_init(&reader, scene, &options, error);
    cel_status_t status = cel_survey_node(&reader, &document, json, place, 0, 1);
    if (status == CEL_OK)
        status = cel_read_node(&reader, &document, json, place, &included);
    if (status == CEL_OK) {
        status = cel_node_append(parent, included);
        if (node)
            *node = included;
    } else {
        while (scene->fonts.count > font_count)
            free(scene->fonts.items[--scene->fonts.count]);
        scene->system_fonts = system_fonts;
    }
    cel_reader_finish(&reader, status);
    json_decref(json);
    return status;
}
