/* CELTREE_UPDATE=1 records these again; "make check-browser" holds their scenes to Chromium. */
#include <celtree/check.h>

#include "render/pixels.h"

static void
check_golden(const char *file, const char *golden, bool cairo_only)
{
    cel_render_options_t options = cel_render_options_defaults();
    cel_diff_options_t loose = cel_diff_options_defaults();
    cel_scene_t *scene = NULL;

    /* Between Cairo 1.16 and 1.18, edges move by up to 17 levels. */
    loose.tolerance = cairo_only ? 40 : 20;
    loose.max_pixels = 20;
    options.cairo_only = cairo_only;
    assert_ok(cel_scene_load(test_source_path(file), NULL, &scene, &test_error));
    cel_image_t *image = test_render(scene, &options);
    if (!cairo_only || !getenv("CELTREE_UPDATE"))
        cel_assert_golden_with(image, test_source_path(golden), &loose);
    cel_image_destroy(image);
    cel_scene_destroy(scene);
}

static void
check_both_routes(const char *file, const char *golden)
{
    check_golden(file, golden, false);
    check_golden(file, golden, true);
}

TEST(block_dash_looks_as_in_the_readme)
{
    check_both_routes("samples/block-dash/block-dash.json", "docs/images/block-dash.png");
}

TEST(every_paint_and_layer_looks_as_in_the_gallery)
{
    check_both_routes("samples/paints.json", "docs/images/paints.png");
}
