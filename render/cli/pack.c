#include "files.h"
#include "pack-inputs.h"
#include "scene-input.h"
#include "verbs.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_SCALES = 16
};

typedef struct scales {
    double values[MAX_SCALES];
    size_t count;
} scales_t;

typedef struct pack {
    cel_pack_options_t options;
    cli_scene_options_t scene;
    scales_t scales;
    const char *output, *node;
    cli_words_t animations;
    bool no_trim, check, has_time;
    cli_pack_inputs_t inputs;
    size_t warnings;
    char *stem;   /* the current scene's name */
    char *prefix; /* what goes before the names of its clips */
    cel_rect_t
        regions[MAX_SCALES]; /* what the current scene's clips share at each scale, or empty */
    /* One of each for every scale. Nothing is written until all are made. */
    cel_packer_t *packers[MAX_SCALES];
    cel_sheet_t *sheets[MAX_SCALES];
    char *paths[MAX_SCALES];
} pack_t;

static const char *
format_name(size_t index)
{
    return cel_atlas_format_name((cel_atlas_format_t)index);
}

static const char *
parse_format(const char *text, void *format)
{
    static cli_list_t names;

    return cel_atlas_format_parse(text, format) ? NULL
                                                : cli_list(&names, format_name, ", ", " or ");
}

static const char *
parse_pixels(const char *text, void *integer)
{
    double number;

    if (!cli_scan_numbers(text, "", &number, 1) || !cli_is_whole(number, 0, INT_MAX))
        return "a whole number from 0";
    *(int *)integer = (int)number;
    return NULL;
}

static const char *
parse_pivot(const char *text, void *target)
{
    cel_pack_options_t *options = target;
    double numbers[2];

    if (!cli_scan_numbers(text, ",", numbers, 2))
        return "X,Y in fractions of the sprite's size, such as 0.5,1";
    options->has_pivot = true;
    options->pivot = (cel_point_t){numbers[0], numbers[1]};
    return NULL;
}

static const char *
parse_rate(const char *text, void *target)
{
    cel_pack_options_t *options = target;

    options->fixed_rate = true;
    return cli_parse_positive(text, &options->fps);
}

static const char *
parse_scales(const char *text, void *target)
{
    scales_t *scales = target;

    scales->count = 1;
    for (const char *at = text; *at; at++)
        scales->count += *at == ',';
    bool valid =
        scales->count <= MAX_SCALES && cli_scan_numbers(text, ",", scales->values, scales->count);
    for (size_t i = 0; valid && i < scales->count; i++) {
        valid = scales->values[i] > 0;
        for (size_t j = 0; j < i; j++)
            valid = valid && scales->values[j] != scales->values[i];
    }
    return valid ? NULL : "up to 16 different numbers above 0, such as 1,2";
}

/* `clip` is NULL for the scene as it stands. */
static int
add_frames(pack_t *pack, cel_renderer_t *renderer, cli_scene_t *open, cel_clip_t *clip)
{
    /* Every file's timeline has one name, so the file's own takes its place. */
    bool is_whole =
        !clip || (clip == cel_scene_timeline(open->scene) &&
                  (cel_scene_format(open->path) || cel_scene_clip_count(open->scene) == 0));
    char *name = is_whole ? cli_format("%s", pack->stem)
                          : cli_format("%s%s", pack->prefix, cel_clip_name(clip));
    int code = CLI_OK;
    cel_error_t error;

    for (size_t i = 0; code == CLI_OK && i < pack->scales.count; i++) {
        cel_render_options_t render = open->render;
        render.region = pack->regions[i];
        code = cli_check(cel_packer_add_scene(pack->packers[i], name, renderer, open->scene, clip,
                                              &render, &error),
                         &error);
    }
    free(name);
    return code;
}

static int
add_timeline(pack_t *pack, cel_renderer_t *renderer, cli_scene_t *open)
{
    cel_error_t error;

    for (size_t i = 0; i < pack->scales.count; i++)
        if (cel_packer_add_timeline(pack->packers[i], pack->stem, pack->prefix, renderer,
                                    open->scene, &open->render, &error) != CEL_OK)
            return cli_fail("%s", error.message);
    return CLI_OK;
}

/* Whether the scene is another tool's, and its own frames are all that is to be packed. */
static bool
takes_timeline(const pack_t *pack, const cli_scene_t *open)
{
    const cel_clip_t *timeline = cel_scene_timeline(open->scene);

    return timeline && cel_scene_format(open->path) && pack->animations.count == 0 &&
           (!pack->options.fixed_rate || cel_clip_frame_count(timeline, CEL_OWN_FRAMES) == 1);
}

/* `clips` has room for those of the scene, and for the timeline of its includes. */
static int
choose_clips(const pack_t *pack, const cli_scene_t *open, cel_clip_t **clips, size_t *count)
{
    cel_error_t error;

    for (; pack->animations.count == 0 && *count < cel_scene_clip_count(open->scene); ++*count)
        clips[*count] = cel_scene_clip(open->scene, *count);
    for (size_t i = 0; i < pack->animations.count; i++) {
        cel_clip_t *clip = cel_scene_find_clip(open->scene, pack->animations.items[i], &error);
        size_t place = 0;
        if (!clip)
            return cli_fail("%s", error.message);
        while (place < *count && clips[place] != clip)
            place++;
        clips[place] = clip;
        *count += place == *count;
    }
    return CLI_OK;
}

static int
add_chosen_clips(pack_t *pack, cel_renderer_t *renderer, cli_scene_t *open)
{
    cel_clip_t **clips =
        cli_need(calloc(cel_scene_clip_count(open->scene) + 1, sizeof(cel_clip_t *)));
    size_t count = 0;
    int code = choose_clips(pack, open, clips, &count);

    for (size_t i = 0; code == CLI_OK && i < count; i++)
        code = add_frames(pack, renderer, open, clips[i]);
    free(clips);
    return code;
}

static int
add_clips(pack_t *pack, cel_renderer_t *renderer, cli_scene_t *open)
{
    size_t count = cel_scene_clip_count(open->scene);
    cel_error_t error;

    memset(pack->regions, 0, sizeof pack->regions);
    if (pack->node) {
        open->render.node = cel_node_find(cel_scene_root(open->scene), pack->node, &error);
        if (!open->render.node)
            return cli_fail("%s: %s", open->path, error.message);
    }
    if (!pack->has_time && takes_timeline(pack, open))
        return add_timeline(pack, renderer, open);
    if (pack->animations.count == 1 || count == 0 || (pack->has_time && open->clip))
        return add_frames(pack, renderer, open,
                          pack->has_time ? NULL
                          : count > 0    ? open->clip
                                         : cel_scene_timeline(open->scene));
    for (size_t i = 0; pack->node && i < pack->scales.count; i++)
        if (cel_packer_measure_clips(pack->packers[i], renderer, open->scene, &open->render,
                                     &pack->regions[i], &error) != CEL_OK)
            return cli_fail("%s", error.message);
    return add_chosen_clips(pack, renderer, open);
}

/* `found` is its name in the folder that was searched, or "". */
static int
add_scene(pack_t *pack, cel_renderer_t *renderer, cli_scene_t *open, const char *found)
{
    pack->stem = *found ? cli_format("%s", found)
                        : cli_need(cel_filename_with_extension(basename(open->path), ""));
    /* Scenes often share the names of their clips. */
    pack->prefix = *found || pack->inputs.scenes.count > 1 ? cli_format("%s/", pack->stem)
                                                           : cli_format("%s", "");
    int code = add_clips(pack, renderer, open);
    free(pack->stem);
    free(pack->prefix);
    return code;
}

/* The first option given that means nothing without a scene, or NULL. */
static const char *
scene_option(const pack_t *pack)
{
    const cli_scene_options_t *scene = &pack->scene;
    const struct {
        const char *name;
        bool given;
    } options[] = {
        {"node", pack->node != NULL},
        {"animation", scene->animation != NULL},
        {"time", pack->has_time},
        {"level", scene->level != NULL},
        {"camera", scene->camera != NULL},
        {"size", scene->size[0] != 0},
        {"background", scene->background.given},
        {"set", scene->assignments.count > 0},
    };

    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        if (options[i].given)
            return options[i].name;
    return NULL;
}

static int
add_scenes(pack_t *pack)
{
    int code = CLI_OK;

    if (pack->inputs.scenes.count == 0) {
        const char *option = scene_option(pack);
        return option ? cli_fail("--%s applies to scenes, and the inputs are all images", option)
                      : CLI_OK;
    }
    cel_renderer_t *renderer = cli_need(cel_renderer_create());
    for (size_t i = 0; code == CLI_OK && i < pack->inputs.scenes.count; i++) {
        cli_scene_t open;
        code = cli_scene_open(&open, &pack->scene, pack->inputs.scenes.items[i]);
        if (code == CLI_OK)
            code = add_scene(pack, renderer, &open, pack->inputs.stems.items[i]);
        if (code == CLI_OK)
            code = cli_scene_check(&open);
        cli_scene_close(&open);
    }
    cel_renderer_destroy(renderer);
    return code;
}

static char *
path_for_scale(const pack_t *pack, double scale)
{
    const char *extension = strrchr(pack->output, '.');

    if (pack->scales.count == 1 || scale == 1)
        return cli_format("%s", pack->output);
    return cli_format("%.*s@%.15gx%s", (int)(extension - pack->output), pack->output, scale,
                      extension);
}

static int
make_sheet(pack_t *pack, size_t index)
{
    const cli_pack_inputs_t *inputs = &pack->inputs;
    cel_error_t error;

    pack->paths[index] = path_for_scale(pack, pack->scales.values[index]);
    if (cel_packer_add_files(pack->packers[index], (const char *const *)inputs->names.items,
                             (const char *const *)inputs->images.items, inputs->images.count,
                             &error) != CEL_OK ||
        cel_packer_pack(pack->packers[index], basename(pack->paths[index]), &pack->sheets[index],
                        &error) != CEL_OK)
        return cli_fail("%s", error.message);
    if (pack->scene.strict && pack->warnings + inputs->unread > 0)
        return cli_fail("%s: warnings are errors under --strict", pack->paths[index]);
    return CLI_OK;
}

static int
make_sheets(pack_t *pack, cli_words_t operands)
{
    cel_context_t context = cel_context_defaults();
    cel_pack_options_t options = pack->options;
    cel_error_t error;

    context.root = pack->scene.root;
    context.guard = cli_guard();
    context.warn = cli_count_warning;
    context.warn_data = &pack->warnings;
    options.context = &context;
    options.files_only = true;
    options.trim = !pack->no_trim;
    options.jobs = pack->scene.jobs;
    options.progress = cli_progress;
    options.progress_data = "Packing";
    for (size_t i = 0; i < pack->scales.count; i++) {
        options.scale = pack->scales.values[i];
        if (cel_packer_create(&options, &pack->packers[i], &error) != CEL_OK)
            return cli_fail("%s", error.message);
    }
    int code = cli_pack_inputs_find(&pack->inputs, operands, pack->output, context.root);
    if (code == CLI_OK)
        code =
            cli_pack_inputs_add_sheets(&pack->inputs, &context, pack->packers, pack->scales.count);
    if (code == CLI_OK)
        code = add_scenes(pack);
    for (size_t i = 0; code == CLI_OK && i < pack->scales.count; i++)
        code = make_sheet(pack, i);
    return code;
}

static void
print_summary(const cel_sheet_t *sheet, const char *folder)
{
    size_t pages = 0, frames = cel_atlas_frame_count(cel_sheet_atlas(sheet));

    for (const cel_sheet_page_t *page; (page = cel_sheet_page(sheet, pages)); pages++)
        printf("%s%s: %dx%d, %.1f%% occupied\n", folder, page->name, page->width, page->height,
               100 * page->occupancy);
    printf("%s%s: %zu frame%s on %zu page%s\n", folder, cel_sheet_file(sheet, pages)->name, frames,
           frames == 1 ? "" : "s", pages, pages == 1 ? "" : "s");
}

static int
save_sheets(const pack_t *pack, const char *folder)
{
    cel_error_t error;

    if (cel_sheets_save((const cel_sheet_t *const *)pack->sheets, pack->scales.count, folder,
                        &error) != CEL_OK)
        return cli_fail("%s", error.message);
    for (size_t i = 0; i < pack->scales.count; i++)
        print_summary(pack->sheets[i], folder);
    return CLI_OK;
}

static void
print_finding(void *data, const cel_sheet_finding_t *finding)
{
    (void)data;
    printf("%s: %s\n", finding->path, finding->text);
}

static int
check_sheets(const pack_t *pack, const char *folder)
{
    int code = CLI_OK;
    cel_error_t error;

    for (size_t i = 0; i < pack->scales.count; i++) {
        cel_status_t status = cel_sheet_check(pack->sheets[i], folder, print_finding, NULL, &error);
        if (status == CEL_OK)
            printf("%s: up to date\n", pack->paths[i]);
        else if (status == CEL_ERROR_DIFFERENT)
            code = CLI_DIFFERENT;
        else
            return cli_fail("%s", error.message);
    }
    return code;
}

static int
pack_all(const cli_verb_t *verb, pack_t *pack, cli_words_t operands)
{
    if (operands.count == 0)
        return cli_misuse(verb, "expected images, folders, scenes or sheets");
    if (!pack->output || !cli_has_extension(pack->output, ".png"))
        return cli_misuse(verb, "expected -o SHEET.png");
    if (pack->has_time && pack->animations.count > 1)
        return cli_misuse(verb, "--time takes one --animation");
    int code = make_sheets(pack, operands);
    char *folder = cli_beside(pack->output, "");
    if (code == CLI_OK)
        code = (pack->check ? check_sheets : save_sheets)(pack, folder);
    free(folder);
    return code;
}

/* Other verbs play one clip. */
static void
let_animation_repeat(cli_option_t *options, cli_words_t *animations)
{
    while (strcmp(options->name, "animation") != 0)
        options++;
    options->parse = cli_parse_repeated;
    options->target = animations;
    options->help = "pack only this clip; repeatable";
}

static int
run(const cli_verb_t *verb, int argc, char **argv)
{
    pack_t pack = {.options = cel_pack_options_defaults(), .scales = {{1}, 1}, .scene.time = NAN};
    cli_list_t formats;
    cli_option_t options[] = {
        {"output", "SHEET.png", cli_parse_text, &pack.output,
         "the first page; the description goes beside it"},
        {"format", "NAME", parse_format, &pack.options.format,
         cli_list(&formats, format_name, ", ", " or ")},
        {"padding", "N", parse_pixels, &pack.options.padding, "pixels between sprites (2)"},
        {"extrude", "N", parse_pixels, &pack.options.extrude,
         "repeat each sprite's edge outwards (0)"},
        {"rotate", NULL, NULL, &pack.options.rotate, "turn sprites where that saves room"},
        {"no-trim", NULL, NULL, &pack.no_trim, "keep transparent margins"},
        {"grid", "COLUMNS", cli_parse_count, &pack.options.grid_columns,
         "equal cells in order of name"},
        {"max-size", "N", cli_parse_count, &pack.options.max_size,
         "the longest side of a page (4096)"},
        {"power-of-two", NULL, NULL, &pack.options.power_of_two, "make each side a power of two"},
        {"scale", "S,...", parse_scales, &pack.scales,
         "a sheet for each scale, such as SHEET@2x.png"},
        {"fps", "N", parse_rate, &pack.options, "the frame rate of animations (their own, or 24)"},
        CLI_ALSO_OPTION(&pack.inputs.also),
        {"pivot", "X,Y", parse_pivot, &pack.options,
         "every frame's origin, in fractions of its size"},
        {"check", NULL, NULL, &pack.check, "write nothing; exit 1 if the sheet on disk is stale"},
        {"node", "PATH", cli_parse_text, &pack.node, "draw only this subtree of a scene"},
        CLI_SCENE_OPTIONS(&pack.scene),
        {0},
    };
    cli_words_t operands;

    let_animation_repeat(options, &pack.animations);
    cli_parse(verb, argc, argv, options, &operands);
    pack.scene.animation = pack.animations.count > 0 ? pack.animations.items[0] : NULL;
    pack.has_time = !isnan(pack.scene.time);
    if (!pack.has_time)
        pack.scene.time = 0;
    pack.scene.cache = cli_need(cel_load_cache_create());
    int code = pack_all(verb, &pack, operands);
    cel_load_cache_destroy(pack.scene.cache);
    for (size_t i = 0; i < pack.scales.count; i++) {
        cel_packer_destroy(pack.packers[i]);
        cel_sheet_destroy(pack.sheets[i]);
        free(pack.paths[i]);
    }
    cli_pack_inputs_finish(&pack.inputs);
    free(pack.scene.assignments.items);
    free(pack.animations.items);
    return code;
}

const cli_verb_t cli_pack = {
    .name = "pack",
    .summary = "Pack images, folders, scenes and sheets into a sprite sheet",
    .usage = "INPUT... -o SHEET.png",
    .examples = "  celtree pack art -o out/sheet.png                 a folder, for PixiJS\n"
                "  celtree pack hero.json -o out/hero.png --fps 12 --scale 1,2 --format phaser\n"
                "  celtree pack hero.aseprite -o out/hero.png        its frames, tags and slices\n"
                "  celtree pack art -o out/sheet.png --check         in CI: is it up to date?\n",
    .run = run,
};
