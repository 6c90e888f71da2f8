/* Making sheets from files on disk, as "celtree pack" does, and the project files that list them.
 */
#ifndef CELTREE_PROJECT_H
#define CELTREE_PROJECT_H

#include <celtree/sheet.h>

CEL_BEGIN_DECLS

/** The arguments of cel_packer_add_rule(). @since 0.3 */
typedef struct cel_pack_rule {
    const char *glob;
    const cel_sprite_options_t *options;
} cel_pack_rule_t;

/** How one sheet is made. Each list of strings ends with NULL, or is NULL. @since 0.3 */
typedef struct cel_recipe {
    size_t size;
    const char *output; /**< The first page. */
    /** Images, folders, scenes, artists' files and sheets, or globs for them. */
    const char *const *inputs;
    const char *const *excludes; /**< Globs, as in .gitignore, for files to leave out. */
    const char *also;   /**< What folders also give: any of "aseprite,gif,ldtk,svg,tiled". */
    const char *folder; /**< That paths are relative to; NULL for the working folder. */
    const char *place;  /**< Where the recipe is written, to go before its errors; or NULL. */
    const cel_pack_options_t *options; /**< Its context, jobs and progress are not used. */
    /** A sheet for each. With several, each but 1 is named like SHEET@2x.png. */
    const double *scales;
    size_t scale_count;
    const cel_pack_rule_t *rules;
    size_t rule_count;
    size_t
        shared_rule_count;   /**< So many of the first rules may match nothing without a warning. */
    cel_bytes_t given_scene; /**< The JSON for the input "-". */
    /** Further sprites, from memory: an image for each name. With them, no inputs are needed. */
    const char *const *image_names;
    const cel_image_t *const *images;

    /* The rest are for scenes, as the options of the command are. */
    const char *node, *level, *camera;
    const char *const *animations, *const *assignments;
    int width, height;
    bool has_time, has_background;
    double time;
    cel_color_t background;
} cel_recipe_t;

/** No inputs and no output. @since 0.3 */
static inline cel_recipe_t
cel_recipe_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_recipe_t);
}

typedef struct cel_build_options {
    size_t size;
    const cel_context_t *context; /**< It hears warnings one at a time. */
    int jobs;                     /**< Threads; 0 for one per core. */
    bool check;                   /**< Compare with the files on disk, and write nothing. */
    bool strict;                  /**< A warning is an error. */
    /** Hears, in order, of each sheet that is now up to date in @p folder, which ends in a slash.
     */
    void (*on_sheet)(void *data, const cel_sheet_t *sheet, const char *folder);
    cel_sheet_listener_t on_finding; /**< Hears of each file that the check finds to differ. */
    /** Hears of each finished sheet or, with one recipe, as in cel_pack_options_t. */
    void (*progress)(void *data, uint64_t done, uint64_t total);
    void *data; /**< For those three. */
} cel_build_options_t;

/** Save the sheets, on all cores. @since 0.3 */
static inline cel_build_options_t
cel_build_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_build_options_t);
}

/**
 * Make the sheets of @p count recipes, and save them or check them. Nothing is written unless all
 * can be made.
 *
 * @retval CEL_ERROR_DIFFERENT The check found a sheet that must be saved again.
 * @retval CEL_ERROR_ARGUMENT Two sheets would write one file, or a warning came under `strict`.
 * @return Otherwise as the packer's functions and cel_sheets_save().
 * @since 0.3
 */
CEL_API cel_status_t cel_recipes_build(const cel_recipe_t *const *recipes, size_t count,
                                       const cel_build_options_t *options, cel_error_t *error);

/** The recipes of a project file. Once read it does not change. @since 0.3 */
typedef struct cel_project cel_project_t;

/**
 * Read a project file, as docs/project.schema.json describes it.
 *
 * @param project Receives a project that the caller owns.
 * @retval CEL_ERROR_FORMAT The message names the file and the key.
 * @since 0.3
 */
CEL_API cel_status_t cel_project_load(const cel_context_t *context, const char *path,
                                      cel_project_t **project, cel_error_t *error);

/** As cel_project_load(), from memory. Its paths are relative to that of @p path. @since 0.3 */
CEL_API cel_status_t cel_project_parse(const char *text, size_t size, const char *path,
                                       cel_project_t **project, cel_error_t *error);

/** Its recipes, for cel_recipes_build(). @p count receives their number. @since 0.3 */
CEL_API const cel_recipe_t *const *cel_project_recipes(const cel_project_t *project, size_t *count);

/** Free @p project. @since 0.3 */
CEL_API void cel_project_destroy(cel_project_t *project);

CEL_END_DECLS

#endif
