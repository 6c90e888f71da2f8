/* The scenes of scenes.json, and one for each blend, filter and built-in font. */
#include <celtree/celtree.h>

#include "filter/functions.h"
#include "paint/text/built-in.h"
#include "paint/text/fonts.h"
#include "scene/node.h"
#include "selftest/run.h"

#define NAME_OF(name, ...) name,
#define RAINBOW "'stops': [[0, '#f00'], [0.3, '#ff08'], [0.6, '#0cf'], [0.8, '#0000'], [1, '#fff']]"
#define BACKDROP                                                                                   \
    "'type': 'rect', 'width': 100, 'height': 70, 'fill': "                                         \
    "{'type': 'linear', 'from': [0, 0], 'to': [100, 9], " RAINBOW "}"

/* A scene with a font of its own never asks the machine for a glyph. */
static cel_status_t
give_font(cel_scene_t *scene, const cel_selftest_file_t *source, cel_error_t *error)
{
    cel_font_file_t *file = cel_font_file_wrap((cel_bytes_t){(void *)source->data, source->size});
    cel_fonts_t *fonts = cel_fonts_create(1);
    cel_status_t status = file && fonts
                              ? cel_own_font_create(file, source->name, fonts->items, error)
                              : cel_out_of_memory(error);

    if (status == CEL_OK) {
        fonts->count = 1;
        status = cel_scene_hold_fonts(scene, fonts, error);
        cel_scene_set_system_fonts(scene, false);
    }
    cel_shared_release(fonts);
    cel_shared_release(file);
    return status;
}

/* Each child of the root is shown alone, at its own size, shrunk and enlarged. */
static void
check_children(cel_selftest_t *test, cel_scene_t *scene)
{
    static const double scales[] = {1, 0.3, 2.7};
    cel_node_t *first = cel_node_first_child(cel_scene_root(scene));

    for (cel_node_t *shown = first; shown; shown = cel_node_next_sibling(shown)) {
        cel_status_t status = CEL_OK;
        for (cel_node_t *node = first; node; node = cel_node_next_sibling(node))
            cel_node_set_active(node, node == shown);
        for (size_t i = 0; status == CEL_OK && i < CEL_COUNT(scales); i++)
            status = cel_selftest_add_render(test, scene, scales[i]);
        cel_selftest_end(test, status, "scene/%s", cel_node_name(shown));
    }
}

static void
check_painters(cel_selftest_t *test)
{
    const cel_selftest_file_t *file = cel_selftest_file("scenes.json");
    cel_scene_t *scene = NULL;
    cel_status_t status = cel_scene_parse((const char *)file->data, file->size, file->name, NULL,
                                          &scene, &test->error);

    if (status == CEL_OK)
        status = give_font(scene, cel_selftest_file("five-letters.ttf"), &test->error);
    if (status == CEL_OK)
        check_children(test, scene);
    else
        cel_selftest_end(test, status, "scene");
    cel_scene_destroy(scene);
}

static void
check_blend(cel_selftest_t *test, const char *blend)
{
    static const char *const sources[] = {
        "'type': 'rect', 'x': 10, 'y': 20.5, 'width': 100, 'height': 30, 'fill': '#38cb'",
        "'type': 'ellipse', 'width': 110, 'height': 85, 'fill': "
        "{'type': 'linear', 'from': [0, 0], 'to': [5, 80], " RAINBOW "}",
        "'type': 'sprite', 'image': 'tile.png', 'x': 20, 'width': 80, 'rotation': 0.2"};
    cel_status_t status = CEL_OK;

    for (size_t i = 0; status == CEL_OK && i < CEL_COUNT(sources); i++) {
        cel_buffer_t nodes = {0};
        cel_buffer_printf(&nodes, "{" BACKDROP "}, {%s, 'blend': '%s'}", sources[i], blend);
        status = cel_selftest_add_nodes(test, &nodes);
    }
    cel_selftest_end(test, status, "blend/%s", blend);
}

static void
check_filter(cel_selftest_t *test, const char *filter)
{
    const char *argument = strcmp(filter, "blur") == 0          ? "2.3px"
                           : strcmp(filter, "drop-shadow") == 0 ? "3px 5px 2px #00f8"
                           : strcmp(filter, "hue-rotate") == 0  ? "70deg"
                                                                : "0.7";
    cel_buffer_t nodes = {0};

    cel_buffer_printf(&nodes, "{" BACKDROP ", 'x': 6, 'y': 6, 'filter': '%s(%s)'}", filter,
                      argument);
    cel_selftest_end(test, cel_selftest_add_nodes(test, &nodes), "filter/%s", filter);
}

static void
check_face(cel_selftest_t *test, const cel_built_in_face_t *face)
{
    const cel_traits_t *traits = &face->traits;
    const char *slant = traits->upright ? "" : "italic ",
               *stretch = traits->stretch[0] < 100 ? "condensed " : "";
    int weight = (int)traits->weight[0];
    cel_buffer_t nodes = {0};

    cel_buffer_printf(&nodes,
                      "{'type': 'text', 'text': 'AVATAR office Quiz, 147 (é) Жук αβ', 'y': 18, "
                      "'width': 120, 'font': '%s%d %s17px %s'}",
                      slant, weight, stretch, face->family);
    cel_selftest_end(test, cel_selftest_add_nodes(test, &nodes), "font/%s%d %s%s", slant, weight,
                     stretch, face->family);
}

void
cel_selftest_scenes(cel_selftest_t *test)
{
    static const char *const blends[] = {CEL_BLENDS(NAME_OF)};
    static const char *const filters[] = {CEL_FILTER_FUNCTIONS(NAME_OF)};

    check_painters(test);
    for (size_t i = 0; i < CEL_COUNT(blends); i++)
        check_blend(test, blends[i]);
    for (size_t i = 0; i < CEL_COUNT(filters); i++)
        check_filter(test, filters[i]);
    for (size_t i = 0; i < cel_built_in_count; i++)
        check_face(test, &cel_built_in_faces[i]);
}
