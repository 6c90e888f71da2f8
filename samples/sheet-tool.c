/*
 * A sheet tool on the library alone: it draws a spinning coin at two scales, adds any images named
 * on its command line, and packs them in memory. Only the last step touches the disk.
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

static void
add_images(cel_packer_t *packer, char **paths)
{
    for (; *paths; paths++) {
        const char *slash = strrchr(*paths, '/');
        cel_image_t *image;
        check(cel_image_load(NULL, *paths, &image, &error));
        check(cel_packer_add_image(packer, slash ? slash + 1 : *paths, image, &error));
        cel_image_destroy(image);
    }
}

static cel_sheet_t *
pack(cel_renderer_t *renderer, cel_scene_t *coin, char **paths, double scale, const char *name)
{
    cel_pack_options_t options = cel_pack_options_defaults();
    cel_packer_t *packer;
    cel_sheet_t *sheet;

    options.scale = scale;
    options.fps = 8;
    options.extrude = 1;
    check(cel_packer_create(&options, &packer, &error));
    check(cel_packer_add_scene(packer, "spin", renderer, coin, cel_scene_clip(coin, 0), NULL,
                               &error));
    add_images(packer, paths);
    check(cel_packer_pack(packer, name, &sheet, &error));
    cel_packer_destroy(packer);
    return sheet;
}

/* A game could instead upload cel_sheet_page() as a texture and draw from the atlas. */
static void
save(const cel_sheet_t *sheet)
{
    const cel_frame_t *frame;

    for (size_t i = 0; (frame = cel_atlas_frame(cel_sheet_atlas(sheet), i)); i++)
        printf("%s: %dx%d at %d,%d of %s\n", frame->name, frame->region.width, frame->region.height,
               frame->region.x, frame->region.y, frame->image);
    check(cel_sheets_save(&sheet, 1, ".", &error));
}

int
main(int argc, char **argv)
{
    static const char *const names[] = {"coin.png", "coin@2x.png"};
    cel_renderer_t *renderer = cel_renderer_create();
    cel_scene_t *coin;

    if (!renderer || argc < 1)
        return EXIT_FAILURE;
    check(cel_scene_parse(coin_json, strlen(coin_json), "coin", NULL, &coin, &error));
    for (int i = 0; i < 2; i++) {
        cel_sheet_t *sheet = pack(renderer, coin, argv + 1, i + 1, names[i]);
        save(sheet);
        cel_sheet_destroy(sheet);
    }
    cel_scene_destroy(coin);
    cel_renderer_destroy(renderer);
    return EXIT_SUCCESS;
}
