/*
 * A scene is read in two passes. The survey loads the included files and counts the nodes that they
 * would make, so that a cycle or a flood is refused before anything is built.
 */
#ifndef CEL_FORMAT_SCENE_READ_H
#define CEL_FORMAT_SCENE_READ_H

#include "format/value-json.h"
#include "scene/scene.h"

typedef struct cel_document {
    json_t *json;
    char *path;   /* to open, and for messages */
    char *folder; /* relative to the scene's */
    uint64_t node_count, depth;
    uint64_t included_bytes; /* about what its included nodes would take, written out */
    bool is_included;
    bool is_open; /* the survey is inside it */
} cel_document_t;

typedef struct cel_reader {
    cel_scene_t *scene;
    cel_error_t *error;
    cel_map_t documents; /* the included ones, by real path */
    cel_map_t includes;  /* from the address of a `file` value to its document */
    bool has_own_fonts;
} cel_reader_t;

void cel_reader_finish(cel_reader_t *reader);

/* Checks the top level of `document`, surveys its nodes and adds its fonts to the scene. */
cel_status_t cel_survey_document(cel_reader_t *reader, cel_document_t *document, uint64_t depth);

cel_status_t cel_survey_node(cel_reader_t *reader, cel_document_t *document, json_t *json,
                             const cel_place_t *place, uint64_t outer_depth, uint64_t depth);

/* Builds a surveyed node, which the caller then owns. */
cel_status_t cel_read_node(cel_reader_t *reader, const cel_document_t *document, json_t *json,
                           const cel_place_t *place, cel_node_t **node);

/* The notes among the keys of `object` as a string to free(); NULL if there are none. */
cel_status_t cel_read_notes(json_t *object, char **notes, cel_error_t *error);

cel_status_t cel_read_clips(cel_scene_t *scene, json_t *json, const cel_place_t *place,
                            cel_error_t *error);

#endif
