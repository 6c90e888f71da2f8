/* Layers of pixel art, which are merged into one texture and drawn as a sprite. */
#include "image/convert.h"
#include "image/cpu.h"
#include "image/image.h"
#include "paint/assets/mipmap.h"
#include "paint/painters.h"
#include "scene/iterator.h"
#include "scene/merge.h"

#include <stdlib.h>

typedef struct request {
    cel_lookup_t *lookup;
    const cel_merge_t *merge;
} request_t;

static cel_status_t
fetch(void *lookup, const char *cel, cel_merge_picture_t *picture, cel_error_t *error)
{
    const cel_image_t *image;

    CEL_TRY(cel_lookup_image(lookup, cel, &image, error));
    *picture = (cel_merge_picture_t){image->width, image->height, image->pixels, image};
    return CEL_OK;
}

static cel_status_t
make_texture(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const request_t *request = data;
    cel_lookup_t *lookup = request->lookup;
    const cel_context_t *context = &lookup->scene->context;
    cel_rect_t area = request->merge->area;
    size_t count = (size_t)area.width * (size_t)area.height;

    CEL_TRY(cel_check_size(context, "layer", area.width, area.height, error));
    CEL_TRY(cel_assets_check_memory(lookup->assets, lookup->scene, 8.0 * (double)count, error));
    cel_image_t *merged;
    CEL_TRY(cel_image_create(context, area.width, area.height, NULL, &merged, error));
    cel_texture_t *texture = cel_texture_create(area.width, area.height);
    cel_status_t status =
        texture && cel_texture_allow_mipmaps(texture)
            ? cel_merge_run(context, request->merge, fetch, lookup, merged->pixels, error)
            : cel_out_of_memory(error);
    if (status == CEL_OK) {
        cel_premultiply(texture->pixels, merged->pixels, count, cel_use_avx2());
        cel_texture_keep_exact(texture, merged);
        *block = texture;
        *bytes = cel_texture_bytes(texture);
    } else {
        cel_shared_release(texture);
    }
    cel_image_destroy(merged);
    return status;
}

static const cel_buffer_t *
key_of(cel_lookup_t *lookup, const cel_merge_t *merge)
{
    cel_buffer_t *key = cel_lookup_key(lookup, 'L');

    cel_buffer_add(key, &lookup->assets->identity, sizeof lookup->assets->identity);
    cel_key_add_text(key, lookup->scene->folder);
    cel_buffer_add(key, &merge->area, sizeof merge->area);
    for (size_t i = 0; i < merge->steps.count; i++) {
        const cel_merge_step_t *step = &merge->steps.items[i];
        const int facts[] = {(int)step->mix, step->opacity, step->place, step->order,
                             (int)step->descendants};
        cel_key_add_text(key, step->cel);
        cel_buffer_add(key, &step->rect, sizeof step->rect);
        cel_buffer_add(key, facts, sizeof facts);
    }
    return key;
}

static void
warn_of_unmerged(const cel_scene_t *scene, cel_node_t *layer)
{
    for (cel_node_t *child = cel_merge_rest(layer); child; child = child->next_drawn) {
        CEL_FOR_EACH_WALKED (it, child, CEL_ORDER_LISTED) {
            it.skip = !it.node->active || it.node->kind != CEL_KIND_LAYER;
            const cel_layer_content_t *own = it.skip ? NULL : cel_layer_of(it.node->content);
            if (own && (own->mode != CEL_LAYER_BLENDS || own->order != 0))
                cel_scene_warn(scene, it.node, "ignored-key",
                               "its \"celBlend\" and \"celOrder\" are ignored, since it or a layer "
                               "below it is transformed or has an effect");
        }
    }
}

static cel_status_t
find_texture(cel_drawing_t *drawing, cel_lookup_t *lookup, cel_error_t *error)
{
    /* Only the order and the matrices that nodes keep for themselves are brought up to date. */
    cel_node_t *node = (cel_node_t *)lookup->node;
    cel_merge_t merge;
    cel_status_t status = cel_merge_plan(node, &merge, error);

    warn_of_unmerged(lookup->scene, node);
    if (status == CEL_OK && merge.steps.count > 0)
        status = cel_cache_get(&lookup->assets->derived, key_of(lookup, &merge), make_texture,
                               &(request_t){lookup, &merge}, &drawing->asset.shared, error);
    free(merge.steps.items);
    return status;
}

static cel_box_t
ink(const cel_drawing_t *drawing)
{
    return drawing->asset.texture ? cel_rect_box(cel_layer_area(drawing->content)) : CEL_BOX_EMPTY;
}

static void
paint(const cel_drawing_t *drawing, cel_target_t *target)
{
    struct {
        cel_content_t content;
        cel_sprite_t own;
    } sprite = {.content = cel_plain_content};
    cel_drawing_t as_sprite = *drawing;
    cel_rect_t area = cel_layer_area(drawing->content);

    sprite.content.kind = CEL_KIND_SPRITE;
    as_sprite.content = &sprite.content;
    cel_target_set_matrix(target, cel_matrix_multiply(cel_target_matrix(target),
                                                      (cel_matrix_t){1, 0, 0, 1, area.x, area.y}));
    cel_sprite_painter.paint(&as_sprite, target);
}

static bool
paints_once(const cel_drawing_t *drawing)
{
    (void)drawing;
    return true;
}

const cel_painter_t cel_layer_painter = {
    .find_asset = find_texture, .ink = ink, .paint = paint, .paints_once = paints_once};
