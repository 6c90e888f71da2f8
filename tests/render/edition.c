/*
 * Users compare pictures exactly, so no pixel may move while CEL_EDITION stays as it is. This holds
 * the hashes of many pictures to the lists in edition-hashes/. Where a library draws, a list is for
 * the versions in its name, and other versions are not checked.
 */
#include "base/buffer.h"
#include "base/file.h"
#include "base/map.h"
#include "base/memory.h"
#include "canvas/player.h"
#include "render/pixels.h"
#include "scene/node.h"

#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <unistd.h>

#define RECORD "CELTREE_UPDATE=1 make -C build check TESTS=tests/render/edition"
#define PICK(...)                                                                                  \
    ((const char *[]){__VA_ARGS__})[test_random_below(CEL_COUNT(((const char *[]){__VA_ARGS__})))]
#define BLEND_NAME(name, cairo) name,

enum {
    SEEDS = 60
};

typedef enum drawer {
    CELTREE, /* alone, or with pixman's compositing, which is the same in every version */
    CAIRO,
    FONTS
} drawer_t;

static void
add_hash(cel_buffer_t *list, const char *name, double number, cel_image_t *image)
{
    uint64_t hash = 0xcbf29ce484222325;

    for (int i = 0; i < 4 * cel_image_width(image) * cel_image_height(image); i++)
        hash = (hash ^ cel_image_pixels(image)[i]) * 0x100000001b3;
    cel_buffer_printf(list, "%016" PRIx64 " %s %g\n", hash, name, number);
    cel_image_destroy(image);
}

static drawer_t
drawer_of(const char *file, bool cairo_only)
{
    static const char *const with_cairo[] = {"blend.", "conic", "pattern", "sprite", "clip"};

    if (strstr(file, "text"))
        return FONTS;
    for (size_t i = 0; i < CEL_COUNT(with_cairo); i++)
        cairo_only |= strstr(file, with_cairo[i]) != NULL;
    return cairo_only ? CAIRO : CELTREE;
}

static void
add_scene_files(cel_buffer_t *list, drawer_t drawer)
{
    static const double scales[] = {1, 0.3, 2.7};
    cel_render_options_t options = cel_render_options_defaults();
    glob_t files;

    ck_assert_int_eq(glob("*.json", 0, NULL, &files), 0);
    for (size_t i = 0; i < 2 * files.gl_pathc; i++) {
        const char *file = files.gl_pathv[i / 2];
        cel_scene_t *scene = NULL;
        char name[100];
        options.cairo_only = i % 2;
        if (drawer_of(file, options.cairo_only) != drawer)
            continue;
        snprintf(name, sizeof name, "%s%s", file, options.cairo_only ? " cairo-only" : "");
        assert_ok(cel_scene_load(file, NULL, &scene, &test_error));
        for (size_t j = 0; j < CEL_COUNT(scales); j++) {
            options.scale = scales[j];
            add_hash(list, name, scales[j], test_render(scene, &options));
        }
        cel_scene_destroy(scene);
    }
    globfree(&files);
}

/* Copies `pattern`, with a number from 0 to 100 for each #, and one from 0 to 1 for each ~. */
static void
add_random(cel_buffer_t *json, const char *pattern)
{
    for (; *pattern; pattern++) {
        if (*pattern == '#' || *pattern == '~')
            cel_buffer_printf(json, "%g", test_random_below(1000) / (*pattern == '#' ? 10.0 : 1e3));
        else
            cel_buffer_add(json, pattern, 1);
    }
}

#define COLOR "'rgb(#% #% #% / ~)'"
#define STOPS "'stops': [[0, 'teal'], [~, " COLOR "], [1, 'gold']]}"
#define PATH "M# #L# #C# # # # # #Q# # # #"

static void
add_shape(cel_buffer_t *json, drawer_t drawer)
{
    add_random(json, PICK("'type': 'rect', 'width': #, 'height': #",
                          "'type': 'rect', 'width': #, 'height': #, 'radius': [#, ~]",
                          "'type': 'ellipse', 'width': #, 'height': #",
                          "'type': 'path', 'fillRule': 'evenodd', 'd': '" PATH "Z'",
                          "'type': 'path', 'd': '" PATH "A# # # 0 1 # #'"));
    add_random(json, PICK(", 'fill': ", ", 'lineWidth': ~, 'stroke': ",
                          ", 'lineWidth': 6, 'lineJoin': 'round', 'lineCap': 'square', 'stroke': ",
                          ", 'lineWidth': 3, 'lineDash': [#, 7], 'lineCap': 'round', 'stroke': "));
    add_random(json,
               drawer == CAIRO && test_random_below(2)
                   ? PICK("{'type': 'conic', 'center': [#, #], " STOPS,
                          "{'type': 'pattern', 'image': 'art/tile.png'}")
                   : PICK(COLOR, "{'type': 'linear', 'from': [#, #], 'to': [#, #], " STOPS,
                          "{'type': 'radial', 'from': [50, 50, ~], 'to': [45, 52, 70], " STOPS));
}

static void
add_node(cel_buffer_t *json, drawer_t drawer)
{
    add_random(json, PICK("{", "{'x': #, 'y': ~, ", "{'y': #, 'rotation': -~, ",
                          "{'skewX': ~, 'scaleY': 0.7, 'alpha': ~, "));
    if (test_random_below(4))
        add_shape(json, drawer);
    else
        add_random(json, PICK("'type': 'sprite', 'image': 'art/tile.png', 'width': #",
                              "'type': 'sprite', 'image': 'art/tile.png', 'smoothing': false, "
                              "'width': #, 'height': #, 'slice': [3, 3, 3, 3]"));
    if (drawer == CAIRO)
        add_random(json, PICK("", ", 'clip': '" PATH "', 'blur': ~", ", 'opacity': ~"));
    else
        add_random(json,
                   PICK("", "", ", 'clip': '" PATH "'", ", 'blur': ~", ", 'opacity': ~",
                        ", 'shadow': {'blur': 5, 'offsetX': ~, 'color': " COLOR "}",
                        ", 'filter': 'hue-rotate(#deg) contrast(~) drop-shadow(2px 3px ~px)'"));
}

/* The last node of each has the next of the blends. */
static void
add_random_scenes(cel_buffer_t *list, drawer_t drawer)
{
    static const char *const blends[] = {CEL_BLENDS(BLEND_NAME)};
    static const char *const own_blends[] = {"source-over",     "source-atop", "destination-over",
                                             "destination-out", "xor",         "lighter",
                                             "multiply",        "screen"};

    for (size_t seed = 0; seed < SEEDS; seed++) {
        cel_buffer_t json = {0};
        for (int i = 0; i < 6; i++) {
            cel_buffer_text(&json, i ? "}, " : "");
            add_node(&json, drawer);
        }
        cel_buffer_printf(&json, ", 'blend': '%s'}",
                          drawer == CAIRO ? blends[seed % CEL_COUNT(blends)]
                                          : own_blends[seed % CEL_COUNT(own_blends)]);
        cel_scene_t *scene = test_scene(json.data);
        add_hash(list, "random", (double)seed, test_render(scene, NULL));
        cel_scene_destroy(scene);
        cel_buffer_finish(&json);
    }
}

static void
add_canvases(cel_buffer_t *list)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        uint8_t program[900];
        cel_canvas_t *canvas = NULL;
        cel_image_t *image = NULL;
        for (size_t i = 0; i < sizeof program; i++)
            program[i] = (uint8_t)test_random_below(256);
        assert_ok(cel_canvas_create(90, 140, NULL, &canvas, &test_error));
        assert_ok(
            play_calls((player_t){canvas, program, program + sizeof program, .skips_text = true}));
        assert_ok(cel_canvas_to_image(canvas, &image));
        add_hash(list, "canvas", seed, image);
        cel_canvas_destroy(canvas);
    }
}

/* Such as "../edition-hashes/shapes+cairo-1.16.0.txt". `libraries` ends with NULL. */
static void
name_list(cel_buffer_t *path, const char *group, const char *const *libraries)
{
    char *versions = cel_library_versions();

    cel_buffer_printf(path, "../edition-hashes/%s", group);
#ifndef __x86_64__
    /* Cairo is built with fused multiply-adds there. */
    cel_buffer_text(path, *libraries ? "+not-x86-64" : "");
#endif
    for (; *libraries; libraries++) {
        const char *found = strstr(versions, *libraries);
        const char *version = found ? found + strlen(*libraries) + 1 : "";
        cel_buffer_printf(path, "+%s-%.*s", *libraries, (int)strcspn(version, "\n"), version);
    }
    cel_buffer_text(path, ".txt");
    free(versions);
}

/* If these pixels have moved, the lists for other versions are out of date too. */
static void
remove_lists(const char *group)
{
    char pattern[PATH_MAX];
    glob_t files;

    snprintf(pattern, sizeof pattern, "../edition-hashes/%s*.txt", group);
    if (glob(pattern, 0, NULL, &files) != 0)
        return;
    for (size_t i = 0; i < files.gl_pathc; i++)
        ck_assert_int_eq(remove(files.gl_pathv[i]), 0);
    globfree(&files);
}

static void
report_change(const char *path, const char *recorded, const char *list)
{
    size_t line = 0;

    for (size_t i = 0; list[i] == recorded[i]; i++)
        line = list[i] == '\n' ? i + 1 : line;
    ck_abort_msg(
        "%s lacks \"%.*s\". If pixels have moved since the last release, raise CEL_EDITION. "
        "Then record the hashes again: " RECORD,
        path + strlen("../"), (int)strcspn(list + line, "\n"), list + line);
}

static void
hold(drawer_t drawer, const char *group, const char *const *libraries)
{
    cel_buffer_t list = {0}, path = {0};
    cel_bytes_t recorded = {0};

    ck_assert(chdir(test_source_path("tests/render/scenes")) == 0);
    cel_buffer_printf(&list, "edition %d\n", CEL_EDITION);
    add_scene_files(&list, drawer);
    if (drawer != FONTS)
        add_random_scenes(&list, drawer);
    if (drawer == CAIRO)
        add_canvases(&list);
    name_list(&path, group, libraries);
    const cel_context_t context = cel_context_defaults();
    bool is_known = cel_file_read(&context, path.data, 1 << 20, &recorded, NULL) == CEL_OK,
         has_changed = is_known && strcmp(recorded.data, list.data) != 0;
    if (getenv("CELTREE_UPDATE")) {
        if (has_changed)
            remove_lists(group);
        test_write_file(path.data, list.data);
    } else if (has_changed) {
        report_change(path.data, recorded.data, list.data);
    } else if (!is_known) {
        ck_assert_msg(*libraries, "%s is missing", path.data);
        printf("# Skipped: there is no %s. To record it: " RECORD "\n", path.data + strlen("../"));
    }
    free(recorded.data);
    cel_buffer_finish(&list);
    cel_buffer_finish(&path);
}

TEST(what_celtree_draws_is_the_same_everywhere)
{
    hold(CELTREE, "celtree", (const char *[]){NULL});
}

TEST(what_cairo_draws_is_the_same_in_one_version)
{
    hold(CAIRO, "shapes", (const char *[]){"cairo", NULL});
}

TEST(text_is_the_same_in_one_version_of_the_font_libraries)
{
    hold(FONTS, "text", (const char *[]){"cairo", "harfbuzz", "freetype", NULL});
}
