/* What a game reads from a sprite: durations, tags, slices and user data. */
#include "format/aseprite/facts.h"

#include "base/buffer.h"

#include <stdlib.h>

typedef struct gatherer {
    const cel_ase_t *ase;
    cel_facts_t *const *lists;
    size_t count;
    json_t *extensions;
    cel_buffer_t name; /* of the next fact */
    bool failed;
} gatherer_t;

static void
add(gatherer_t *gatherer, size_t frame, json_t *values, cel_box_t box, bool is_thing)
{
    cel_facts_t *list = gatherer->lists[frame < gatherer->count ? frame : gatherer->count - 1];

    gatherer->failed |= !cel_facts_add(
        list, (cel_fact_t){cel_buffer_take_text(&gatherer->name), values, box, is_thing});
}

static void
put(gatherer_t *gatherer, json_t *values, const char *key, json_t *value)
{
    gatherer->failed |= json_object_set_new(values, key, value) != 0;
}

static void
note_user_data(gatherer_t *gatherer, json_t *values, const cel_ase_note_t *note)
{
    if (note->data)
        gatherer->failed |= !cel_ase_note_user_data(values, note, gatherer->extensions);
}

static void
add_tag(gatherer_t *gatherer, const cel_ase_tag_t *tag)
{
    json_t *values = json_pack("{sfsfss}", "from", (double)tag->first, "to",
                               (double)(tag->first + tag->count - 1), "direction",
                               cel_direction_name(cel_playback_direction(tag->playback)));

    if (tag->playback.passes > 0)
        put(gatherer, values, "repeat", json_real((double)tag->playback.passes));
    /* Since Aseprite 1.3 the colour is in the user data too. */
    gatherer->failed |= !cel_ase_note_color(values, tag->color);
    note_user_data(gatherer, values, &tag->user_data);
    cel_buffer_printf(&gatherer->name, "tags/%s", tag->name);
    add(gatherer, 0, values, CEL_BOX_EMPTY, true);
}

static json_t *
describe_key(gatherer_t *gatherer, const cel_ase_slice_t *slice, const cel_ase_slice_key_t *key)
{
    const cel_rect_t box = key->bounds, center = key->center;
    json_t *values = json_pack("{sfsfsfsf}", "x", (double)box.x, "y", (double)box.y, "width",
                               (double)box.width, "height", (double)box.height);

    if (key->frame > 0)
        put(gatherer, values, "frame", json_real((double)key->frame));
    if (slice->has_center)
        put(gatherer, values, "center",
            json_pack("[ffff]", (double)center.x, (double)center.y, (double)center.width,
                      (double)center.height));
    if (slice->has_pivot)
        put(gatherer, values, "pivot", json_pack("[ff]", key->pivot.x, key->pivot.y));
    return values;
}

static bool
repeats(const cel_ase_slice_key_t *key, const cel_ase_slice_key_t *before)
{
    return memcmp(&key->bounds, &before->bounds, sizeof key->bounds) == 0 &&
           memcmp(&key->center, &before->center, sizeof key->center) == 0 &&
           key->pivot.x == before->pivot.x && key->pivot.y == before->pivot.y;
}

/* Each key is a fact of its own frame, and the first has the slice's user data. */
static void
add_slice(gatherer_t *gatherer, const cel_ase_slice_t *slice)
{
    for (size_t i = 0; i < slice->keys.count; i++) {
        const cel_ase_slice_key_t *key = &slice->keys.items[i];
        if (i > 0 && repeats(key, key - 1))
            continue;
        json_t *values = describe_key(gatherer, slice, key);
        if (i == 0)
            note_user_data(gatherer, values, &slice->user_data);
        cel_buffer_printf(&gatherer->name, "slices/%s", slice->name);
        add(gatherer, key->frame, values, cel_rect_box(key->bounds), true);
    }
}

static void
add_note(gatherer_t *gatherer, const cel_ase_note_t *note)
{
    const cel_ase_t *ase = gatherer->ase;
    cel_buffer_t *name = &gatherer->name;
    cel_rect_t rect = {0};
    json_t *values = json_object();

    if (note->owner == CEL_ASE_OF_CEL) {
        cel_buffer_printf(name, "frame %zu/%s", note->frame, ase->layers.items[note->index].key);
        rect = cel_ase_cel_rect(ase, note->frame, note->index);
    } else if (note->owner == CEL_ASE_OF_LAYER) {
        cel_buffer_printf(name, "layers/%s", ase->layers.items[note->index].key);
    } else if (note->owner == CEL_ASE_OF_TILESET) {
        cel_buffer_printf(name, "tileset %zu", note->index);
        if (note->rank > 0)
            cel_buffer_printf(name, "/tile %zu", note->rank - 1);
    } else {
        cel_buffer_text(name, "sprite");
    }
    note_user_data(gatherer, values, note);
    add(gatherer, note->frame, values, cel_rect_is_empty(rect) ? CEL_BOX_EMPTY : cel_rect_box(rect),
        false);
}

bool
cel_ase_add_facts(const cel_ase_t *ase, cel_facts_t *const *lists, size_t count)
{
    gatherer_t gatherer = {ase, lists, count, cel_ase_list_extensions(ase)};

    for (size_t i = 0; i < ase->frames.count; i++) {
        cel_buffer_printf(&gatherer.name, "frame %zu", i);
        add(&gatherer, i, json_pack("{sf}", "duration", (double)ase->frames.items[i].milliseconds),
            CEL_BOX_EMPTY, true);
    }
    for (size_t i = 0; i < ase->tags.count; i++)
        add_tag(&gatherer, &ase->tags.items[i]);
    for (size_t i = 0; i < ase->slices.count; i++)
        add_slice(&gatherer, &ase->slices.items[i]);
    for (size_t i = 0; i < ase->notes.count; i++)
        add_note(&gatherer, &ase->notes.items[i]);
    json_decref(gatherer.extensions);
    return gatherer.extensions && !gatherer.failed;
}
