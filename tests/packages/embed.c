/* Paints through the Cairo that is inside a package's library, and exits 0 if the pixels are right.
 */
#include <celtree/render.h>

int
main(void)
{
    static const char text[] = "{\"width\": 2, \"height\": 1, \"root\": {\"type\": \"rect\", "
                               "\"width\": 1, \"height\": 1, \"fill\": \"#123456\"}}";
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 2, 1);
    cairo_t *cr = cairo_create(surface);
    cel_renderer_t *renderer = cel_renderer_create();
    cel_scene_t *scene = NULL;
    uint32_t pixels[2];
    bool failed;

    cairo_set_source_rgb(cr, 1, 0, 0);
    cairo_paint(cr);
    failed = cel_scene_parse(text, strlen(text), "scene", NULL, &scene, NULL) ||
             cel_render_to_cairo(renderer, scene, NULL, cr, NULL);
    cairo_surface_flush(surface);
    memcpy(pixels, cairo_image_surface_get_data(surface), sizeof pixels);
    cel_scene_destroy(scene);
    cel_renderer_destroy(renderer);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return failed || pixels[0] != 0xff123456 || pixels[1] != 0xffff0000;
}
