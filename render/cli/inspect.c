#include "scene-input.h"
#include "verbs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct probe {
    bool given;
    double at[2];
} probe_t;

typedef struct listing {
    bool json;
    probe_t probe;
    cel_matrix_t view;
    cel_measurer_t measurer;
    const cel_node_t *picked;
    const cel_node_t *hidden_by; /* the inactive node whose subtree is being listed */
    size_t count;
    cel_error_t error;
} listing_t;

static const char *
parse_probe(const char *text, void *target)
{
    probe_t *probe = target;

    probe->given = cli_scan_numbers(text, ",", probe->at, 2);
    return probe->given ? NULL : "X,Y in frame pixels";
}

static void
print_numbers(const double *numbers, int count, int digits)
{
    for (int i = 0; i < count; i++) {
        fputs(i ? ", " : "[", stdout);
        /* cos(pi / 2) would show as 6e-17. */
        if (isfinite(numbers[i]))
            printf("%.*g", digits, digits < 15 && fabs(numbers[i]) < 1e-12 ? 0 : numbers[i] + 0);
        else
            fputs("null", stdout);
    }
    fputs("]", stdout);
}

static void
print_bounds(cel_box_t box, int digits)
{
    if (cel_box_is_empty(box))
        fputs("null", stdout);
    else
        print_numbers((double[]){box.left, box.top, box.right - box.left, box.bottom - box.top}, 4,
                      digits);
}

/* A tilemap's packed cells mean nothing to a reader, and may fill many screens. */
static void
print_abridged(const char *properties)
{
    const char *packed = strstr(properties, "\"cells\": \"");
    const char *value = packed ? packed + strlen("\"cells\": \"") : NULL;
    size_t length = value ? strcspn(value, "\"") : 0, shown = 40;

    if (length > 2 * shown)
        printf("%.*s...%s\n", (int)(value + shown - properties), properties, value + length);
    else
        puts(properties);
}

static void
print_node(const listing_t *listing, cel_node_t *node, const char *path, cel_box_t bounds)
{
    cel_matrix_t world = cel_node_world_matrix(node);
    char *properties = cli_need(cel_node_describe(node));
    const char *type = cel_kind_name(cel_node_kind(node));

    if (listing->json) {
        fputs(listing->count ? ",\n  {\"path\": " : "\n  {\"path\": ", stdout);
        cli_print_json_string(path);
        printf(", \"type\": \"%s\", \"world\": ", type);
        print_numbers((double[]){world.a, world.b, world.c, world.d, world.tx, world.ty}, 6, 15);
        fputs(", \"bounds\": ", stdout);
        print_bounds(bounds, 10);
        printf(", \"properties\": %s}", properties);
    } else {
        printf("%-28s %-7s at ", *path ? path : "(root)", type);
        print_numbers((double[]){world.tx, world.ty}, 2, 6);
        fputs("  bounds ", stdout);
        print_bounds(bounds, 6);
        fputs("  ", stdout);
        print_abridged(properties);
    }
    free(properties);
}

static bool
is_hidden(listing_t *listing, cel_node_t *node)
{
    const cel_node_t *above = listing->hidden_by ? node : NULL;

    while (above && above != listing->hidden_by)
        above = cel_node_parent(above);
    listing->hidden_by = above || cel_node_get(node, "active").as.flag ? above : node;
    return listing->hidden_by != NULL;
}

static cel_status_t
list_node(void *data, cel_node_t *node, const char *path)
{
    listing_t *listing = data;
    cel_box_t bounds = {0, 0, -1, -1};

    if (listing->probe.given && node != listing->picked)
        return CEL_OK;
    if (!is_hidden(listing, node)) {
        cel_status_t status = cel_node_bounds(node, cel_node_frame_matrix(node, listing->view),
                                              &listing->measurer, &bounds, &listing->error);
        if (status != CEL_OK)
            return status;
    }
    print_node(listing, node, path, bounds);
    listing->count++;
    return CEL_OK;
}

/* Meets every error and warning that it can before anything is printed. */
static cel_status_t
prepare(listing_t *listing, cel_renderer_t *renderer, const cli_scene_t *open)
{
    cel_matrix_t inverse;
    cel_node_t *picked = NULL;
    cel_rect_t ink;
    cel_status_t status =
        cel_render_ink(renderer, open->scene, &open->render, &ink, &listing->error);

    listing->measurer = *cel_renderer_measurer(renderer, open->scene);
    if (status == CEL_OK)
        status = cel_render_view(open->scene, &open->render, &listing->view, &listing->error);
    if (status == CEL_OK && listing->probe.given && cel_matrix_invert(listing->view, &inverse)) {
        cel_point_t point =
            cel_matrix_apply(inverse, (cel_point_t){listing->probe.at[0], listing->probe.at[1]});
        status = cel_node_pick(cel_scene_root(open->scene), point, &listing->measurer, &picked,
                               &listing->error);
    }
    listing->picked = picked;
    return status;
}

static int
list_scene(listing_t *listing, cel_renderer_t *renderer, const cli_scene_t *open,
           const json_t *warnings)
{
    if (cli_check(prepare(listing, renderer, open), &listing->error) != CLI_OK ||
        cli_scene_check(open) != CLI_OK)
        return CLI_BAD_INPUT;
    if (listing->json)
        fputs("{\"nodes\": [", stdout);
    cel_status_t status = cel_node_visit_paths(cel_scene_root(open->scene), list_node, listing);
    if (listing->json) {
        fputs("\n], \"warnings\": ", stdout);
        json_dumpf(warnings, stdout, 0);
        fputs("}\n", stdout);
    }
    return cli_check(status, &listing->error);
}

static int
run(const cli_verb_t *verb, int argc, char **argv)
{
    listing_t listing = {.error.message = "out of memory"};
    cli_scene_options_t scene = {0};
    const cli_option_t options[] = {
        {"json", NULL, NULL, &listing.json, "print JSON"},
        {"at", "X,Y", parse_probe, &listing.probe,
         "only the topmost node at this point of the frame"},
        CLI_SCALE_OPTION(&scene),
        CLI_SCENE_OPTIONS(&scene),
        {0},
    };
    cli_scene_t open = {0};
    cli_words_t files;

    cli_parse(verb, argc, argv, options, &files);
    scene.warnings = cli_need(json_array());
    cel_renderer_t *renderer = cli_need(cel_renderer_create());
    int code = files.count == 1 ? cli_scene_open(&open, &scene, files.items[0])
                                : cli_misuse(verb, "expected one scene");
    if (code == CLI_OK)
        code = list_scene(&listing, renderer, &open, scene.warnings);
    cli_scene_close(&open);
    cel_renderer_destroy(renderer);
    json_decref(scene.warnings);
    free(scene.assignments.items);
    return code;
}

const cli_verb_t cli_inspect = {
    "inspect",
    "List a scene's nodes with their places, bounds and properties",
    "SCENE [OPTION...]",
    "  celtree inspect level.json\n"
    "  celtree inspect level.json --at 120,80\n"
    "  celtree inspect level.json --json --animation run --time 0.25\n",
    run,
};
