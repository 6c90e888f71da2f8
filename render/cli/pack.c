#include "files.h"
#include "scene-input.h"
#include "verbs.h"
#include "watch.h"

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

/* What a project file says in place of the command line. */
typedef struct settings {
    cel_recipe_t recipe;
    cel_pack_options_t options;
    cel_sprite_options_t cells;
    scales_t scales;
    int cell[2];
    bool no_trim;
    cli_words_t animations, excludes, companions, layers, ignored_layers, tags, ignored_tags;
} settings_t;

typedef struct pack {
    settings_t settings;
    cli_scene_options_t scene;
    const char *project;
    bool check, watches;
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

static void
print_warning(void *data, const char *message)
{
    (void)data;
    cli_warn(message);
}

static void
print_summary(void *data, const cel_sheet_t *sheet, const char *folder)
{
    size_t files = 0, pages = 0, frames = cel_atlas_frame_count(cel_sheet_atlas(sheet));

    (void)data;
    for (const cel_sheet_page_t *page; (page = cel_sheet_page(sheet, files)); files++) {
        printf("%s%s: %dx%d, %.1f%% occupied\n", folder, page->name, page->width, page->height,
               100 * page->occupancy);
        pages += !page->companion;
    }
    printf("%s%s: %zu frame%s on %zu page%s\n", folder, cel_sheet_file(sheet, files)->name, frames,
           frames == 1 ? "" : "s", pages, pages == 1 ? "" : "s");
}

static void
print_current(void *data, const cel_sheet_t *sheet, const char *folder)
{
    (void)data;
    printf("%s%s: up to date\n", folder, cel_sheet_page(sheet, 0)->name);
}

static void
print_finding(void *data, const cel_sheet_finding_t *finding)
{
    (void)data;
    printf("%s: %s\n", finding->path, finding->text);
}

static int
build(void *data)
{
    const pack_t *pack = data;
    const cel_recipe_t *only = &pack->settings.recipe, *const *recipes = &only;
    cel_build_options_t options = cel_build_options_defaults();
    cel_context_t context = cel_context_defaults();
    cel_project_t *project = NULL;
    size_t count = 1;
    cel_error_t error;

    context.root = pack->scene.root;
    context.guard = cli_guard();
    context.warn = print_warning;
    options.context = &context;
    options.jobs = pack->scene.jobs;
    options.check = pack->check;
    options.strict = pack->scene.strict;
    options.on_sheet = pack->check ? print_current : print_summary;
    options.on_finding = print_finding;
    options.progress = cli_progress;
    options.data = "Packing";
    if (pack->project && cel_project_load(&context, pack->project, &project, &error) != CEL_OK)
        return cli_fail("%s", error.message);
    if (project)
        recipes = cel_project_recipes(project, &count);
    cel_status_t status = cel_recipes_build(recipes, count, &options, &error);
    cel_project_destroy(project);
    return status == CEL_ERROR_DIFFERENT ? CLI_DIFFERENT : cli_check(status, &error);
}

static const char *const *
list(cli_words_t words)
{
    return (const char *const *)words.items;
}

static void
fill_recipe(settings_t *settings, const cli_scene_options_t *scene, cli_words_t operands)
{
    cel_recipe_t *recipe = &settings->recipe;
    cel_pack_options_t *options = &settings->options;

    options->trim = !settings->no_trim;
    options->companions = list(settings->companions);
    options->layers = list(settings->layers);
    options->ignored_layers = list(settings->ignored_layers);
    options->tags = list(settings->tags);
    options->ignored_tags = list(settings->ignored_tags);
    settings->cells.cell_width = settings->cell[0];
    settings->cells.cell_height = settings->cell[1];
    recipe->inputs = list(operands);
    recipe->excludes = list(settings->excludes);
    recipe->options = options;
    recipe->scales = settings->scales.values;
    recipe->scale_count = settings->scales.count;
    recipe->level = scene->level;
    recipe->camera = scene->camera;
    recipe->animations = list(settings->animations);
    recipe->assignments = list(scene->assignments);
    recipe->width = scene->size[0];
    recipe->height = scene->size[1];
    recipe->has_time = !isnan(scene->time);
    recipe->time = scene->time;
    recipe->has_background = scene->background.given;
    recipe->background = scene->background.color;
}

static int
pack_operands(const cli_verb_t *verb, pack_t *pack, cli_words_t operands)
{
    cel_recipe_t *recipe = &pack->settings.recipe;
    const cel_pack_rule_t cells = {"**", &pack->settings.cells};

    if (operands.count == 0)
        return cli_misuse(verb, "expected images, folders, scenes or sheets");
    if (!recipe->output ||
        !(cli_has_extension(recipe->output, ".png") || cli_has_extension(recipe->output, ".webp")))
        return cli_misuse(verb, "expected -o SHEET.png or -o SHEET.webp");
    if (!pack->settings.cell[0] && (cells.options->cell_spacing || cells.options->cell_margin))
        return cli_misuse(verb, "--cell-spacing and --cell-margin need --cell");
    fill_recipe(&pack->settings, &pack->scene, operands);
    recipe->rules = &cells;
    recipe->rule_count = recipe->shared_rule_count = pack->settings.cell[0] > 0;
    for (size_t i = 0; i < operands.count && !pack->watches && !recipe->given_scene.data; i++)
        if (cli_is_stream(operands.items[i]) && cli_read_stdin(&recipe->given_scene) != CLI_OK)
            return CLI_BAD_INPUT;
    int code = cli_run_or_watch(pack->watches, operands, build, pack);
    recipe->rules = NULL;
    return code;
}

/* `given` has a bit for each of the options. */
static int
pack_project(const cli_verb_t *verb, pack_t *pack, const cli_option_t *options, uint64_t given,
             cli_words_t operands)
{
    static const char allowed[] = " project check watch strict root jobs ";

    if (operands.count > 0)
        return cli_misuse(verb, "--project takes no other inputs");
    for (; options->name; options++, given >>= 1)
        if (given & 1 && !strstr(allowed, options->name))
            return cli_fail("--%s belongs in %s, since --project takes its settings from there",
                            options->name, pack->project);
    return cli_run_or_watch(pack->watches, operands, build, pack);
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

static void
finish(pack_t *pack)
{
    const settings_t *settings = &pack->settings;
    const cli_words_t lists[] = {settings->animations,     settings->excludes,
                                 settings->companions,     settings->layers,
                                 settings->ignored_layers, settings->tags,
                                 settings->ignored_tags,   pack->scene.assignments};

    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        free(lists[i].items);
    free(settings->recipe.given_scene.data);
}

static int
run(const cli_verb_t *verb, int argc, char **argv)
{
    pack_t pack = {
        {cel_recipe_defaults(), cel_pack_options_defaults(), cel_sprite_options_defaults()},
        .scene.time = NAN};
    settings_t *set = &pack.settings;
    cel_pack_options_t *sheet = &set->options;
    cli_list_t formats;
    /* clang-format off */
    cli_option_t options[] = {
        {"output", "SHEET.png", cli_parse_path, &set->recipe.output, "the first page, a PNG or WebP; the description goes beside it"},
        {"project", "FILE", cli_parse_path, &pack.project, "pack every sheet that this file lists"},
        {"check", NULL, NULL, &pack.check, "write nothing; exit 1 if the sheet on disk is stale"},
        CLI_WATCH_OPTION(&pack.watches),
        {"format", "NAME", parse_format, &sheet->format, cli_list(&formats, format_name, ", ", " or ")},
        {"template", "FILE", cli_parse_path, &sheet->template_file, "write the description by this text template"},
        {"name", "TEMPLATE", cli_parse_text, &sheet->name_template, "frames' names, such as {path} or {tag}_{frame}"},
        {"no-animations", NULL, NULL, &sheet->no_animations, "numbered stills make no animation"},
        {"filter", "MIN[,MAG]", cli_parse_text, &sheet->filter, "libGDX's filter, such as Nearest (Linear)"},
        {"wrap", "none|x|y|xy", cli_parse_text, &sheet->wrap, "libGDX's repeat (none)"},
        {"padding", "N", parse_pixels, &sheet->padding, "pixels between sprites (2)"},
        {"extrude", "N", parse_pixels, &sheet->extrude, "repeat each sprite's edge outwards (0)"},
        {"rotate", NULL, NULL, &sheet->rotate, "turn sprites where that saves room"},
        {"no-trim", NULL, NULL, &set->no_trim, "keep transparent margins"},
        {"grid", "COLUMNS", cli_parse_count, &sheet->grid_columns, "equal cells in order of name"},
        {"max-size", "N", cli_parse_count, &sheet->max_size, "the longest side of a page (4096)"},
        {"power-of-two", NULL, NULL, &sheet->power_of_two, "make each side a power of two"},
        {"multiple-of", "N", cli_parse_count, &sheet->multiple_of, "make each side a multiple of N"},
        {"quality", "1..100", cli_parse_quality, &sheet->quality, "of WebP pages (100, lossless)"},
        {"colors", "2..256", cli_parse_count, &sheet->colors, "give PNG pages a palette"},
        {"premultiply", NULL, NULL, &sheet->premultiply, "multiply colours by alpha"},
        {"companion", "SUFFIX", cli_parse_repeated, &set->companions, "put maps such as hero_n.png on pages of their own; repeatable"},
        {"scale", "S,...", parse_scales, &set->scales, "a sheet for each scale, such as SHEET@2x.png"},
        {"fps", "N", parse_rate, sheet, "the frame rate of animations (their own, or 24)"},
        {"pivot", "X,Y", parse_pivot, sheet, "every frame's origin, in fractions of its size"},
        {"also", "FORMAT,...", cli_parse_text, &set->recipe.also, "in folders, also take aseprite, tiled, ldtk, svg or gif files"},
        {"exclude", "GLOB", cli_parse_repeated, &set->excludes, "leave these files out; repeatable"},
        {"cell", "WxH", cli_parse_size, set->cell, "cut each image into frames of this size"},
        {"cell-spacing", "N", parse_pixels, &set->cells.cell_spacing, "pixels between those cells (0)"},
        {"cell-margin", "N", parse_pixels, &set->cells.cell_margin, "pixels around them all (0)"},
        {"split-layers", NULL, NULL, &sheet->split_layers, "give each Aseprite layer its own frames"},
        {"layer", "GLOB", cli_parse_repeated, &set->layers, "take only this Aseprite layer; repeatable"},
        {"ignore-layer", "GLOB", cli_parse_repeated, &set->ignored_layers, "leave this layer out; repeatable"},
        {"tag", "GLOB", cli_parse_repeated, &set->tags, "take only this Aseprite tag; repeatable"},
        {"ignore-tag", "GLOB", cli_parse_repeated, &set->ignored_tags, "leave this tag out; repeatable"},
        {"slices-only", NULL, NULL, &sheet->slices_only, "take an Aseprite file's slices, and not its canvas"},
        {"node", "PATH", cli_parse_text, &set->recipe.node, "draw only this subtree of a scene"},
        CLI_SCENE_OPTIONS(&pack.scene),
        {0},
    };
    /* clang-format on */
    cli_words_t operands;

    let_animation_repeat(options, &set->animations);
    uint64_t given = cli_parse(verb, argc, argv, options, &operands);
    int code = pack.project ? pack_project(verb, &pack, options, given, operands)
                            : pack_operands(verb, &pack, operands);
    finish(&pack);
    return code;
}

const cli_verb_t cli_pack = {
    .name = "pack",
    .summary = "Pack images, folders, scenes and sheets into a sprite sheet",
    .usage = "INPUT... -o SHEET.png | --project FILE",
    .examples =
        "  celtree pack art -o out/sheet.png                 a folder, for PixiJS\n"
        "  celtree pack art -o out/sheet.png --format libgdx --name {path}\n"
        "  celtree pack hero.json -o out/hero.png --fps 12 --scale 1,2 --format phaser\n"
        "  celtree pack hero.aseprite -o out/hero.png        its frames, tags and slices\n"
        "  celtree pack --project sheets.json --watch        every sheet, as the art changes\n"
        "  celtree pack art -o out/sheet.png --check         in CI: is it up to date?\n",
    .run = run,
    .takes_patterns = true,
};
