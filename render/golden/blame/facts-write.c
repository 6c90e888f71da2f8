/* The facts of a scene's art files, as a manifest holds them. */
#include "golden/blame/manifest.h"

#include "base/sort.h"
#include "format/facts.h"
#include "format/json-write.h"
#include "kind/structure.h"
#include "scene/iterator.h"

#include <stdlib.h>

#define DIGEST_KEY "factsDigest"

void
cel_keys_sort(cel_keys_t *keys)
{
    if (keys->count > 1)
        cel_sort(keys->items, keys->count, sizeof *keys->items, cel_compare_texts);
}

/* Members go in order of key, since an editor may save them in any. */
static void
add_value(cel_buffer_t *text, json_t *value)
{
    cel_keys_t keys = {0};
    const char *key;
    json_t *member;

    if (json_is_string(value)) {
        cel_json_add_string(text, json_string_value(value));
    } else if (json_is_array(value)) {
        cel_buffer_text(text, "[");
        for (size_t i = 0; i < json_array_size(value); i++) {
            cel_buffer_text(text, i > 0 ? ", " : "");
            add_value(text, json_array_get(value, i));
        }
        cel_buffer_text(text, "]");
    } else if (json_is_object(value)) {
        json_object_foreach (value, key, member)
            text->failed |= !CEL_PUSH(keys, key);
        cel_keys_sort(&keys);
        cel_buffer_text(text, "{");
        for (size_t i = 0; i < keys.count; i++) {
            cel_json_add_key(text, keys.items[i]);
            add_value(text, json_object_get(value, keys.items[i]));
        }
        cel_buffer_text(text, "}");
        free(keys.items);
    } else {
        cel_json_add(text, value);
    }
}

static void
add_fact(cel_buffer_t *text, const cel_fact_t *fact)
{
    cel_json_add_string(text, fact->name);
    cel_buffer_text(text, ", ");
    add_value(text, fact->values);
}

/* Of the names and values alone. The order of the facts, their files and their boxes play no part.
 */
static bool
digest_facts(const cel_scene_t *scene, cel_digest_t *digest)
{
    CEL_ARRAY(cel_digest_t) each = {0};
    cel_buffer_t text = {0};
    bool done = CEL_RESERVE(each, 1);

    for (size_t i = 0; done && i < scene->facts.count; i++) {
        const cel_facts_t *facts = scene->facts.items[i];
        for (size_t j = 0; done && j < facts->list.count; j++) {
            cel_buffer_truncate(&text, 0);
            add_fact(&text, &facts->list.items[j]);
            done = !text.failed && CEL_PUSH(each, cel_digest_bytes(text.data, text.size));
        }
    }
    if (done)
        *digest = cel_digest_set(each.items, each.count);
    cel_buffer_finish(&text);
    free(each.items);
    return done;
}

bool
cel_manifest_text_has_facts_of(const char *text, const cel_scene_t *scene)
{
    const char *stored = scene->facts.count > 0 ? cel_manifest_find_value(text, DIGEST_KEY) : NULL;
    cel_digest_t digest;

    return !stored || *stored != '"' ||
           (digest_facts(scene, &digest) &&
            strncmp(stored + 1, digest.text, strlen(digest.text)) == 0);
}

bool
cel_scenes_have_same_facts(const cel_scene_t *first, const cel_scene_t *second)
{
    cel_digest_t digests[2];

    return first->facts.count == 0 || second->facts.count == 0 ||
           (digest_facts(first, &digests[0]) && digest_facts(second, &digests[1]) &&
            strcmp(digests[0].text, digests[1].text) == 0);
}

/* Leads from the source of each included file to the root of its first instance. */
static bool
find_roots(const cel_scene_t *scene, cel_map_t *roots)
{
    CEL_FOR_EACH_WALKED (it, scene->root, CEL_ORDER_WITH_MASKS) {
        const cel_include_t *include =
            it.node->kind == CEL_KIND_SCENE ? cel_include_of(it.node->content) : NULL;
        if (!include || !include->file)
            continue;
        char *source = cel_facts_source(include->file, include->level);
        bool noted = source && (cel_map_get(roots, source, strlen(source)) ||
                                cel_map_put(roots, source, strlen(source), it.node->first_child));
        free(source);
        if (!noted)
            return false;
    }
    return true;
}

/* A point or a line is given a pixel, so that it can be outlined. */
static cel_rect_t
bounds_of(cel_box_t box, const cel_matrix_t *to_frame)
{
    if (!to_frame || !cel_box_is_finite(box))
        return (cel_rect_t){0};
    box = cel_matrix_apply_box(*to_frame, box);
    box.right = cel_max(box.right, floor(box.left) + 1);
    box.bottom = cel_max(box.bottom, floor(box.top) + 1);
    return cel_box_pixels(cel_box_intersect(box, cel_box_grow((cel_box_t){0}, CEL_MANIFEST_REACH)));
}

static void
add_file(cel_buffer_t *text, const cel_facts_t *facts, cel_node_t *root, cel_matrix_t view)
{
    const cel_matrix_t to_frame = root ? cel_node_frame_matrix(root, view) : view;

    cel_json_add_line(text, 2);
    cel_json_add_key(text, facts->source ? facts->source : CEL_OWN_FACTS);
    cel_buffer_text(text, "[");
    for (size_t i = 0; i < facts->list.count; i++) {
        const cel_fact_t *fact = &facts->list.items[i];
        cel_json_add_line(text, 3);
        cel_buffer_text(text, "[");
        add_fact(text, fact);
        cel_buffer_text(text, ", ");
        cel_json_add_rect(text, bounds_of(fact->box, root ? &to_frame : NULL));
        cel_buffer_text(text, fact->is_thing ? ", true]" : "]");
    }
    cel_buffer_text(text, facts->list.count > 0 ? "\n    ]" : "]");
}

void
cel_manifest_add_facts(cel_buffer_t *text, const cel_scene_t *scene, cel_matrix_t view)
{
    cel_digest_t digest = {""};
    cel_map_t roots = {0};

    if (scene->facts.count == 0)
        return;
    text->failed |= !digest_facts(scene, &digest) || !find_roots(scene, &roots);
    cel_json_add_line(text, 1);
    cel_buffer_printf(text, "\"" DIGEST_KEY "\": \"%s\",\n  \"facts\": {", digest.text);
    for (size_t i = 0; i < scene->facts.count; i++) {
        const char *source = scene->facts.items[i]->source;
        add_file(text, scene->facts.items[i],
                 source ? cel_map_get(&roots, source, strlen(source)) : scene->root, view);
    }
    cel_buffer_text(text, "\n  }");
    cel_map_finish(&roots, NULL);
}
