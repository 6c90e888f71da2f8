/* An SVG as a scene: one sprite, whose image is the file. */
#include <celtree/setters.h>

#include "base/filename.h"
#include "format/importer.h"
#include "format/svg/source.h"

#include <math.h>

extern const cel_importer_t cel_svg_importer;

static cel_svg_measure_t measure_ink;

void
cel_svg_set_measure(cel_svg_measure_t measure)
{
    measure_ink = measure;
}

bool
cel_svg_is_named(const char *path)
{
    return cel_importer_for_name(path) == &cel_svg_importer;
}

static bool
recognises(const cel_input_t *input)
{
    return !input->json &&
           (cel_svg_is_named(input->path) || cel_svg_recognise(input->data, input->size));
}

static cel_status_t
add_sprite(cel_scene_t *scene, const char *path, cel_error_t *error)
{
    cel_node_t *sprite = cel_node_add(scene->root, CEL_KIND_SPRITE, "picture");
    cel_status_t status =
        sprite ? cel_node_set_image(sprite, cel_filename_base(path)) : CEL_ERROR_MEMORY;

    if (status == CEL_ERROR_MEMORY)
        return cel_out_of_memory(error);
    return status == CEL_OK ? CEL_OK
                            : CEL_FAIL(error, status, "%s: expected a UTF-8 file name", path);
}

typedef struct root {
    cel_point_t size; /* zeros until it is read */
    cel_error_t *error;
} root_t;

static cel_status_t
read_root(void *data, const char *name, const char **attributes, size_t line)
{
    root_t *root = data;

    (void)line;
    return root->size.x == 0 ? cel_svg_read_size(name, attributes, &root->size, root->error)
                             : CEL_OK;
}

static cel_status_t
find_size(const cel_svg_source_t *source, cel_point_t *size, cel_error_t *error)
{
    static const cel_xml_handlers_t handlers = {.open = read_root};
    root_t root = {.error = error};

    CEL_TRY(cel_svg_parse(source, &handlers, &root, error));
    *size = root.size;
    if (!isnan(size->x) && !isnan(size->y))
        return CEL_OK;
    if (measure_ink)
        return measure_ink(source, size, error);
    return CEL_FAIL(error, CEL_ERROR_FORMAT,
                    "%s: states no size, and measuring it needs libceltree-render", source->name);
}

static cel_status_t
load(cel_scene_t *scene, const cel_input_t *input, const cel_load_options_t *options,
     cel_error_t *error)
{
    const cel_svg_source_t source = {&scene->context, input->path, true, input->data, input->size};
    cel_point_t size;

    CEL_TRY(find_size(&source, &size, error));
    CEL_TRY(cel_error_in(error,
                         cel_scene_set_size(scene, options->width ? options->width : (int)size.x,
                                            options->height ? options->height : (int)size.y, error),
                         input->path));
    return add_sprite(scene, input->path, error);
}

const cel_importer_t cel_svg_importer = {
    .name = "svg",
    .extensions = (const char *const[]){".svg", ".svgz", NULL},
    .recognises = recognises,
    .load = load,
    .is_image = true,
};
