/* Charts clip each series to their plot, so most clips that change cut nothing. */
#include "golden/canvas/clips.h"

#include "geom/box.h"
#include "golden/blame/shape.h"
#include "golden/canvas/draw-list.h"
#include "scene/node.h"

/* The draws between a clip's two marks, in one manifest. */
typedef struct clipped {
    cel_rect_t ink;  /* as if they were not clipped */
    cel_rect_t kept; /* the pixels that the clip surely leaves whole */
    bool are_new;    /* the other manifest has none of them */
    bool are_whole;  /* none is cut */
} clipped_t;

static int
nesting_of(const cel_node_record_t *record)
{
    return !cel_record_is_clip(record)                                 ? 0
           : strcmp(cel_node_name(record->node), CEL_END_OF_CLIP) == 0 ? -1
                                                                       : 1;
}

static bool
is_rectangle(const cel_outline_t *path)
{
    const cel_box_t box = path->hull;
    cel_point_t last = path->count > 0 ? path->segments[0].to : (cel_point_t){0};

    for (size_t i = 1; i < path->count && path->segments[i].verb != CEL_CLOSE; i++) {
        cel_point_t to = path->segments[i].to;
        if (path->segments[i].verb != CEL_LINE || (to.x != last.x && to.y != last.y) ||
            (to.x != box.left && to.x != box.right) || (to.y != box.top && to.y != box.bottom))
            return false;
        last = to;
    }
    return path->count >= 4 && path->count <= 6;
}

static clipped_t
look_inside(const cel_node_record_t *mark)
{
    const cel_outline_t *path = cel_draw_path(mark->properties, cel_matrix_identity());
    const bool is_plain = path && is_rectangle(path);
    const int direction = nesting_of(mark);
    clipped_t clipped = {.are_new = true};
    cel_node_t *node = mark->node;

    cel_shared_release(path);
    for (int open = direction; open != 0 && node;) {
        node = direction > 0                       ? node->next
               : node == node->parent->first_child ? NULL
                                                   : node->previous;
        const cel_node_record_t *record = cel_record_of(node);
        open += record ? nesting_of(record) : 0;
        if (record && nesting_of(record) == 0) {
            clipped.ink = cel_rect_union(clipped.ink, record->bounds);
            clipped.are_new &= !record->partner;
        }
    }
    if (is_plain && !cel_rect_is_empty(mark->bounds)) {
        const cel_box_t box = cel_rect_box(mark->bounds);
        const cel_rect_t around = cel_rect_union(clipped.ink, mark->bounds);
        clipped.kept = cel_box_pixels(cel_box_grow(box, -1));
        clipped.are_whole =
            around.width == mark->bounds.width && around.height == mark->bounds.height;
    }
    return clipped;
}

bool
cel_clip_change_is_idle(const cel_record_change_t *change, const cel_diff_t *diff)
{
    const bool is_added = change->kind == CEL_CAUSE_ADDED,
               is_removed = change->kind == CEL_CAUSE_REMOVED;
    const clipped_t now = look_inside(is_removed ? change->old : change->new),
                    then = is_added || is_removed ? now : look_inside(change->old);
    const cel_rect_t ink = cel_rect_union(now.ink, then.ink),
                     kept = cel_rect_intersect(ink, cel_rect_intersect(now.kept, then.kept));

    return (now.are_new && then.are_new) || (now.are_whole && then.are_whole) ||
           cel_diff_count(diff, ink) == cel_diff_count(diff, kept);
}
