/*
 * A scene is read in two passes. The survey loads the included files and counts the nodes that they
 * would make, so that a cycle or a flood is refused before anything is built.
 */
#ifndef CEL_FORMAT_SCENE_READ_H
#define CEL_FORMAT_SCENE_READ_H

#include "format/importer.h"
#include "format/value-json.h"

typedef struct cel_document {
    json_t *json;
    cel_scene_t *imported; /* instead, for an included file of another format */
    char *path;   /* to open, and for messages */
    char *folder; /* relative to the scene's */
    uint64_t node_count, depth;
    uint64_t included_bytes; /* about what its included nodes would take, written out */
    bool is_included;
    bool is_open; /* the survey is inside it */
} cel_document_t;

/* A warning waits until the tree is whole, and its node has a path. */
typedef struct cel_held_warning {
    cel_warning_t *warning;
    const cel_node_t *node;
} cel_held_warning_t;

typedef struct cel_reader {
    cel_scene_t *scene;
    const cel_load_options_t *options;
    cel_context_t context;  /* the scene's, with its warnings held */
    const cel_node_t *node; /* the one being read, or NULL */
    CEL_ARRAY(cel_held_warning_t) warnings;
    cel_error_t *error;
    cel_map_t documents; /* the included ones, by real path */
    cel_map_t includes;  /* from the address of a `file` value to its document */
    bool has_own_fonts;
} cel_reader_t;

void cel_reader_init(cel_reader_t *reader, cel_scene_t *scene, const cel_load_options_t *options, cel_error_t *error);

/* `status` says whether the nodes that were read still exist. */
void cel_reader_finish(cel_reader_t *reader, cel_status_t status);

/* `importer` is NULL for our own JSON. */
cel_status_t cel_scene_build(const cel_input_t *input, const cel_importer_t *importer, const cel_load_options_t *options,
                             cel_scene_t **scene, cel_error_t *error);

/* Reads an included file, whose path and folder are set, into its JSON or its imported scene. */
cel_status_t cel_document_read(cel_reader_t *reader, cel_document_t *document);

/* Adds one of a document's fonts, or the machine's, to the scene's. */
cel_status_t cel_document_add_font(cel_reader_t *reader, const cel_document_t *document, const char *name);
void cel_document_add_system_fonts(cel_reader_t *reader, const cel_document_t *document);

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
