/*
 * Builds a scene and writes hello.png.
 *
 *     cc hello.c $(pkg-config --cflags --libs celtree-render) && ./a.out
 */
#include <celtree/render.h>

#include <stdio.h>
#include <stdlib.h>

static cel_error_t error = {CEL_ERROR_MEMORY, "out of memory"};

static void
check(cel_status_t status)
{
    if (status == CEL_OK)
        return;
    fprintf(stderr, "hello: %s\n", error.message);
    exit(EXIT_FAILURE);
}

static cel_node_t *
add_shape(cel_node_t *parent, cel_kind_t kind, double x, double size, const char *fill)
{
    cel_node_t *node = cel_node_create(kind, NULL);

    check(node ? cel_node_append(parent, node) : CEL_ERROR_MEMORY);
    check(cel_node_set_position(node, x, 0));
    check(cel_node_set_size(node, size, size));
    check(cel_node_set_anchor(node, 0.5, 0.5));
    check(cel_node_set(node, "fill", cel_text(fill), &error));
    return node;
}

int
main(void)
{
    cel_renderer_t *renderer = cel_renderer_create();
    cel_scene_t *scene = NULL;
    cel_image_t *image = NULL;

    check(renderer ? cel_scene_create(NULL, 320, 180, &scene, &error) : CEL_ERROR_MEMORY);
    cel_scene_set_background(scene, (cel_color_t){27, 32, 51, 255});

    /* Each body carries the next, so turning the sun swings them all. */
    cel_node_t *sun = add_shape(cel_scene_root(scene), CEL_KIND_ELLIPSE, 0, 70, "gold");
    cel_node_t *planet = add_shape(sun, CEL_KIND_RECT, 100, 30, "dodgerblue");
    add_shape(planet, CEL_KIND_ELLIPSE, 34, 12, "silver");
    check(cel_node_set_position(sun, 110, 110));
    check(cel_node_set(sun, "rotation", cel_text("-25deg"), &error));

    check(cel_render(renderer, scene, NULL, &image, &error));
    check(cel_image_save(image, "hello.png", NULL, &error));
    puts("Wrote hello.png");

    cel_image_destroy(image);
    cel_scene_destroy(scene);
    cel_renderer_destroy(renderer);
    return EXIT_SUCCESS;
}
