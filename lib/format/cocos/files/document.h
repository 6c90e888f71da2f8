/* A scene, prefab or clip file: a list of objects that refer to each other by position. */
#ifndef CEL_FORMAT_COCOS_FILES_DOCUMENT_H
#define CEL_FORMAT_COCOS_FILES_DOCUMENT_H

#include "format/cocos/import.h"

typedef enum cocos_survey {
    COCOS_UNSURVEYED,
    COCOS_SURVEYING,
    COCOS_SURVEYED
} cocos_survey_t;

typedef struct cocos_document {
    const char *file;
    json_t *objects;
    cocos_survey_t survey;
    uint64_t node_count; /* with its prefabs expanded */
    double bytes;        /* about what those nodes will take */
} cocos_document_t;

/* A field, or an item of a field that is a list; for a reference, its object or NULL. */
json_t *cel_cocos_follow(const cocos_document_t *document, const json_t *object, const char *key);
json_t *cel_cocos_item(const cocos_document_t *document, const json_t *object, const char *key,
                       size_t index);
size_t cel_cocos_count(const json_t *object, const char *key);

/* The root node of a scene or prefab; NULL for any other file. */
json_t *cel_cocos_document_root(const cocos_document_t *document);

/* The cc.PrefabInstance of a node that stands for a prefab, or NULL. */
json_t *cel_cocos_instance_of(const cocos_document_t *document, const json_t *node);

/* The prefab that such a node stands for; NULL if it is missing. */
cocos_document_t *cel_cocos_prefab_of(cocos_import_t *import, const cocos_document_t *document,
                                      const json_t *node);

/*
 * Checks that the nodes of a scene or prefab, and of each prefab in it, form a Cocos Creator 3 tree
 * within the limits. Each file is walked once, however often it is used.
 */
bool cel_cocos_document_survey(cocos_import_t *import, cocos_document_t *document);

#endif
