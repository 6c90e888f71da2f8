/*
 * A scene's nodes are read from a tape of their tokens, in two passes. The survey loads the
 * included files and counts the nodes that they would make, so that a cycle or a flood is refused
 * before anything is built.
 */
#ifndef CEL_FORMAT_SCENE_READ_H
#define CEL_FORMAT_SCENE_READ_H

#include "anim/play.h"
#include "format/importer.h"
#include "format/json-tape.h"
#include "format/value-json.h"

/* The keys of a node that are not properties, and those that decide how the others are read. */
typedef enum cel_role {
    CEL_ROLE_TYPE,
    CEL_ROLE_CHILDREN,
    CEL_ROLE_MASK,
    CEL_ROLE_FILE,
    CEL_ROLE_MATRIX,
    CEL_ROLE_LEVEL,
    CEL_ROLE_SET,
    CEL_ROLE_OTHER
} cel_role_t;

/* What one of a tape's keys stands for, and the value that it was last given. */
typedef struct cel_meaning {
    cel_role_t role;
    const cel_property_t *property; /* NULL until a node has it */
    const cel_entry_t *last_value;  /* what `last_slot`, which is held, was made from; or NULL */
    cel_slot_t last_slot;
} cel_meaning_t;

/* A node's object, and its members by role. */
typedef struct cel_node_entries {
    const cel_entry_t *object, *of[CEL_ROLE_OTHER + 1];
} cel_node_entries_t;

typedef struct cel_document {
    json_t *json; /* without its nodes */
    cel_tape_t nodes;
    cel_meaning_t *meanings; /* one for each of that tape's keys */
    cel_scene_t *imported;   /* instead, for an included file of another format */
    char *path;              /* to open, and for messages */
    char *folder;            /* relative to the scene's */
    cel_clip_set_t *clips;   /* an included one's, once it has had an instance */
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
    cel_map_t documents; /* the included ones, by real path and level */
    cel_buffer_t document_key;
    cel_map_t includes;                  /* from the address of a `file` value to its document */
    cel_content_t *recent_contents[256]; /* held, by hash, for later nodes that draw the same */
    bool has_own_fonts;
} cel_reader_t;

void cel_reader_init(cel_reader_t *reader, cel_scene_t *scene, const cel_load_options_t *options,
                     cel_error_t *error);

/* `status` says whether the nodes that were read still exist. */
void cel_reader_finish(cel_reader_t *reader, cel_status_t status);

/*
 * Fills the document's JSON and nodes from the bytes of its file. For another tool's format it
 * makes `imported` instead. Finish the document even after a failure.
 */
cel_status_t cel_document_parse(cel_document_t *document, const char *text, size_t size,
                                const cel_load_options_t *options, cel_error_t *error);
void cel_document_finish(cel_document_t *document);

/* `object` is one. */
cel_node_entries_t cel_node_entries(const cel_document_t *document, const cel_entry_t *object);

/* Reads an included file, whose path and folder are set, into its JSON or its imported scene. */
cel_status_t cel_document_read(cel_reader_t *reader, cel_document_t *document, const char *level);

/* Adds one of a document's fonts, or the machine's, to the scene's. */
cel_status_t cel_document_add_font(cel_reader_t *reader, const cel_document_t *document,
                                   const char *name);
void cel_document_add_system_fonts(cel_reader_t *reader, const cel_document_t *document);

/* Checks the top level of `document`, surveys its nodes and adds its fonts to the scene. */
cel_status_t cel_survey_document(cel_reader_t *reader, cel_document_t *document, uint64_t depth);

cel_status_t cel_survey_node(cel_reader_t *reader, cel_document_t *document,
                             const cel_entry_t *entry, const cel_place_t *place,
                             uint64_t outer_depth, uint64_t depth);

/* Builds a surveyed node, which the caller then owns. */
cel_status_t cel_read_node(cel_reader_t *reader, const cel_document_t *document,
                           const cel_entry_t *entry, const cel_place_t *place, cel_node_t **node);

/* Gives an include the nodes and clips of its file. */
cel_status_t cel_read_included(cel_reader_t *reader, const cel_entry_t *file, cel_node_t *node);

/* Once it has its nodes: applies its `set`, which may be NULL, and checks its `animation`. */
cel_status_t cel_finish_include(cel_reader_t *reader, const cel_document_t *document,
                                const cel_entry_t *set, const cel_place_t *place, cel_node_t *node);

/* As cel_scene_assign(), below `root`. It gives the node that changed. */
cel_status_t cel_assign(const cel_json_source_t *source, cel_node_t *root, const char *assignment,
                        cel_node_t **node, cel_error_t *error);

/* Sets the property of `node` that `member` is the value of. */
cel_status_t cel_read_property(cel_reader_t *reader, const cel_document_t *document,
                               const cel_entry_t *member, const cel_place_t *place,
                               cel_node_t *node);

/* The property of `kind` that `member` is the value of, or NULL. */
const cel_property_t *cel_member_property(const cel_document_t *document, const cel_entry_t *member,
                                          cel_kind_t kind);
void cel_meaning_forget(cel_meaning_t *meaning);

/* Lets `node` use the content of a recent one, if that is the same. */
void cel_share_content(cel_reader_t *reader, cel_node_t *node);

/* The notes among the keys of `object` as a string to free(); NULL if there are none. */
cel_status_t cel_read_notes(json_t *object, char **notes, cel_error_t *error);

/* `folder` goes before the names of files. */
cel_status_t cel_read_clips(cel_scene_t *scene, const char *folder, json_t *json,
                            const cel_place_t *place, cel_error_t *error);

#endif
