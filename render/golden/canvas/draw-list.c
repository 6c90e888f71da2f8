#include "golden/canvas/draw-list.h"

#include "base/filename.h"
#include "canvas/source.h"
#include "format/value-json.h"
#include "golden/blame/shape.h"
#include "paint/text/fonts.h"
#include "scene/iterator.h"
#include "scene/scene.h"

#include <stdlib.h>

static bool
draws_text(const cel_scene_t *scene)
{
    CEL_FOR_EACH_IN_SUBTREE (it, scene->root)
        if (it.node->kind == CEL_KIND_TEXT)
            return true;
    return false;
}

/*
 * A font in the repository, or else in the working folder, is named from the working folder, so
 * that the manifest is the same in another checkout.
 */
static cel_status_t
add_font(cel_scene_t *scene, const char *font, const char *working, const char *top,
         cel_error_t *error)
{
    size_t length = strlen(top);
    bool is_inside =
        strncmp(font, top, length) == 0 && (font[length] == '/' || top[length - 1] == '/');
    char *name = is_inside ? cel_name_between(working, font) : strdup(font);
    cel_status_t status = name ? cel_scene_add_font(scene, name, error) : cel_out_of_memory(error);

    free(name);
    return status;
}

static cel_status_t
add_fonts(cel_scene_t *scene, const cel_scene_t *model, cel_error_t *error)
{
    char *working, *top = NULL;

    CEL_TRY(cel_filename_absolute_folder("", &working, error));
    cel_status_t status = model->fonts.count ? cel_repository_top(working, &top, error) : CEL_OK;
    for (size_t i = 0; i < model->fonts.count && status == CEL_OK; i++)
        status = add_font(scene, model->fonts.items[i], working, top ? top : working, error);
    cel_scene_set_system_fonts(scene, model->system_fonts);
    cel_shared_retain(scene->held_fonts = model->held_fonts);
    free(top);
    free(working);
    return status;
}

static cel_status_t
create_like(const cel_scene_t *model, cel_scene_t **scene, cel_error_t *error)
{
    CEL_TRY(cel_scene_create(&model->caller, model->width, model->height, scene, error));
    cel_scene_set_background(*scene, model->background);
    return draws_text(model) ? add_fonts(*scene, model, error) : CEL_OK;
}

/* A draw that is only translated has an x and a y, like one with no transform at all. */
static void
fold_translation(cel_node_t *node)
{
    const cel_numbers_t *matrix = cel_node_extras(node)->matrix;

    if (!matrix || matrix->items[0] != 1 || matrix->items[1] != 0 || matrix->items[2] != 0 ||
        matrix->items[3] != 1)
        return;
    node->x = matrix->items[4];
    node->y = matrix->items[5];
    node->extras->matrix = NULL;
    cel_shared_release(matrix);
}

/* One canvas's draws on their way into the list. */
typedef struct listing {
    cel_draw_list_t *list;
    cel_node_t *parent; /* in the flat scene */
    bool is_outermost;
} listing_t;

static bool list_draws(listing_t listing, const cel_scene_t *scene, cel_node_t *copy);

/* Takes over `listed`, which is NULL after a lack of memory. */
static bool
add(listing_t listing, cel_node_t *listed, const cel_node_t *original, cel_node_t *copy)
{
    const cel_listed_draw_t draw = {cel_canvas_node_label(original),
                                    listing.is_outermost ? copy : NULL};

    if (listed && CEL_PUSH(listing.list->draws, draw) &&
        cel_node_append(listing.parent, listed) == CEL_OK)
        return true;
    cel_node_destroy(listed);
    return false;
}

static bool
is_clip(const cel_node_t *node)
{
    return cel_node_extras(node)->clip.set;
}

static bool
add_mark(listing_t listing, const cel_node_t *original, cel_node_t *group, const char *name)
{
    cel_node_t *mark = cel_node_create(CEL_KIND_PATH, name);

    if (mark && (cel_node_set(mark, "d", cel_node_get(group, "clip"), NULL) != CEL_OK ||
                 cel_node_set(mark, "fillRule", cel_node_get(group, "clipRule"), NULL) != CEL_OK)) {
        cel_node_destroy(mark);
        return false;
    }
    return add(listing, mark, original, group);
}

/* Ends the clips that `node` is the last in. */
static bool
leave(listing_t listing, const cel_node_t *original, cel_node_t *node)
{
    while (!node->next && node->parent) {
        original = original->parent;
        node = node->parent;
        if (is_clip(node) && !add_mark(listing, original, node, CEL_END_OF_CLIP))
            return false;
    }
    return true;
}

/* A group that puts the pixels of `source` where `sprite` shows them. */
static cel_node_t *
create_frame(const cel_node_t *sprite, const cel_scene_t *source)
{
    const cel_value_t crop = cel_node_get(sprite, "crop");
    const double whole[] = {0, 0, source->width, source->height},
                 *part = crop.kind == CEL_VALUE_LIST && crop.as.list.count == 4 ? crop.as.list.items
                                                                                : whole;
    const double across = sprite->content->width / part[2],
                 down = sprite->content->height / part[3],
                 matrix[] = {across, 0, 0, down, -part[0] * across, -part[1] * down};
    cel_node_t *frame = cel_node_create(CEL_KIND_GROUP, "canvas");

    /* Without it, only the bounds of the draws are wrong. */
    if (frame)
        cel_node_set(frame, "matrix", cel_list(matrix, CEL_COUNT(matrix)), NULL);
    return frame;
}

static bool
list_source(cel_draw_list_t *list, const cel_node_t *original, cel_node_t *sprite)
{
    const cel_value_t image = cel_node_get(sprite, "image");

    if (image.kind != CEL_VALUE_TEXT ||
        cel_map_get(&list->pictures, image.as.text, strlen(image.as.text)))
        return true;
    if (!cel_map_put(&list->pictures, image.as.text, strlen(image.as.text), list) ||
        !CEL_RESERVE(list->sources, 1))
        return false;
    cel_scene_t *source = cel_canvas_node_source(list->canvas, original);
    if (!source)
        return true;
    list->sources.items[list->sources.count++] = source;
    cel_node_t *frame = create_frame(sprite, source);
    return add((listing_t){list, sprite}, frame, original, NULL) &&
           (list->flat->fonts.count > 0 || !draws_text(source) ||
            add_fonts(list->flat, source, NULL) == CEL_OK) &&
           list_draws((listing_t){list, frame}, source, source->root);
}

static bool
visit(listing_t listing, const cel_node_t *original, cel_node_t *node)
{
    if (node->kind == CEL_KIND_GROUP)
        return !is_clip(node) || add_mark(listing, original, node, cel_node_name(node));
    fold_translation(node);
    cel_node_t *listed = cel_node_clone(node);
    return add(listing, listed, original, node) &&
           (node->kind != CEL_KIND_SPRITE || list_source(listing.list, original, listed)) &&
           leave(listing, original, node);
}

/* `copy` is a root like the scene's, which may be changed. */
static bool
list_draws(listing_t listing, const cel_scene_t *scene, cel_node_t *copy)
{
    cel_iterator_t twin = cel_iterator_start(copy);

    CEL_FOR_EACH_IN_SUBTREE (it, scene->root) {
        if (!visit(listing, it.node, twin.node))
            return false;
        cel_iterator_next(&twin);
    }
    return true;
}

cel_status_t
cel_draw_list_init(cel_draw_list_t *list, cel_canvas_t *canvas, cel_error_t *error)
{
    const cel_scene_t *scene = cel_canvas_scene(canvas);

    *list = (cel_draw_list_t){canvas, cel_canvas_get_context_attributes(canvas)->renderer};
    if (!scene)
        return cel_out_of_memory(error);
    CEL_TRY(create_like(scene, &list->flat, error));
    CEL_TRY(create_like(scene, &list->drawn, error));
    /* measureText() may have used a font that no draw does. */
    for (size_t i = 0; cel_scene_machine_font(scene, i); i++)
        if (!cel_scene_note_machine_font(list->flat, cel_scene_machine_font(scene, i)))
            return cel_out_of_memory(error);
    cel_node_t *root = cel_node_clone(scene->root);
    if (!root)
        return cel_out_of_memory(error);
    cel_scene_set_root(list->drawn, root);
    return list_draws((listing_t){list, list->flat->root, true}, scene, root)
               ? CEL_OK
               : cel_out_of_memory(error);
}

void
cel_draw_list_finish(cel_draw_list_t *list)
{
    cel_scene_destroy(list->flat);
    cel_scene_destroy(list->drawn);
    cel_image_destroy(list->picture);
    for (size_t i = 0; i < list->sources.count; i++)
        cel_scene_destroy(list->sources.items[i]);
    cel_map_finish(&list->pictures, NULL);
    free(list->sources.items);
    free(list->draws.items);
}

const cel_listed_draw_t *
cel_draw_list_find(const cel_draw_list_t *list, const cel_node_record_t *record)
{
    const cel_node_record_t *root = record;

    while (root && root->parent)
        root = root->parent;
    return record != root ? &list->draws.items[record - root - 1] : NULL;
}

bool
cel_change_follows_from_source(const cel_record_change_t *change)
{
    if (change->kind == CEL_CAUSE_PROPERTY && strcmp(change->key, "image") == 0)
        return change->old->node->first_child && change->new->node->first_child;
    const cel_node_record_t *record = change->new ? change->new : change->old;
    return record && record->parent && record->node->kind == CEL_KIND_GROUP;
}

bool
cel_record_is_clip(const cel_node_record_t *record)
{
    const char *name = cel_node_name(record->node);

    return strcmp(name, "clip") == 0 || strcmp(name, CEL_END_OF_CLIP) == 0;
}

static cel_status_t
revive_path(const cel_node_record_t *record, cel_node_t *node)
{
    const cel_outline_t *path = cel_draw_path(record->properties, cel_matrix_identity());
    const char *data = path ? cel_outline_data(path) : NULL;
    cel_status_t status = data ? cel_node_set(node, "d", cel_text(data), NULL) : CEL_ERROR_MEMORY;

    cel_shared_release(path);
    return status;
}

cel_node_t *
cel_record_revive(const cel_node_record_t *record)
{
    const cel_context_t context = cel_context_resolve(NULL);
    const cel_json_source_t source = {&context, ""};
    const cel_place_t *place = CEL_PLACE_FILE("");
    cel_node_t *node = cel_node_create(record->node->kind, NULL);
    const char *key;
    json_t *value;

    json_object_foreach (node ? record->properties : NULL, key, value) {
        const cel_property_t *property = cel_property_find(node->kind, key, NULL);
        cel_status_t status = CEL_ERROR_NOT_FOUND;
        if (strcmp(key, "box") == 0)
            continue;
        if (strcmp(key, "shape") == 0)
            status = revive_path(record, node);
        else if (property)
            status = cel_json_read_property(&source, value, place, property, node, NULL);
        else if (cel_property_is_object(key))
            status = cel_json_read_object(&source, value, place, key, node, NULL);
        if (status != CEL_OK) {
            cel_node_destroy(node);
            return NULL;
        }
    }
    return node;
}
