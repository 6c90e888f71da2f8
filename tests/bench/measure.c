/*
 * The timings that only a C program can take. Each prints milliseconds, the best of several runs.
 *
 *     measure draw SCENE JOBS     one frame, without reading or encoding
 *     measure matrices            reading after moving 1% of 100,000 leaves; after moving the root
 *     measure hidden COUNT FANOUT a frame of one mover, with COUNT nodes mostly out of sight
 */
#include <celtree/render.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    RUNS = 9
};

static cel_error_t error = {CEL_ERROR_MEMORY, "out of memory"};

static void
check(cel_status_t status)
{
    if (status == CEL_OK)
        return;
    fprintf(stderr, "measure: %s\n", error.message);
    exit(EXIT_FAILURE);
}

static double
now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static cel_node_t *
add_node(cel_node_t *parent, cel_kind_t kind, double x, double y)
{
    cel_node_t *node = cel_node_create(kind, NULL);

    check(node ? cel_node_append(parent, node) : CEL_ERROR_MEMORY);
    check(cel_node_set_position(node, x, y));
    return node;
}

/* The first run, which reads the assets, is never the best. */
static double
time_frames(cel_scene_t *scene, cel_node_t *mover, int jobs)
{
    cel_renderer_t *renderer = cel_renderer_create();
    cel_render_options_t options = cel_render_options_defaults();
    double best = INFINITY;

    options.jobs = jobs;
    for (int run = 0; run < RUNS; run++) {
        cel_image_t *image = NULL;
        double start = now();
        if (mover)
            check(cel_node_set_position(mover, run, run));
        check(renderer ? cel_render(renderer, scene, &options, &image, &error) : CEL_ERROR_MEMORY);
        best = fmin(best, now() - start);
        cel_image_destroy(image);
    }
    cel_renderer_destroy(renderer);
    return best;
}

static double
time_reads(cel_node_t **leaves, size_t count, size_t step)
{
    double start = now();

    for (size_t i = 0; i < count; i += step)
        cel_node_world_matrix(leaves[i]);
    return now() - start;
}

static void
measure_matrices(cel_node_t *root)
{
    enum {
        GROUPS = 1000,
        LEAVES = 100000,
        STEP = 100
    };
    static cel_node_t *leaves[LEAVES];
    double few = INFINITY, all = INFINITY;
    cel_node_t *group = NULL;

    for (size_t i = 0; i < LEAVES; i++) {
        if (i % (LEAVES / GROUPS) == 0)
            group = add_node(root, CEL_KIND_GROUP, (double)i, 0);
        leaves[i] = add_node(group, CEL_KIND_GROUP, 0, (double)i);
    }
    for (int run = 1; run <= RUNS; run++) {
        check(cel_node_set_position(root, run, 0));
        all = fmin(all, time_reads(leaves, LEAVES, 1));
        double start = now();
        for (size_t i = 0; i < LEAVES; i += STEP)
            check(cel_node_set_position(leaves[i], run, 0));
        time_reads(leaves, LEAVES, STEP);
        few = fmin(few, now() - start);
    }
    printf("%g %g\n", few, all);
}

/* Rows of tiles, a thousand to a row. `fanout` of them share a parent. */
static double
measure_hidden(cel_scene_t *scene, long count, long fanout)
{
    cel_node_t *group = NULL, *first = NULL;

    for (long i = 0; i < count; i++) {
        if (!group || i % fanout == 0)
            group = add_node(cel_scene_root(scene), CEL_KIND_GROUP, 0, 0);
        cel_node_t *tile =
            add_node(group, CEL_KIND_RECT, 20 * (double)(i % 1000), 20 * floor((double)i / 1000));
        check(cel_node_set_size(tile, 18, 18));
        first = first ? first : tile;
    }
    return time_frames(scene, first, 1);
}

int
main(int argc, char **argv)
{
    bool draws = argc == 4 && strcmp(argv[1], "draw") == 0;
    cel_scene_t *scene = NULL;

    check(draws ? cel_scene_load(argv[2], NULL, &scene, &error)
                : cel_scene_create(NULL, 640, 360, &scene, &error));
    if (draws)
        printf("%g\n", time_frames(scene, NULL, (int)strtol(argv[3], NULL, 10)));
    else if (argc == 4)
        printf("%g\n", measure_hidden(scene, strtol(argv[2], NULL, 10), strtol(argv[3], NULL, 10)));
    else
        measure_matrices(cel_scene_root(scene));
    cel_scene_destroy(scene);
    return EXIT_SUCCESS;
}
