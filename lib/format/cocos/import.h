/*
 * One import's state. Its first failure sticks: after that, the functions that take it do nothing
 * and give NULL, so a caller checks only where it would loop or read a result.
 */
#ifndef CEL_FORMAT_COCOS_IMPORT_H
#define CEL_FORMAT_COCOS_IMPORT_H

#include <celtree/property.h>

#include "base/memory.h"
#include "format/cocos/files/field.h"
#include "format/cocos/files/project.h"
#include "format/cocos/omission.h"

typedef struct cocos_import {
    cel_status_t status;
    cel_error_t *error;
    const cel_context_t *context; /* resolved */
    cel_scene_t *scene;
    cocos_omissions_t omissions;
    uint64_t node_count, pose_count, steps;

    cel_load_cache_t *cache;
    cocos_project_t project;
    const char *folder; /* that of the file being imported */
    char *to_assets;    /* the way from there to the project's assets */
    const cocos_index_t *index;
    cel_map_t assets; /* those used so far, by uuid */

    double zoom; /* frame pixels to a world unit */
} cocos_import_t;

/* Keeps `status`, whose message is in `import->error`. True while nothing has failed. */
static inline bool
cocos_check(cocos_import_t *import, cel_status_t status)
{
    if (import->status == CEL_OK)
        import->status = status;
    return import->status == CEL_OK;
}

static inline bool
cocos_ok(const cocos_import_t *import)
{
    return import->status == CEL_OK;
}

/* Records a lack of memory unless `done`. True while nothing has failed. */
static inline bool
cocos_allocated(cocos_import_t *import, bool done)
{
    if (!done && cocos_ok(import))
        import->status = cel_out_of_memory(import->error);
    return done && cocos_ok(import);
}

/*
 * Counts searching and copying, which prefabs multiply as they do nodes, against an allowance for
 * each node of the limit. A step is about one comparison. True while nothing has failed.
 */
bool cel_cocos_spend(cocos_import_t *import, uint64_t steps);

void cel_cocos_omit(cocos_import_t *import, cocos_omission_t kind, const char *name);

/* A node that `parent` owns, or the caller when that is NULL. */
cel_node_t *cel_cocos_add_node(cocos_import_t *import, cel_node_t *parent, cel_kind_t kind,
                               const char *name);

void cel_cocos_set(cocos_import_t *import, cel_node_t *node, const char *property,
                   cel_value_t value);
void cel_cocos_set_number(cocos_import_t *import, cel_node_t *node, const char *property,
                          double number);
void cel_cocos_set_position(cocos_import_t *import, cel_node_t *node, double x, double y);
void cel_cocos_set_size(cocos_import_t *import, cel_node_t *node, double width, double height);

/* Sets a property to `text`, which this empties. */
void cel_cocos_set_built(cocos_import_t *import, cel_node_t *node, const char *property,
                         cel_buffer_t *text);

/* Sets the size of the scene's frame, within the limits. */
void cel_cocos_set_frame(cocos_import_t *import, double width, double height);

/* Adds a box to path data. */
void cel_cocos_add_box(cel_buffer_t *path, cel_box_t box);

/* Clips `node` to a box in its own space. */
void cel_cocos_clip_to(cocos_import_t *import, cel_node_t *node, cel_box_t box);

#define COCOS_LIST(...)                                                                            \
    cel_list((const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

#endif
