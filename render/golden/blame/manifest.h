/* The text kept beside a golden: what the scene was when the golden was drawn. */
#ifndef CEL_GOLDEN_BLAME_MANIFEST_H
#define CEL_GOLDEN_BLAME_MANIFEST_H

#include <celtree/renderer.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "golden/blame/digest.h"

#include <jansson.h>

#define CEL_MANIFEST_KEY "celtree-manifest"
#define CEL_MACHINE_FONTS_KEY "machineFonts"
#define CEL_OWN_FACTS "." /* stands for the scene's own file in "facts" */

enum {
    CEL_MANIFEST_VERSION = 2,    /* of a canvas's. A scene's is still 1. */
    CEL_MANIFEST_REACH = 1 << 24 /* the furthest that bounds lie from the frame's corner */
};

/* The items of a node's line. */
enum {
    CEL_LINE_DEPTH,
    CEL_LINE_TYPE,
    CEL_LINE_PROPERTIES,
    CEL_LINE_BOUNDS,
    CEL_LINE_FILES
};

typedef CEL_ARRAY(cel_rect_t) cel_rects_t;

/* Where a part of a node that the test ignores was drawn. */
typedef struct cel_ignored {
    const char *path;
    cel_rect_t region;
} cel_ignored_t;

typedef struct cel_manifest_input {
    cel_renderer_t *renderer;
    cel_digest_cache_t *digest_cache;
    cel_scene_t *scene; /* posed */
    const cel_render_options_t *render;
    const char *scene_file; /* relative to the manifest */
    const cel_image_t *golden;
    const char *golden_file;      /* which the scene must not draw; it may be NULL */
    const cel_ignored_t *ignored; /* those of one path together */
    size_t ignored_count;
} cel_manifest_input_t;

cel_status_t cel_manifest_write(const cel_manifest_input_t *input, cel_bytes_t *text,
                                cel_error_t *error);

typedef struct cel_hashed_property {
    uint64_t key, value;
} cel_hashed_property_t;

/* One node of a manifest. */
typedef struct cel_node_record {
    cel_node_t *node; /* has only its kind, name and place, and this record as its user data */
    struct cel_node_record *parent;
    json_t *properties, *files;
    cel_rect_t bounds, extent; /* its own ink, and its subtree's */
    uint64_t hash, hash_below; /* of its subtree, with and without itself */

    cel_node_t *drawn; /* set by cel_manifest_attach() */

    /* Set by cel_manifest_align(). */
    struct cel_node_record *partner;
    bool reordered;
    /* It needs these only while it runs. */
    const cel_hashed_property_t *hashed;
    size_t hashed_count;
    uint64_t name_hash;
} cel_node_record_t;

typedef struct cel_manifest {
    json_t *json, *settings, *libraries, *files, *parts, *facts, *edition;
    const char *scene_file, *pixels;
    cel_node_record_t *records; /* in pre-order; never empty once read */
    size_t record_count;

    /* These are set by cel_manifest_attach(). For a stored manifest, the caller sets the first. */
    const char *scene_path; /* from the working folder; NULL for none */
    cel_matrix_t view;
} cel_manifest_t;

/* `file` names the text in messages. A failure leaves the manifest all zeros. */
cel_status_t cel_manifest_parse(const char *text, size_t size, const char *file,
                                cel_manifest_t *manifest, cel_error_t *error);
cel_status_t cel_manifest_load(const cel_context_t *context, const char *file,
                               cel_manifest_t *manifest, cel_error_t *error);
void cel_manifest_finish(cel_manifest_t *manifest);

/*
 * The edition that a manifest's text names, which may be past the newest; 1 if it names none. It is
 * found without parsing, so that a shot that passes does not pay for that.
 */
int cel_manifest_edition(const char *text);

/* What follows the first `"key":` in a manifest's text, or NULL. */
const char *cel_manifest_find_value(const char *text, const char *key);

/*
 * Whether the facts of the art files (format/facts.h) are the same, found without parsing. They
 * count as the same if either side has none on record. Lack of memory gives false.
 */
bool cel_manifest_text_has_facts_of(const char *text, const cel_scene_t *scene);
bool cel_scenes_have_same_facts(const cel_scene_t *first, const cel_scene_t *second);

/* Adds a member with the name and hash of each machine font that the scene has used, if any. */
void cel_manifest_add_machine_fonts(cel_buffer_t *text, const cel_scene_t *scene,
                                    cel_digest_cache_t *cache);

/* Adds the members "factsDigest" and "facts", if the scene has an art file. */
void cel_manifest_add_facts(cel_buffer_t *text, const cel_scene_t *scene, cel_matrix_t view);

/* Ties a manifest to the scene that it has just been written for, which must outlast it. */
cel_status_t cel_manifest_attach(cel_manifest_t *manifest, cel_scene_t *scene,
                                 const cel_render_options_t *render, cel_error_t *error);

/* Whether it was written for these pixels. */
bool cel_manifest_describes(const cel_manifest_t *manifest, const cel_image_t *golden);

/* Whether two manifests differ at most in the versions of libraries. */
bool cel_manifest_same_scene(const cel_manifest_t *first, const cel_manifest_t *second);

/* Adds where the node at `path` and each descendant were drawn. False when out of memory. */
bool cel_manifest_add_regions(const cel_manifest_t *manifest, const char *path,
                              cel_rects_t *regions);

/* The same for values that are equal, whatever the order of their keys. NULL gives 0. */
uint64_t cel_json_hash(const json_t *json);

/* Works out the records' hashes and extents again, after their properties have changed. */
void cel_manifest_sum(cel_manifest_t *manifest);

/* Calls each file by one name, and the same in both, however it was reached. The context is
 * resolved. */
cel_status_t cel_manifests_unify(cel_manifest_t *old, cel_manifest_t *new,
                                 const cel_context_t *context, cel_error_t *error);

/* The way to an absolute file from an absolute folder that ends in a slash, to free(). */
char *cel_name_between(const char *folder, const char *file);

/* The shortest name for `path` from `folder`, which may be "", to free(). NULL when out of memory.
 */
char *cel_name_from(const char *folder, const char *path);

/* The file that the manifest calls `name`, as cel_name_from() the working folder. */
char *cel_manifest_locate(const cel_manifest_t *manifest, const char *name);

/* The FILE#PART that a record shows, or NULL. */
const char *cel_record_picture(const cel_node_record_t *record);

/* The digest of the atlas frame or FILE#PART that a record shows, or NULL if it is not known. */
const char *cel_manifest_part(const cel_manifest_t *manifest, const cel_node_record_t *record);

/*
 * Of a manifest that git has left with conflict markers, the text of our side (0) or theirs (1), to
 * free(). NULL when out of memory.
 */
char *cel_manifest_side(const char *text, int side);
bool cel_manifest_has_conflict(const char *text);

/* Makes partners of the records that stand for the same node. False when out of memory. */
bool cel_manifest_align(cel_manifest_t *old, cel_manifest_t *new);

static inline cel_node_record_t *
cel_record_of(const cel_node_t *node)
{
    return node ? cel_node_user_data(node) : NULL;
}

/* `[x, y, width, height]`, or `null` when it is empty. */
void cel_json_add_rect(cel_buffer_t *text, cel_rect_t rect);

/* The reverse; empty for anything else. */
cel_rect_t cel_json_rect(const json_t *json);

typedef CEL_ARRAY(const char *) cel_keys_t;

void cel_keys_sort(cel_keys_t *keys);

#endif
