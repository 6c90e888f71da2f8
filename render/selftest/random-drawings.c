/* Seeded scenes and canvases, which mix what the named scenes show one at a time. */
#include "scene/node.h"
#include "selftest/canvas-player.h"
#include "selftest/run.h"

#define PICK(...)                                                                                  \
    ((const char *[]){                                                                             \
        __VA_ARGS__})[cel_selftest_random(test, CEL_COUNT(((const char *[]){__VA_ARGS__})))]
#define BLEND_NAME(name, cairo) name,
#define COLOR "'rgb(#% #% #% / ~)'"
#define STOPS "'stops': [[0, 'teal'], [~, " COLOR "], [1, 'gold']]}"
#define PATH "M# #L# #C# # # # # #Q# # # #"

enum {
    SEEDS = 60,
    NODES = 6,
    PROGRAM_SIZE = 900
};

/* Copies `pattern`, with a number from 0 to 100 for each #, and one from 0 to 1 for each ~. */
static void
add_random(cel_selftest_t *test, cel_buffer_t *json, const char *pattern)
{
    for (; *pattern; pattern++) {
        unsigned number = strchr("#~", *pattern) ? cel_selftest_random(test, 1000) : 0;
        if (*pattern == '#')
            cel_buffer_printf(json, "%u.%u", number / 10, number % 10);
        else if (*pattern == '~')
            cel_buffer_printf(json, "0.%03u", number);
        else
            cel_buffer_add(json, pattern, 1);
    }
}

static void
add_shape(cel_selftest_t *test, cel_buffer_t *json)
{
    add_random(test, json,
               PICK("'type': 'rect', 'width': #, 'height': #",
                    "'type': 'rect', 'width': #, 'height': #, 'radius': [#, ~]",
                    "'type': 'ellipse', 'width': #, 'height': #",
                    "'type': 'path', 'fillRule': 'evenodd', 'd': '" PATH "Z'",
                    "'type': 'path', 'd': '" PATH "A# # # 0 1 # #'"));
    add_random(test, json,
               PICK(", 'fill': ", ", 'lineWidth': ~, 'stroke': ",
                    ", 'lineWidth': 6, 'lineJoin': 'round', 'lineCap': 'square', 'stroke': ",
                    ", 'lineWidth': 3, 'lineDash': [#, 7], 'lineCap': 'round', 'stroke': "));
    add_random(test, json,
               PICK(COLOR, COLOR, "{'type': 'linear', 'from': [#, #], 'to': [#, #], " STOPS,
                    "{'type': 'radial', 'from': [50, 50, ~], 'to': [45, 52, 70], " STOPS,
                    "{'type': 'conic', 'center': [#, #], " STOPS,
                    "{'type': 'pattern', 'image': 'tile.png'}"));
}

/* The node's closing brace is left to the caller. */
static void
add_node(cel_selftest_t *test, cel_buffer_t *json)
{
    add_random(test, json,
               PICK("{", "{'x': #, 'y': ~, ", "{'y': #, 'rotation': -~, ",
                    "{'skewX': ~, 'scaleY': 0.7, 'alpha': ~, "));
    if (cel_selftest_random(test, 4))
        add_shape(test, json);
    else
        add_random(test, json,
                   PICK("'type': 'sprite', 'image': 'tile.png', 'width': #",
                        "'type': 'sprite', 'image': 'tile.png', 'smoothing': false, "
                        "'width': #, 'height': #, 'slice': [3, 3, 3, 3]"));
    add_random(test, json,
               PICK("", "", ", 'clip': '" PATH "'", ", 'blur': ~", ", 'opacity': ~",
                    ", 'shadow': {'blur': 5, 'offsetX': ~, 'color': " COLOR "}",
                    ", 'filter': 'hue-rotate(#deg) contrast(~) drop-shadow(2px 3px ~px)'"));
}

static cel_status_t
add_scene(cel_selftest_t *test, const char *last_blend)
{
    cel_buffer_t json = {0};

    for (int i = 0; i < NODES; i++) {
        cel_buffer_text(&json, i ? "}, " : "");
        add_node(test, &json);
    }
    cel_buffer_printf(&json, ", 'blend': '%s'}", last_blend);
    return cel_selftest_add_nodes(test, &json);
}

static cel_status_t
add_canvas(cel_selftest_t *test)
{
    uint8_t program[PROGRAM_SIZE];
    cel_canvas_t *canvas;
    cel_image_t *image = NULL;

    for (size_t i = 0; i < sizeof program; i++)
        program[i] = (uint8_t)cel_selftest_random(test, 256);
    CEL_TRY(cel_canvas_create(90, 140, NULL, &canvas, &test->error));
    cel_status_t status =
        cel_canvas_play((cel_canvas_player_t){canvas, program, program + sizeof program});
    if (status == CEL_OK)
        status = cel_canvas_to_image(canvas, &image);
    if (status == CEL_OK)
        cel_selftest_add_image(test, image);
    cel_image_destroy(image);
    cel_canvas_destroy(canvas);
    return status;
}

void
cel_selftest_random_drawings(cel_selftest_t *test)
{
    static const char *const blends[] = {CEL_BLENDS(BLEND_NAME)};

    for (unsigned seed = 0; seed < SEEDS; seed++) {
        test->random = seed;
        cel_selftest_end(test, add_scene(test, blends[seed % CEL_COUNT(blends)]), "random/%u",
                         seed);
    }
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        test->random = seed;
        cel_selftest_end(test, add_canvas(test), "canvas/%u", seed);
    }
}
