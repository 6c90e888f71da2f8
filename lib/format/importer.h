/* Another tool's format is a folder that defines an importer, and a row in importer-table.c. */
#ifndef CEL_FORMAT_IMPORTER_H
#define CEL_FORMAT_IMPORTER_H

#include "format/json.h"
#include "scene/scene.h"

/* A file that is to be read as a scene. */
typedef struct cel_input {
    const char *path;
    const char *data;
    size_t size;
    json_t *json; /* NULL unless it parses as that */
} cel_input_t;

/* Straight RGBA in a shared block. */
typedef struct cel_picture_data {
    int width, height;
    uint8_t rgba[];
} cel_picture_data_t;

struct cel_shot_file;

/* Contexts and options are resolved. What follows `load` may be NULL. */
typedef struct cel_importer {
    const char *name; /* such as "cocos" */
    const char *const
        *extensions; /* by which a search of a folder finds its files; NULL ends them */
    bool (*recognises)(const cel_input_t *input);
    /* Fills a new scene whose file is set. After a failure it is fit only to be destroyed. */
    cel_status_t (*load)(cel_scene_t *scene, const cel_input_t *input,
                         const cel_load_options_t *options, cel_error_t *error);

    /*
     * Pixels of its own, for the images that nodes call "FILE#PART", or just "FILE" with a `part`
     * of "". `open_pictures` gives a shared block, which a renderer keeps and threads share.
     */
    cel_status_t (*open_pictures)(const cel_context_t *context, const cel_input_t *input,
                                  const void **pictures, size_t *bytes, cel_error_t *error);
    cel_status_t (*picture)(const cel_context_t *context, const void *pictures, const char *part,
                            const cel_picture_data_t **picture, cel_error_t *error);
    bool is_image; /* that its scene draws, as any sprite could */

    /* Its shots, as a scene's `test` key would list them. Otherwise it has one. */
    cel_status_t (*shots)(const cel_context_t *context, const cel_input_t *input, json_t **test,
                          cel_error_t *error);
    /*
     * So that a shot does not cost as much as the whole file. `open_shots` gives a shared block,
     * even when it fails, which threads share. `load_shot` is as `load`, but gives
     * CEL_ERROR_NOT_FOUND for a shot that needs the whole file.
     */
    cel_status_t (*open_shots)(const cel_context_t *context, const cel_input_t *input,
                               const void **block, cel_error_t *error);
    cel_status_t (*load_shot)(cel_scene_t *scene, const void *block,
                              const struct cel_shot_file *shot, const cel_load_options_t *options,
                              cel_error_t *error);
    const char *const *excused; /* the codes of the warnings that fail no test; NULL ends them */
    /* Sets `*goldens` if the folder `name` must not lie in `folder`, the absolute one of `path`. */
    cel_status_t (*place_goldens)(const char *path, const char *folder, const char *name,
                                  char **goldens);
    bool (*is_generated)(const char *folder); /* by its editor, so that searches pass over it */
    bool (*fits_frame)(const char *path);     /* to its content, so the frame is never the cause */
    const char *sidecar;     /* the suffix of a file that each asset needs beside it */
    bool is_always_searched; /* a search of a folder takes its files without --also */
} cel_importer_t;

/* NULL past the last. */
const cel_importer_t *cel_importer_at(size_t index);

/* By extension; NULL for none. */
const cel_importer_t *cel_importer_for_name(const char *path);

/* How much of an image's name is its file's: all, unless it is an importer's FILE#PART. */
size_t cel_picture_file_length(const char *name);

/* `importer` may be NULL. */
bool cel_importer_excuses(const cel_importer_t *importer, const char *code);

/*
 * Parses what it can of a file's bytes, which `input` borrows, and tells whose they are: NULL for
 * our own JSON. Release `input->json` afterwards, even after a failure.
 */
cel_status_t cel_input_open(cel_input_t *input, const char *path, const char *data, size_t size,
                            const cel_importer_t **importer, cel_error_t *error);

/* Its second half, for an input whose parse as JSON had the outcome `parsed`. */
cel_status_t cel_input_recognise(const cel_input_t *input, const cel_error_t *parsed,
                                 const cel_importer_t **importer, cel_error_t *error);

/* Fails, saying which it is, for a well-known format that we do not read. */
cel_status_t cel_input_refuse_known(const cel_input_t *input, cel_error_t *error);

#endif
