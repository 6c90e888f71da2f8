#include <celtree/render.h>

#include "image/image.h"
#include "support/support.h"

#include <stdio.h>

enum {
    SPRITE_COUNT = 8
};

static int
below(int limit)
{
    return (int)test_random_below((uint32_t)limit);
}

/* Noise inside transparent margins, which hide colours of their own. */
static cel_image_t *
random_sprite(void)
{
    int width = 1 + below(20), height = 1 + below(20), left = below(4), top = below(4),
        right = width - below(4), bottom = height - below(4);
    cel_image_t *image;

    assert_ok(cel_image_create(NULL, width, height, NULL, &image, &test_error));
    for (int i = 0; i < width * height; i++) {
        int x = i % width, y = i / width;
        uint8_t *pixel = cel_image_at(image, x, y);
        for (int channel = 0; channel < 4; channel++)
            pixel[channel] = (uint8_t)below(256);
        if (x < left || x >= right || y < top || y >= bottom || below(4) == 0)
            pixel[3] = 0;
    }
    return image;
}

static bool
look_alike(const cel_image_t *a, const cel_image_t *b)
{
    bool alike = a->width == b->width && a->height == b->height;

    for (int i = 0; alike && i < 4 * a->width * a->height; i += 4)
        alike = (a->pixels[i + 3] == 0 && b->pixels[i + 3] == 0) ||
                memcmp(a->pixels + i, b->pixels + i, 4) == 0;
    return alike;
}

static cel_pack_options_t
random_options(cel_atlas_format_t format)
{
    cel_pack_options_t options = cel_pack_options_defaults();

    options.format = format;
    options.padding = below(4);
    options.extrude = below(3);
    options.trim = below(4) > 0;
    options.power_of_two = below(3) == 0;
    options.max_size = below(2) ? 32 + below(16) : 4096;
    options.grid_columns = below(5) > 0 ? 0 : options.max_size == 4096 ? 3 : 1;
    options.rotate = below(2) && options.grid_columns == 0 && format != CEL_ATLAS_PHASER &&
                     format != CEL_ATLAS_ASEPRITE;
    options.has_pivot = true;
    options.pivot = (cel_point_t){0.25, 1};
    return options;
}

static const char *const names[SPRITE_COUNT] = {
    "run_1.png", "run_2.png", "run_10.png", "a/b c.png", "<&\"é'>.png", "7", "run", "%s%n.png"};

static cel_sheet_t *
pack(const cel_pack_options_t *options, cel_image_t **sprites, bool backwards)
{
    cel_packer_t *packer;
    cel_sheet_t *sheet;

    assert_ok(cel_packer_create(options, &packer, &test_error));
    for (int i = 0; i < SPRITE_COUNT; i++) {
        int index = backwards ? SPRITE_COUNT - 1 - i : i;
        assert_ok(cel_packer_add_image(packer, names[index], sprites[index], &test_error));
    }
    assert_ok(cel_packer_pack(packer, "sheet.png", &sheet, &test_error));
    cel_packer_destroy(packer);
    return sheet;
}

/* Saves the sheet, and reads its first description back. */
static cel_atlas_t *
through_files(const cel_sheet_t *sheet, cel_atlas_format_t format)
{
    const cel_sheet_file_t *file;
    cel_atlas_t *atlas;
    char path[32];

    for (size_t i = 0; (file = cel_sheet_file(sheet, i)); i++)
        assert_ok(cel_file_write(file->name, file->data, file->size, &test_error));
    snprintf(path, sizeof path, "sheet%s", cel_atlas_format_extension(format));
    assert_ok(cel_atlas_load(NULL, path, &atlas, &test_error));
    return atlas;
}

static void
assert_restored(const cel_atlas_t *atlas, const char *name, const cel_image_t *original,
                bool has_pivot)
{
    const cel_frame_t *frame = cel_atlas_find(atlas, name, &test_error);
    cel_image_t *page, *restored;

    ck_assert_msg(frame, "%s", test_error.message);
    assert_ok(cel_image_load(NULL, frame->image, &page, &test_error));
    assert_ok(cel_frame_extract(NULL, frame, page, &restored, &test_error));
    ck_assert_msg(look_alike(restored, original), "%s differs", name);
    ck_assert(!has_pivot || (frame->pivot.x == 0.25 && frame->pivot.y == 1));
    cel_image_destroy(restored);
    cel_image_destroy(page);
}

TEST(every_readable_format_returns_every_visible_pixel)
{
    for (int round = 0; round < 70; round++) {
        cel_pack_options_t options = random_options((cel_atlas_format_t)(round % CEL_ATLAS_GODOT));
        cel_image_t *sprites[SPRITE_COUNT];
        for (int i = 0; i < SPRITE_COUNT - 1; i++)
            sprites[i] = random_sprite();
        sprites[SPRITE_COUNT - 1] = sprites[below(SPRITE_COUNT - 1)];
        cel_sheet_t *sheet = pack(&options, sprites, false);
        cel_atlas_t *atlas = through_files(sheet, options.format);
        ck_assert_uint_eq(cel_atlas_frame_count(atlas), SPRITE_COUNT);
        for (int i = 0; i < SPRITE_COUNT; i++)
            assert_restored(atlas, names[i], sprites[i], options.format != CEL_ATLAS_LIBGDX);
        for (int i = 0; i < SPRITE_COUNT - 1; i++)
            cel_image_destroy(sprites[i]);
        cel_atlas_destroy(atlas);
        cel_sheet_destroy(sheet);
    }
}

TEST(bytes_depend_on_neither_order_nor_threads)
{
    for (cel_atlas_format_t format = 0; format <= CEL_ATLAS_JSON_ARRAY; format++) {
        cel_pack_options_t options = random_options(format);
        cel_image_t *sprites[SPRITE_COUNT];
        const cel_sheet_file_t *file;
        for (int i = 0; i < SPRITE_COUNT; i++)
            sprites[i] = random_sprite();
        options.jobs = 1;
        cel_sheet_t *first = pack(&options, sprites, false);
        options.jobs = 5;
        cel_sheet_t *second = pack(&options, sprites, true);
        for (size_t i = 0; (file = cel_sheet_file(first, i)); i++) {
            ck_assert_uint_eq(file->size, cel_sheet_file(second, i)->size);
            ck_assert_mem_eq(file->data, cel_sheet_file(second, i)->data, file->size);
            assert_ok(cel_file_write(file->name, file->data, file->size, &test_error));
            ck_assert_int_eq(cel_sheet_page_number(file->name),
                             cel_sheet_page(first, i) ? (int)i : -1);
        }
        for (int i = 0; i < SPRITE_COUNT; i++)
            cel_image_destroy(sprites[i]);
        cel_sheet_destroy(first);
        cel_sheet_destroy(second);
    }
}

TEST(a_failed_call_adds_nothing)
{
    const char *const files[] = {"good.png", "missing.png"};
    cel_image_t *image = random_sprite();
    cel_packer_t *packer;
    cel_sheet_t *sheet;

    assert_ok(cel_image_save(image, files[0], NULL, &test_error));
    assert_ok(cel_packer_create(NULL, &packer, &test_error));
    assert_fails(cel_packer_add_files(packer, files, files, 2, &test_error), CEL_ERROR_NOT_FOUND,
                 "missing.png");
    assert_fails(cel_packer_add_image(packer, "a\nb", image, &test_error), CEL_ERROR_ARGUMENT,
                 "control characters");
    assert_fails(cel_packer_pack(packer, "sheet.png", &sheet, &test_error), CEL_ERROR_ARGUMENT,
                 "no sprites");
    cel_packer_destroy(packer);
    cel_image_destroy(image);
}

TEST(limits_are_named)
{
    cel_pack_options_t options = cel_pack_options_defaults();
    cel_context_t context = cel_context_defaults();
    cel_packer_t *packer;
    cel_image_t *image;

    options.context = &context;
    context.max_side = 1000;
    assert_fails(cel_packer_create(&options, &packer, &test_error), CEL_ERROR_LIMIT,
                 "limit of 1000 px");
    options.max_size = 1000;
    options.trim = false;
    context.max_frames = 1;
    context.max_memory = 500;
    assert_ok(cel_packer_create(&options, &packer, &test_error));
    for (int side = 20; side >= 10; side -= 10) {
        assert_ok(cel_image_create(NULL, side, side, NULL, &image, &test_error));
        if (side == 10)
            assert_ok(cel_packer_add_image(packer, "a", image, &test_error));
        assert_fails(cel_packer_add_image(packer, "b", image, &test_error), CEL_ERROR_LIMIT,
                     side == 20 ? "memory limit" : "limit of 1 frames");
        cel_image_destroy(image);
    }
    cel_packer_destroy(packer);
}
