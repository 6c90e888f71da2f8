#include "format/cocos/clips/film.h"

#include "scene/property.h"

#include <math.h>
#include <stdlib.h>

/* What the builders set and a track can change. */
static const char *const properties[] = {
    "active",
    "x",
    "y",
    "rotation",
    "skewX",
    "skewY",
    "scaleX",
    "scaleY",
    "width",
    "height",
    "anchorX",
    "anchorY",
    "alpha",
    "clip",
    "d",
    "image",
    "source",
    "rotated",
    "trim",
    "slice",
    "tint",
    "grayscale",
    "radius",
    "fill",
    "stroke",
    "lineWidth",
    "text",
    "font",
    "lineHeight",
    "alignX",
    "alignY",
    "baselineShift",
    "shadow.color",
    "shadow.blur",
    "shadow.offsetX",
    "shadow.offsetY",
};

typedef struct recording {
    cocos_import_t *import;
    const cocos_film_t *film;
    cel_clip_t *clip;
    cel_key_t *keys; /* room for one for each pose */
} recording_t;

void
cel_cocos_film_finish(cocos_film_t *film)
{
    for (size_t i = 0; i < film->count; i++)
        cel_node_destroy(film->items[i].group);
    free(film->items);
}

static bool
same_value(cel_value_t a, cel_value_t b)
{
    if (a.kind == CEL_VALUE_NUMBER && b.kind == CEL_VALUE_NUMBER)
        return fabs(a.as.number - b.as.number) < 1e-9;
    return cel_value_equal(a, b);
}

/* Whether `middle` adds nothing to the stretch from `first` to `last`. */
static bool
is_between(const cel_key_t *first, const cel_key_t *middle, const cel_key_t *last)
{
    if (middle->value.kind != CEL_VALUE_NUMBER || first->value.kind != CEL_VALUE_NUMBER ||
        last->value.kind != CEL_VALUE_NUMBER || last->time <= first->time)
        return same_value(first->value, middle->value) && same_value(middle->value, last->value);
    double ratio = (middle->time - first->time) / (last->time - first->time);
    return same_value(middle->value, cel_number(first->value.as.number * (1 - ratio) +
                                                last->value.as.number * ratio));
}

/* Gives the new count. */
static size_t
add_key(cel_key_t *keys, size_t count, cel_key_t key)
{
    cel_key_t *last = count > 0 ? &keys[count - 1] : NULL, *before = count > 1 ? last - 1 : NULL;
    bool blends = key.value.kind == CEL_VALUE_NUMBER || key.value.kind == CEL_VALUE_COLOR;

    if (last && same_value(last->value, key.value) && (!blends || last->time == key.time))
        return count;
    if (before && last->time == key.time && same_value(before->value, last->value)) {
        before->ease.kind = CEL_EASE_STEP;
        count--;
    } else if (before && before->ease.kind != CEL_EASE_STEP && is_between(before, last, &key)) {
        count--;
    }
    keys[count] = key;
    return count + 1;
}

/* `twins` holds the node's counterpart in each pose, or NULL where it has none. */
static void
record_property(const recording_t *recording, cel_node_t *node, cel_node_t *const *twins,
                const char *property)
{
    cocos_import_t *import = recording->import;
    cel_value_t rest = cel_node_get(node, property);
    size_t count = 0;
    bool changes = false;

    for (size_t i = 0; i < recording->film->count; i++) {
        if (!twins[i] && strcmp(property, "active") != 0)
            continue;
        cel_value_t value = twins[i] ? cel_node_get(twins[i], property) : cel_flag(false);
        if (value.kind == CEL_VALUE_UNSET && rest.kind == CEL_VALUE_UNSET && count == 0)
            continue;
        changes = changes || !same_value(value, rest);
        count = add_key(recording->keys, count,
                        (cel_key_t){.time = recording->film->items[i].time, .value = value});
    }
    if (!changes)
        return;
    /* Naming a node means comparing it with its siblings, and its ancestors with theirs. */
    CEL_FOR_EACH_ANCESTOR (above, node)
        cel_cocos_spend(import, cel_node_child_count(above));
    char *path = cel_node_path(node);
    if (cocos_allocated(import, path))
        cocos_check(import, cel_clip_add_track(recording->clip, path, property, recording->keys,
                                               count, import->error));
    free(path);
}

/* The first node from `first` on that has the name and kind of `like`. */
static cel_node_t *
find_like(cel_node_t *first, const cel_node_t *like)
{
    while (first && (cel_node_kind(first) != cel_node_kind(like) ||
                     strcmp(cel_node_name(first), cel_node_name(like)) != 0))
        first = cel_node_next_sibling(first);
    return first;
}

static void record_node(const recording_t *recording, cel_node_t *node, cel_node_t *const *twins,
                        bool is_group);

/* Each pose's children are used up as they are matched, so unnamed ones pair off in order. */
static void
record_child(const recording_t *recording, cel_node_t *child, cel_node_t *const *parents)
{
    size_t count = recording->film->count;
    cel_node_t **twins = calloc(count, sizeof(cel_node_t *));

    if (cocos_allocated(recording->import, twins)) {
        for (size_t i = 0; i < count; i++)
            twins[i] = parents[i] ? find_like(cel_node_first_child(parents[i]), child) : NULL;
        record_node(recording, child, twins, false);
        for (size_t i = 0; i < count; i++)
            cel_node_destroy(twins[i]);
    }
    free(twins);
}

/* A hidden node for the tracks to dress as `like`, with what no track can change. */
static cel_node_t *
add_understudy(cocos_import_t *import, cel_node_t *parent, const cel_node_t *like)
{
    static const char *const fixed[] = {"zIndex", "blend",      "smoothing", "tiled",
                                        "image",  "d",          "textAlign", "shrink",
                                        "wrap",   "paintOrder", "lineJoin"};
    cel_node_t *node = cel_cocos_add_node(import, parent, cel_node_kind(like), cel_node_name(like));

    for (size_t i = 0; i < CEL_COUNT(fixed); i++)
        if (cel_node_get(like, fixed[i]).kind != CEL_VALUE_UNSET)
            cel_cocos_set(import, node, fixed[i], cel_node_get(like, fixed[i]));
    cel_cocos_set(import, node, "active", cel_flag(false));
    return node;
}

static bool
is_drawn_part(const cel_node_t *child)
{
    return *cel_node_name(child) == '@' && cel_node_kind(child) != CEL_KIND_CAMERA;
}

static void
record_node(const recording_t *recording, cel_node_t *node, cel_node_t *const *twins, bool is_group)
{
    cocos_import_t *import = recording->import;

    for (size_t i = 0; i < CEL_COUNT(properties) && cocos_ok(import); i++)
        record_property(recording, node, twins, properties[i]);
    CEL_FOR_EACH_CHILD (child, node)
        if (!is_group || is_drawn_part(child))
            record_child(recording, child, twins);
    for (size_t i = 0; i < recording->film->count; i++) {
        while (cocos_ok(import) && twins[i] && cel_node_first_child(twins[i])) {
            cel_node_t *understudy = add_understudy(import, node, cel_node_first_child(twins[i]));
            if (understudy)
                record_child(recording, understudy, twins);
        }
    }
}

void
cel_cocos_film_record(cocos_import_t *import, const cocos_film_t *film, cel_node_t *group,
                      cel_clip_t *clip)
{
    if (film->count == 0)
        return;
    recording_t recording = {import, film, clip, calloc(film->count, sizeof(cel_key_t))};
    cel_node_t **groups = calloc(film->count, sizeof(cel_node_t *)), *mask = cel_node_mask(group);
    if (cocos_allocated(import, recording.keys && groups)) {
        for (size_t i = 0; i < film->count; i++)
            groups[i] = film->items[i].group;
        record_node(&recording, group, groups, true);
        for (size_t i = 0; mask && i < film->count; i++)
            groups[i] = find_like(cel_node_mask(groups[i]), mask);
        if (mask)
            record_node(&recording, mask, groups, false);
    }
    free(groups);
    free(recording.keys);
}
