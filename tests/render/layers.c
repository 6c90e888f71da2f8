#include "render/pixels.h"
#include "tree/renderer.h"

#define RED "{'type': 'rect', 'width': 20, 'height': 20, 'fill': 'red'"
#define BLUE "{'type': 'rect', 'x': 10, 'width': 20, 'height': 20, 'fill': 'blue'"
#define WHITE "{'type': 'rect', 'width': 100, 'height': 100, 'fill': 'white'}"

static uint32_t
pixel_of(const char *children, int x, int y)
{
    cel_scene_t *scene = test_scene(children);
    uint32_t pixel = test_scene_pixel(scene, NULL, x, y);

    cel_scene_destroy(scene);
    return pixel;
}

TEST(alpha_shows_overlaps_and_opacity_does_not)
{
    assert_pixel(pixel_of("{'alpha': 0.5, 'children': [" RED "}, " BLUE "}]}", 15, 5), 0x5500aac0);
    assert_pixel(pixel_of("{'opacity': 0.5, 'children': [" RED "}, " BLUE "}]}", 15, 5),
                 0x0000ff80);
}

TEST(a_blend_reaches_the_backdrop_unless_isolated)
{
    assert_pixel(pixel_of(RED "}, {'children': [" BLUE ", 'blend': 'lighter'}]}", 15, 5),
                 0xff00ffff);
    assert_pixel(
        pixel_of(RED "}, {'isolate': true, 'children': [" BLUE ", 'blend': 'lighter'}]}", 15, 5),
        0x0000ffff);
}

TEST(copy_clears_all_of_its_clip_even_from_out_of_sight)
{
    const char *scene = WHITE ", {'width': 50, 'height': 100, 'clip': true, 'children': [" RED
                              ", 'y': -500, 'blend': 'copy'}]}";

    assert_pixel(pixel_of(scene, 40, 90), 0x00000000);
    assert_pixel(pixel_of(scene, 60, 90), 0xffffffff);
    assert_pixel(pixel_of(WHITE "," RED ", 'blend': 'copy', 'opacity': 0.5}", 5, 5), 0xff000080);
}

TEST(a_mask_keeps_or_removes_and_inherits_no_alpha)
{
    assert_pixel(pixel_of(RED ", 'alpha': 0.5, 'mask': " BLUE "}}", 15, 5), 0xff000080);
    assert_pixel(pixel_of(RED ", 'mask': " BLUE "}}", 5, 5), 0x00000000);
    assert_pixel(pixel_of(RED ", 'maskInverted': true, 'mask': " BLUE "}}", 15, 5), 0x00000000);
    assert_pixel(pixel_of(RED ", 'maskInverted': true, 'mask': " BLUE ", 'y': 900}}", 15, 5),
                 0xff0000ff);
    assert_pixel(pixel_of(RED ", 'maskThreshold': 0.2, 'mask': " BLUE ", 'alpha': 0.3}}", 15, 5),
                 0xff0000ff);
}

TEST(content_outside_the_frame_casts_shadows_and_blurs_into_it)
{
    assert_pixel(pixel_of(RED ", 'x': -5000, 'shadow': {'color': 'lime', 'offsetX': 5050}}", 60, 5),
                 0x00ff00ff);
    /* Half a pixel inside the edge of a half plane, a Gaussian of sigma 4 leaves 45%. */
    assert_pixel(
        pixel_of("{'type': 'rect', 'x': -1e6, 'y': -500, 'width': 1e6, 'height': 1000, 'blur': 4}",
                 0, 63),
        0x00000074);
}

TEST(degenerate_and_far_out_nodes_spoil_nothing)
{
    assert_pixel(pixel_of(RED ", 'scaleX': 0}," RED ", 'scaleX': 1e-200, 'scaleY': 1e-200}," RED
                              ", 'x': 16777216}," BLUE "}",
                          15, 5),
                 0x0000ffff);
    assert_pixel(pixel_of("{'type': 'path', 'd': 'M-1e9 -1e9L1e9 1e9H-1e9Z'}", 40, 42), 0x000000ff);
    assert_pixel(pixel_of("{'type': 'path', 'd': 'M-1e9 -1e9L1e9 1e9H-1e9Z'}", 42, 40), 0x00000000);
    assert_pixel(pixel_of("{'type': 'path', 'd': 'M-1e8 50H1e8', 'stroke': 'red', 'lineWidth': 4, "
                          "'lineDash': [10]}",
                          25, 50),
                 0xff0000ff);
    assert_pixel(pixel_of("{'type': 'path', 'd': 'M-1e8 50H1e8', 'stroke': 'red', 'lineWidth': 4, "
                          "'lineDash': [10]}",
                          35, 50),
                 0x00000000);
}

TEST(the_miter_limit_is_judged_before_an_uneven_scale)
{
    const char *corner = "{'type': 'path', 'd': 'M-20 20L0 0L20 20', 'stroke': 'red', 'lineWidth': "
                         "10, 'miterLimit': 1.5, 'x': 50, 'y': 50, 'scaleY': 4}";

    assert_pixel(pixel_of(corner, 50, 30), 0xff0000ff);
}

/* The kinds of a scene's items, a letter each, and the bounds of the first. */
static const char *
items_of(const char *children, cel_rect_t *bounds)
{
    static char kinds[32];
    cel_render_options_t options = cel_render_options_defaults();
    cel_renderer_t *renderer = cel_renderer_create();
    cel_scene_t *scene = test_scene(children);
    cel_screen_t screen;

    memset(kinds, 0, sizeof kinds);
    assert_ok(cel_screen_init(&screen, scene, &options, &test_error));
    assert_ok(cel_screen_snapshot(&screen, renderer, scene, &options, &test_error));
    for (size_t i = 0; i < screen.next.items.count; i++)
        kinds[i] = "dclmg"[screen.next.items.items[i].kind];
    if (bounds)
        *bounds = screen.next.items.items[0].bounds;
    cel_screen_finish(&screen);
    cel_scene_destroy(scene);
    cel_renderer_destroy(renderer);
    return kinds;
}

TEST(a_layer_is_made_only_where_needed_and_only_as_large_as_its_ink)
{
    cel_rect_t bounds;

    ck_assert_str_eq(items_of(RED ", 'opacity': 0.5, 'blend': 'multiply'}", NULL), "d");
    ck_assert_str_eq(items_of(RED ", 'opacity': 0.5, 'stroke': 'blue'}", NULL), "ld");
    ck_assert_str_eq(items_of("{'isolate': true, 'children': [" RED "}," BLUE "}]}", NULL), "gdd");
    ck_assert_str_eq(
        items_of(RED ", 'x': 500}," RED ", 'opacity': 0}," RED ", 'active': false}", NULL), "");
    ck_assert_str_eq(items_of(RED ", 'x': 40, 'y': 40, 'blur': 2}", &bounds), "ld");
    ck_assert(bounds.x == 33 && bounds.width == 34);
}

TEST(a_frame_does_not_visit_what_is_out_of_sight)
{
    cel_scene_t *scene =
        test_scene("{'name': 'world', 'children': [" RED
                   "}, {'name': 'far', 'x': 900, 'children': [" BLUE ", 'name': 'blue'}]}]}");
    cel_renderer_t *renderer = cel_renderer_create();
    cel_image_t *first = NULL, *second = NULL;

    assert_ok(cel_render(renderer, scene, NULL, &first, &test_error));
    ck_assert_uint_eq(test_node(scene, "world/far/blue")->world_updates, 0);
    assert_ok(cel_node_set_position(test_node(scene, "world/far/blue"), -850, 0));
    assert_ok(cel_render(renderer, scene, NULL, &second, &test_error));
    assert_pixel(test_pixel(second, 60, 5), 0x0000ffff);
    cel_image_destroy(first);
    cel_image_destroy(second);
    cel_renderer_destroy(renderer);
    cel_scene_destroy(scene);
}

static cel_node_t *
add_square(cel_node_t *parent, cel_node_t *before)
{
    cel_node_t *node = cel_node_create(CEL_KIND_RECT, NULL);

    assert_ok(cel_node_insert(parent, node, before));
    assert_ok(cel_node_set_size(node, 30, 30));
    assert_ok(cel_node_set_position(node, test_random_between(-400, 400),
                                    test_random_between(-400, 400)));
    assert_ok(cel_node_set(node, "fill",
                           cel_color((cel_color_t){(uint8_t)test_random_below(256), 0, 0, 255}),
                           &test_error));
    return node;
}

static void
edit_crowd(cel_node_t *crowd, cel_node_t **node)
{
    uint32_t choice = test_random_below(12);

    if (choice == 0) {
        cel_node_t *old = *node;
        *node = add_square(crowd, old);
        cel_node_destroy(old);
    }
    if (choice == 1)
        assert_ok(cel_node_set(*node, "zIndex", cel_number(test_random_below(3)), &test_error));
    if (choice == 2)
        assert_ok(cel_node_set_rotation(crowd, test_random_between(0, 7)));
    assert_ok(
        cel_node_set_position(*node, test_random_between(-90, 90), test_random_between(-90, 90)));
}

TEST(a_crowd_after_random_edits_draws_as_a_fresh_copy_does)
{
    cel_scene_t *scene = test_scene("{'name': 'crowd', 'x': 50, 'y': 50}"), *copy = NULL;
    cel_renderer_t *renderer = cel_renderer_create();
    cel_node_t *crowd = test_node(scene, "crowd"), *nodes[600];

    for (size_t i = 0; i < CEL_COUNT(nodes); i++)
        nodes[i] = add_square(crowd, NULL);
    for (int step = 0; step < 60; step++) {
        cel_image_t *edited = NULL;
        cel_bytes_t json = {0};
        edit_crowd(crowd, &nodes[test_random_below(CEL_COUNT(nodes))]);
        assert_ok(cel_render(renderer, scene, NULL, &edited, &test_error));
        assert_ok(cel_scene_to_json(scene, "", &json, &test_error));
        assert_ok(test_parse(json.data, &copy));
        cel_image_t *fresh = test_render(copy, NULL);
        ck_assert(memcmp(cel_image_pixels(edited), cel_image_pixels(fresh), 4 * 100 * 100) == 0);
        cel_image_destroy(edited);
        cel_image_destroy(fresh);
        cel_scene_destroy(copy);
        free(json.data);
    }
    ck_assert_ptr_nonnull(crowd->extras->child_index);
    cel_renderer_destroy(renderer);
    cel_scene_destroy(scene);
}

static int
alpha_at(cel_scene_t *scene, const cel_render_options_t *options, int x)
{
    return (int)(test_scene_pixel(scene, options, x, 5) & 255);
}

/* Checks that the box, at x = 60, moves by small steps from the alpha that it had. */
static void
assert_eases(cel_scene_t *scene, cel_fader_t *fader, int from, int to)
{
    cel_render_options_t options = cel_render_options_defaults();

    options.fader = fader;
    for (int step = 0; step < 12; step++) {
        int alpha = alpha_at(scene, &options, 60);
        ck_assert_int_le(abs(alpha - from), step ? 27 : 1);
        ck_assert_int_le(abs(alpha_at(scene, &options, 5) - 51), 1);
        assert_ok(cel_fader_update(fader, cel_scene_root(scene), (cel_point_t){5, 5}, 0.1, NULL,
                                   &test_error));
        from = alpha;
    }
    ck_assert_int_le(abs(from - to), 1);
}

TEST(opacity_never_jumps_when_a_part_is_attached_or_dropped)
{
    cel_scene_t *scene =
        test_scene(RED ", 'name': 'girl', 'fade': {'near': 100, 'far': 200, 'min': 0.2}}, " RED
                       ", 'name': 'box', 'x': 50}");
    cel_fader_t *near = cel_fader_create(1), *far = cel_fader_create(1);
    cel_node_t *root = cel_scene_root(scene), *girl = test_node(scene, "girl"),
               *box = test_node(scene, "box");
    double factor = 0;

    assert_ok(cel_fader_update(near, root, (cel_point_t){5, 5}, 0, NULL, &test_error));
    assert_ok(cel_fader_update(far, root, (cel_point_t){5, 900}, 0, NULL, &test_error));
    assert_ok(cel_node_attach(girl, box));
    assert_eases(scene, near, 255, 51);
    assert_ok(cel_node_attach(root, box));
    assert_eases(scene, near, 51, 255);
    ck_assert(cel_fader_factor(far, girl, &factor) && factor == 1);
    cel_fader_destroy(near);
    cel_fader_destroy(far);
    cel_scene_destroy(scene);
}

TEST(an_easing_part_keeps_its_assemblys_clip_and_a_new_node_no_old_fade)
{
    cel_scene_t *scene =
        test_scene(RED ", 'name': 'girl', 'clip': true, 'fade': {'near': 100, 'far': 200}}, " BLUE
                       ", 'name': 'box'}");
    cel_render_options_t options = cel_render_options_defaults();
    cel_fader_t *fader = cel_fader_create(1);
    double factor;

    options.fader = fader;
    assert_ok(
        cel_fader_update(fader, cel_scene_root(scene), (cel_point_t){5, 5}, 0, NULL, &test_error));
    assert_ok(cel_node_attach(test_node(scene, "girl"), test_node(scene, "box")));
    ck_assert(alpha_at(scene, &options, 5) == 0 && alpha_at(scene, &options, 15) == 255 &&
              alpha_at(scene, &options, 25) == 0);
    /* The allocator is likely to hand out the same address again. */
    cel_node_destroy(test_node(scene, "girl"));
    ck_assert(!cel_fader_factor(fader, test_add(cel_scene_root(scene), NULL), &factor));
    cel_fader_destroy(fader);
    cel_scene_destroy(scene);
}

TEST(a_negative_side_mirrors_the_corner_radii)
{
    const char *rect =
        "{'type': 'rect', 'x': 50, 'width': -50, 'height': 50, 'radius': [20, 0, 0, 0]}";

    assert_pixel(pixel_of(rect, 48, 1), 0x00000000);
    assert_pixel(pixel_of(rect, 1, 1), 0x000000ff);
}

TEST(a_chain_a_million_deep_is_drawn)
{
    cel_scene_t *scene = test_scene(RED ", 'name': 'leaf'}");
    cel_node_t *top = test_node(scene, "leaf");

    for (int i = 0; i < 1000000; i++) {
        cel_node_t *parent = cel_node_create(CEL_KIND_GROUP, NULL);
        if (cel_node_append(parent, top) != CEL_OK)
            ck_abort();
        top = parent;
    }
    assert_ok(cel_node_append(cel_scene_root(scene), top));
    assert_pixel(test_scene_pixel(scene, NULL, 5, 5), 0xff0000ff);
    cel_scene_destroy(scene);
}
