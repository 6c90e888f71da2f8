/*
 * A sheet tool on the library alone. It packs a scene's clip, pictures that it paints itself and
 * any images on its command line, and reads the animations back. Only the last step touches the
 * disk.
 *
 *     cc sheet-tool.c $(pkg-config --cflags --libs celtree-render) -o sheet-tool
 *     ./sheet-tool [IMAGE...]
 */
#include <celtree/render.h>

#include <stdio.h>
#include <stdlib.h>

static const char coin_json[] =
    "{\"width\": 32, \"height\": 32,"
    " \"root\": {\"children\": [{\"name\": \"coin\", \"type\": \"ellipse\", \"x\": 16, \"y\": 16,"
    "   \"width\": 24, \"height\": 24, \"anchorX\": 0.5, \"anchorY\": 0.5,"
    "   \"fill\": \"gold\", \"stroke\": \"darkorange\", \"lineWidth\": 3}]},"
    " \"animations\": {\"spin\": {\"duration\": 1, \"loop\": true, \"tracks\": ["
    "   {\"node\": \"coin\", \"property\": \"scaleX\", \"keys\": [[0, 1], [0.5, 0.1], [1, 1]]}]}}}";

static cel_error_t error;

static void
check(cel_status_t status)
{
    if (status == CEL_OK)
        return;
    fprintf(stderr, "sheet-tool: %s\n", error.message);
    exit(EXIT_FAILURE);
}

/* A spark that shrinks and slows, and stands on the middle of its bottom edge. */
static void
add_spark(cel_packer_t *packer)
{
    static const char *const names[] = {"spark/big", "spark/middle", "spark/small"};
    cel_sprite_options_t sprite = cel_sprite_options_defaults();

    sprite.animation = "spark";
    sprite.order = CEL_PLAY_PINGPONG;
    sprite.has_pivot = true;
    sprite.pivot = (cel_point_t){0.5, 1};
    for (int i = 0, side = 12; i < 3; i++, side -= 4) {
        cel_image_t *image;
        check(cel_image_create(NULL, side, side, NULL, &image, &error));
        memset(cel_image_edit(image), 255, 4 * (size_t)side * (size_t)side);
        sprite.duration = 0.05 * (i + 1);
        check(cel_packer_add_sprite(packer, names[i], image, &sprite, &error));
        cel_image_destroy(image);
    }
}

/* A game could upload cel_sheet_page() as a texture, and draw these regions of it. */
static void
print_animations(const cel_atlas_t *atlas)
{
    const cel_animation_t *animation;
    const cel_frame_t *frame;

    for (size_t i = 0; (animation = cel_atlas_animation_at(atlas, i)); i++)
        for (size_t step = 0; (frame = cel_atlas_step(atlas, animation, step)); step++)
            printf("%s: %s at %d,%d for %g s\n", cel_animation_name(animation), frame->name,
                   frame->region.x, frame->region.y, frame->duration);
}

int
main(int argc, char **argv)
{
    const char *const *files = (const char *const *)argv + 1;
    cel_pack_options_t options = cel_pack_options_defaults();
    cel_renderer_t *renderer = cel_renderer_create();
    cel_packer_t *packer;
    cel_scene_t *coin;
    cel_sheet_t *sheet;

    if (!renderer || argc < 1)
        return EXIT_FAILURE;
    options.name_template = "{stem}";
    options.colors = 64;
    options.fps = 8;
    check(cel_packer_create(&options, &packer, &error));
    check(cel_scene_parse(coin_json, strlen(coin_json), "coin", NULL, &coin, &error));
    check(cel_packer_add_scene(packer, "spin", renderer, coin, cel_scene_clip(coin, 0), NULL,
                               &error));
    add_spark(packer);
    check(cel_packer_add_files(packer, files, files, (size_t)argc - 1, &error));
    check(cel_packer_pack(packer, "coin.png", &sheet, &error));
    print_animations(cel_sheet_atlas(sheet));
    check(cel_sheets_save((const cel_sheet_t *[]){sheet}, 1, ".", &error));
    cel_sheet_destroy(sheet);
    cel_packer_destroy(packer);
    cel_scene_destroy(coin);
    cel_renderer_destroy(renderer);
    return EXIT_SUCCESS;
}
