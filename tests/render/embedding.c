#include "render/pixels.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define WHERE_CAIRO_LEAKS(statement)                                                               \
    do {                                                                                           \
        __lsan_disable();                                                                          \
        statement;                                                                                 \
        __lsan_enable();                                                                           \
    } while (0)
#else
#define WHERE_CAIRO_LEAKS(statement) statement
#endif

static cairo_t *
image_context(void)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 200, 200);
    cairo_t *cr = cairo_create(surface);

    cairo_surface_destroy(surface);
    return cr;
}

static uint32_t
argb_at(cairo_t *cr, int x, int y)
{
    uint32_t pixel;

    cairo_surface_flush(cairo_get_target(cr));
    memcpy(&pixel, cairo_image_surface_get_data(cairo_get_target(cr)) + 4 * (y * 200 + x),
           sizeof pixel);
    return pixel;
}

static void
log_node(cairo_t *cr, cel_node_t *node, void *log)
{
    char *end = strchr(log, '\0');
    cairo_matrix_t matrix;

    cairo_get_matrix(cr, &matrix);
    snprintf(end, 32, "%s@%g,%g ", cel_node_name(node), matrix.x0, cairo_get_line_width(cr));
    cairo_set_line_width(cr, 9);
    cairo_scale(cr, 5, 5);
}

TEST(draw_tree_calls_back_in_order_with_each_matrix_and_a_fresh_state)
{
    cel_scene_t *scene =
        test_scene("{'name': 'a', 'x': 1, 'zIndex': 1, 'children': [{'name': 'b', 'x': 2}]}, "
                   "{'name': 'c'}, {'active': false, 'children': [{}]}, {'scaleX': 0}");
    cairo_t *cr = image_context();
    char log[256] = "";

    cairo_scale(cr, 10, 10);
    cel_draw_tree(cr, cel_scene_root(scene), log_node, log);
    ck_assert_str_eq(log, "@0,2 c@0,2 a@10,2 b@30,2 ");
    cairo_destroy(cr);
    cel_scene_destroy(scene);
}

TEST(a_callers_context_lends_its_matrix_and_clip_and_keeps_its_state)
{
    cel_scene_t *scene = test_scene("{'type': 'rect', 'width': 10, 'height': 500, 'fill': 'red', "
                                    "'shadow': {'color': 'blue', 'offsetX': 20}}");
    cel_renderer_t *renderer = cel_renderer_create();
    cairo_t *cr = image_context();
    cairo_matrix_t matrix;
    double x, y;

    cairo_rectangle(cr, 0, 0, 200, 150);
    cairo_clip(cr);
    cairo_translate(cr, 50, 0);
    cairo_scale(cr, 2, 2);
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    cairo_move_to(cr, 3, 4);
    assert_ok(cel_render_to_cairo(renderer, scene, NULL, cr, &test_error));
    assert_pixel(argb_at(cr, 68, 100), 0xffff0000);
    assert_pixel(argb_at(cr, 108, 100), 0xff0000ff);
    assert_pixel(argb_at(cr, 68, 160), 0x00000000);
    cairo_get_matrix(cr, &matrix);
    cairo_get_current_point(cr, &x, &y);
    ck_assert(matrix.xx == 2 && x == 3 && y == 4 && cairo_get_operator(cr) == CAIRO_OPERATOR_CLEAR);
    cairo_destroy(cr);
    cel_renderer_destroy(renderer);
    cel_scene_destroy(scene);
}

TEST(a_blend_spares_what_the_caller_drew_and_hidpi_pixels_are_true_pixels)
{
    cel_scene_t *scene =
        test_scene("{'type': 'sprite', 'image': 'dot', 'x': 10.5, 'width': 40}, {'type': 'rect', "
                   "'x': 30, 'width': 9, 'height': 9, 'blend': 'destination-out'}");
    cel_renderer_t *renderer = cel_renderer_create();
    cairo_t *cr = image_context();
    cel_image_t *dot = NULL;
    double x, y;

    assert_ok(cel_image_create(NULL, 1, 1, (uint8_t[]){255, 0, 0, 255}, &dot, &test_error));
    assert_ok(cel_renderer_add_image(renderer, "dot", dot, &test_error));
    cairo_paint(cr);
    cairo_surface_set_device_scale(cairo_get_target(cr), 2, 2);
    assert_ok(cel_render_to_cairo(renderer, scene, NULL, cr, &test_error));
    assert_pixel(argb_at(cr, 20, 5), 0xff000000);
    assert_pixel(argb_at(cr, 21, 5), 0xffff0000);
    assert_pixel(argb_at(cr, 65, 5), 0xff000000);
    cairo_surface_get_device_scale(cairo_get_target(cr), &x, &y);
    ck_assert(x == 2 && y == 2);
    cairo_destroy(cr);
    cel_image_destroy(dot);
    cel_renderer_destroy(renderer);
    cel_scene_destroy(scene);
}

static cairo_status_t
write_to(void *stream, const unsigned char *data, unsigned size)
{
    return fwrite(data, 1, size, stream) == size ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

/* How often `word` is in the document that `create` makes of `scene`. */
static int
count_in_document(cel_scene_t *scene,
                  cairo_surface_t *(*create)(cairo_write_func_t, void *, double, double),
                  const char *word)
{
    char *text = NULL;
    size_t size = 0;
    int count = 0;
    FILE *stream = open_memstream(&text, &size);
    cairo_surface_t *surface = create(write_to, stream, 640, 360);
    cairo_t *cr = cairo_create(surface);
    cel_renderer_t *renderer = cel_renderer_create();

    assert_ok(cel_render_to_cairo(renderer, scene, NULL, cr, &test_error));
    cel_renderer_destroy(renderer);
    cairo_destroy(cr);
    cairo_surface_finish(surface);
    ck_assert_int_eq(cairo_surface_status(surface), CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(surface);
    fclose(stream);
    for (const char *at = text; (at = memmem(at, size - (size_t)(at - text), word, strlen(word)));
         at++)
        count++;
    free(text);
    return count;
}

TEST(shapes_and_text_stay_vectors_in_pdf_and_svg)
{
    cel_scene_t *scene = test_scene("{'opacity': 0.5, 'children': [{'type': 'ellipse', 'width': "
                                    "50, 'height': 30}, {'type': 'text', 'text': 'Hi', 'y': 50}]}"),
                *game = NULL;

    ck_assert_int_eq(
        count_in_document(scene, cairo_pdf_surface_create_for_stream, "/Subtype /Image"), 0);
    /* Cairo 1.16 leaks a copy of any group that is painted on an SVG. */
    WHERE_CAIRO_LEAKS(ck_assert_int_eq(
        count_in_document(scene, cairo_svg_surface_create_for_stream, "<image"), 0));
    WHERE_CAIRO_LEAKS(ck_assert_int_ge(
        count_in_document(scene, cairo_svg_surface_create_for_stream, "<path"), 2));
    assert_ok(cel_scene_load(test_source_path("samples/block-dash/block-dash.json"), NULL, &game,
                             &test_error));
    ck_assert_int_gt(
        count_in_document(game, cairo_pdf_surface_create_for_stream, "/Subtype /Image"), 5);
    cel_scene_destroy(scene);
    cel_scene_destroy(game);
}

static void
paint_green(cairo_t *cr, cel_node_t *node, void *calls)
{
    (void)node;
    ++*(int *)calls;
    cairo_set_source_rgb(cr, 0, 1, 0);
    cairo_paint(cr);
}

TEST(a_callback_without_a_size_is_cropped_within_the_frame)
{
    cel_scene_t *scene = test_scene("");
    cel_render_options_t options = cel_render_options_defaults();
    int calls = 0;

    options.node = cel_node_create(CEL_KIND_CALLBACK, NULL);
    assert_ok(cel_node_append(cel_scene_root(scene), options.node));
    assert_ok(cel_node_set_draw(options.node, paint_green, &calls));
    cel_image_t *image = test_render(scene, &options);
    ck_assert_int_eq(cel_image_width(image), 100);
    assert_pixel(test_pixel(image, 99, 99), 0x00ff00ff);
    cel_image_destroy(image);
    cel_scene_destroy(scene);
}

TEST(a_callback_node_draws_once_inside_its_box_and_its_layer)
{
    cel_scene_t *scene = test_scene("{'name': 'holder', 'x': 10, 'alpha': 0.5}");
    cel_node_t *node = cel_node_create(CEL_KIND_CALLBACK, NULL);
    cel_bytes_t json;
    int calls = 0;

    assert_ok(cel_node_append(test_node(scene, "holder"), node));
    assert_ok(cel_node_set_size(node, 20, 100));
    assert_ok(cel_node_set_draw(node, paint_green, &calls));
    cel_image_t *image = test_render(scene, NULL);
    ck_assert_int_eq(calls, 1);
    assert_pixel(test_pixel(image, 29, 90), 0x00ff0080);
    assert_pixel(test_pixel(image, 30, 90), 0x00000000);
    assert_fails(cel_scene_to_json(scene, "", &json, &test_error), CEL_ERROR_ARGUMENT, "callback");
    cel_image_destroy(image);
    cel_scene_destroy(scene);
}

static uint32_t
render_with_dot(cel_renderer_t *renderer, cel_scene_t *scene, const uint8_t rgba[4])
{
    cel_image_t *dot = NULL, *frame = NULL, *decoded = NULL;
    cel_bytes_t png = {0};

    assert_ok(cel_image_create(NULL, 1, 1, rgba, &dot, &test_error));
    assert_ok(cel_renderer_add_image(renderer, "dot", dot, &test_error));
    cel_image_destroy(dot);
    assert_ok(cel_render(renderer, scene, NULL, &frame, &test_error));
    assert_ok(cel_image_encode(frame, NULL, &png, &test_error));
    assert_ok(cel_image_decode(NULL, png.data, png.size, &decoded, &test_error));
    uint32_t pixel = test_pixel(decoded, 9, 9);
    free(png.data);
    cel_image_destroy(frame);
    cel_image_destroy(decoded);
    return pixel;
}

TEST(images_come_from_memory_and_go_to_memory)
{
    cel_scene_t *scene = test_scene("{'type': 'sprite', 'image': 'dot', 'width': 10}");
    cel_renderer_t *renderer = cel_renderer_create();

    assert_pixel(render_with_dot(renderer, scene, (uint8_t[]){1, 99, 3, 255}), 0x016303ff);
    assert_pixel(render_with_dot(renderer, scene, (uint8_t[]){200, 0, 0, 255}), 0xc80000ff);
    cel_renderer_destroy(renderer);
    cel_scene_destroy(scene);
}

TEST(a_renderer_decodes_each_file_once)
{
    cel_scene_t *first = test_scene("{'type': 'sprite', 'image': 'dot.png'}"),
                *second = test_scene("{'type': 'sprite', 'image': './dot.png', 'tint': 'red'}");
    cel_renderer_t *renderer = cel_renderer_create();
    cel_image_t *images[3] = {0};

    assert_ok(
        cel_image_create(NULL, 1, 1, (uint8_t[]){255, 255, 255, 255}, &images[0], &test_error));
    assert_ok(cel_image_save(images[0], "dot.png", NULL, &test_error));
    assert_ok(cel_render(renderer, first, NULL, &images[1], &test_error));
    test_write_file("dot.png", "no longer an image");
    assert_ok(cel_render(renderer, second, NULL, &images[2], &test_error));
    assert_pixel(test_pixel(images[2], 0, 0), 0xff0000ff);
    for (int i = 0; i < 3; i++)
        cel_image_destroy(images[i]);
    cel_renderer_destroy(renderer);
    cel_scene_destroy(first);
    cel_scene_destroy(second);
}

TEST(a_scene_file_can_be_included_from_code)
{
    cel_scene_t *scene = test_scene("");
    cel_node_t *node = NULL;

    test_write_file("parts/dot.json",
                    "{\"root\": {\"type\": \"rect\", \"width\": 5, \"height\": 5}}");
    assert_fails(cel_scene_include(scene, cel_scene_root(scene), "none.json", &node, &test_error),
                 CEL_ERROR_NOT_FOUND, "none.json");
    assert_ok(
        cel_scene_include(scene, cel_scene_root(scene), "parts/dot.json", &node, &test_error));
    assert_ok(cel_node_set_position(node, 50, 50));
    assert_pixel(test_scene_pixel(scene, NULL, 52, 52), 0x000000ff);
    cel_scene_destroy(scene);
}
