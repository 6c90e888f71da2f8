/*
 * Builds a scene and writes hello.png.
 *
 *     cc hello.c $(pkg-config --cflags --libs celtree-render) && ./a.out
 */
#include <celtree/render.h>

#include <stdio.h>

static cel_node_t *
add_body(cel_node_t *parent, cel_kind_t kind, double distance, double size, cel_color_t color)
{
    cel_node_t *body = cel_node_add(parent, kind, NULL);

    cel_node_set_position(body, distance, 0);
    cel_node_set_size(body, size, size);
    cel_node_set_anchor(body, 0.5, 0.5);
    cel_node_set_fill(body, color);
    return body;
}

int
main(void)
{
    cel_scene_t *scene = NULL;
    cel_error_t error;
    cel_status_t status = cel_scene_create(NULL, 320, 180, &scene, &error);

    if (status == CEL_OK) {
        /* Each body carries the next, so turning the sun swings them all. */
        cel_node_t *sun =
            add_body(cel_scene_root(scene), CEL_KIND_ELLIPSE, 0, 70, cel_rgb(255, 215, 0));
        cel_node_t *planet = add_body(sun, CEL_KIND_RECT, 100, 30, cel_rgb(30, 144, 255));
        add_body(planet, CEL_KIND_ELLIPSE, 34, 12, cel_rgb(192, 192, 192));
        cel_node_set_position(sun, 110, 110);
        cel_node_set_rotation(sun, -0.436);
        cel_scene_set_background(scene, cel_rgb(27, 32, 51));
        status = cel_scene_render(scene, "hello.png", &error);
    }
    puts(status == CEL_OK ? "Wrote hello.png" : error.message);
    cel_scene_destroy(scene);
    return status != CEL_OK;
}
