/* Drawing the canvas again with one change undone, to see whether that change shows. */
#include "golden/canvas/draw-list.h"

#include "image/image.h"
#include "scene/node.h"
#include "scene/scene.h"

/* Puts `node` after the nearest draw that came before it in the golden and is still made. */
static cel_status_t
insert_as_recorded(cel_draw_list_t *list, const cel_node_record_t *old, cel_node_t *node)
{
    const cel_node_record_t *before = old - 1;

    while (before->parent && (!before->partner || before->parent->parent))
        before--;
    const cel_listed_draw_t *draw = cel_draw_list_find(list, before->partner);
    cel_node_t *anchor = draw ? draw->node : list->drawn->root;
    bool is_first_inside = anchor->kind == CEL_KIND_GROUP &&
                           (!draw || strcmp(cel_node_name(before->node), CEL_END_OF_CLIP) != 0);
    return is_first_inside ? cel_node_insert(anchor, node, anchor->first_child)
                           : cel_node_insert(anchor->parent, node, anchor->next);
}

static bool
draws_the_same(cel_draw_list_t *list)
{
    cel_image_t *image;

    if (cel_render(list->renderer, list->drawn, NULL, &image, NULL) != CEL_OK)
        return false;
    bool is_same = memcmp(cel_image_pixels(image), cel_image_pixels(list->picture),
                          cel_image_bytes(image)) == 0;
    cel_image_destroy(image);
    return is_same;
}

static bool
undo(cel_draw_list_t *list, const cel_record_change_t *change, cel_node_t *now, cel_node_t *then)
{
    if (now && cel_node_set(now, "active", cel_flag(false), NULL) != CEL_OK)
        return false;
    if (!then)
        return !change->old;
    return (now && change->kind == CEL_CAUSE_PROPERTY
                ? cel_node_insert(now->parent, then, now)
                : insert_as_recorded(list, change->old, then)) == CEL_OK;
}

bool
cel_draw_list_hides(cel_draw_list_t *list, const cel_record_change_t *change)
{
    const cel_listed_draw_t *draw = cel_draw_list_find(list, change->new);
    const cel_node_record_t *record = change->new ? change->new : change->old;

    if (cel_record_is_clip(record) || record->parent->parent ||
        (!list->picture &&
         cel_render(list->renderer, list->drawn, NULL, &list->picture, NULL) != CEL_OK))
        return false;
    cel_node_t *now = draw ? draw->node : NULL,
               *then = change->old ? cel_record_revive(change->old) : NULL;
    bool is_hidden = undo(list, change, now, then) && draws_the_same(list);
    cel_node_destroy(then);
    if (now)
        cel_node_set(now, "active", cel_flag(true), NULL);
    return is_hidden;
}
