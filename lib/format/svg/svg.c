/* An SVG as a scene: one sprite, whose image is the file. */
#include <celtree/setters.h>

#include "base/filename.h"
#include "format/importer.h"
#include "format/svg/document.h"

extern const cel_importer_t cel_svg_importer;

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

static cel_status_t
load(cel_scene_t *scene, const cel_input_t *input, const cel_load_options_t *options,
     cel_error_t *error)
{
    const cel_svg_source_t source = {&scene->context, input->path, true, input->data, input->size};
    cel_svg_t svg;
    cel_status_t status = cel_svg_init(&svg, &source, error);

    cel_svg_finish(&svg);
    CEL_TRY(status);
    CEL_TRY(cel_error_in(error,
                         cel_scene_set_size(scene, options->width ? options->width : svg.width,
                                            options->height ? options->height : svg.height, error),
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
