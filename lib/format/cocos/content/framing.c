#include "format/cocos/content/framing.h"

#include <celtree/clip.h>
#include <celtree/measure.h>
#include <celtree/transform.h>

#include "base/context.h"
#include "geom/box.h"

#include <math.h>

/* Clips are looked at 60 times a second, or less often where that would visit too many nodes. */
enum {
    SAMPLE_RATE = 60,
    MAX_SAMPLES = 600,
    MAX_VISITS = 2000000
};

static cel_box_t
world_box(cel_node_t *node, double margin)
{
    cel_box_t box = CEL_BOX_EMPTY;

    cel_node_content_box(node, NULL, &box, NULL);
    if (box.right <= box.left || box.bottom <= box.top)
        return CEL_BOX_EMPTY;
    return cel_matrix_apply_box(cel_node_world_matrix(node), cel_box_grow(box, margin));
}

static double
magnitude(const cel_node_t *node, const char *property)
{
    cel_value_t value = cel_node_get(node, property);

    return value.kind == CEL_VALUE_NUMBER ? fabs(value.as.number) : 0;
}

/* Every part but text has a box. Text has the one that the editor measured for its node. */
static cel_box_t
drawn_box(cel_node_t *node)
{
    cel_box_t box = CEL_BOX_EMPTY;

    if (!cel_node_get(node, "active").as.flag)
        return box;
    if (cel_node_kind(node) == CEL_KIND_TEXT) {
        const char *text = cel_node_get(node, "text").as.text;
        if (!text || !*text)
            return box;
        return world_box(cel_node_parent(node),
                         magnitude(node, "shadow.blur") + fmax(magnitude(node, "shadow.offsetX"),
                                                               magnitude(node, "shadow.offsetY")));
    }
    if (*cel_node_name(node) == '@')
        box = world_box(node, 0);
    if (!cel_box_is_empty(box))
        return box;
    CEL_FOR_EACH_CHILD (child, node)
        box = cel_box_union(box, drawn_box(child));
    bool cut = cel_node_get(node, "clip").kind == CEL_VALUE_TEXT ||
               (cel_node_mask(node) && !cel_node_get(node, "maskInverted").as.flag);
    return cut ? cel_box_intersect(box, world_box(node, 0)) : box;
}

static cel_box_t
add_poses(cocos_import_t *import, cel_box_t box)
{
    cel_scene_t *scene = import->scene;
    size_t clips = cel_scene_clip_count(scene);

    for (size_t i = 0; i < clips; i++) {
        cel_clip_t *clip = cel_scene_clip(scene, i);
        double duration = cel_clip_duration(clip);
        int samples = (int)fmin(fmin(round(duration * SAMPLE_RATE) + 1, MAX_SAMPLES),
                                MAX_VISITS / ((double)import->node_count * (double)clips));
        for (int sample = 0; sample < samples; sample++)
            if (cocos_ok(import) &&
                cocos_check(import,
                            cel_scene_pose(scene, clip, duration * sample / fmax(samples - 1, 1),
                                           import->error)))
                box = cel_box_union(box, drawn_box(cel_scene_root(scene)));
    }
    if (cocos_ok(import))
        cocos_check(import, cel_scene_pose(scene, NULL, 0, import->error));
    return box;
}

void
cel_cocos_frame_prefab(cocos_import_t *import, bool keep_size)
{
    cel_node_t *root = cel_scene_root(import->scene), *prefab = cel_node_first_child(root);
    cel_box_t box = add_poses(import, drawn_box(root));

    if (cel_box_is_empty(box))
        box = world_box(prefab, 0);
    if (cel_box_is_empty(box))
        box = (cel_box_t){0, 0, 1, 1};
    double width = fmax(ceil(box.right - box.left - 1e-4), 1),
           height = fmax(ceil(box.bottom - box.top - 1e-4), 1);
    if (keep_size) {
        box.left -= floor((cel_scene_width(import->scene) - width) / 2);
        box.top -= floor((cel_scene_height(import->scene) - height) / 2);
    } else {
        cel_cocos_set_frame(import, width, height);
    }
    cel_cocos_set_position(import, root, -box.left, -box.top);
}
