/* From a project file to its recipes. */
#include "base/buffer.h"
#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"
#include "sheet/project-keys.h"
#include "sheet/rules.h"

#include <stdlib.h>

struct cel_project {
    json_t *json;
    cel_blocks_t blocks;
    CEL_ARRAY(const cel_recipe_t *) recipes;
};

typedef CEL_ARRAY(cel_pack_rule_t) rules_t;

void
cel_project_destroy(cel_project_t *project)
{
    if (!project)
        return;
    for (size_t i = 0; i < project->blocks.count; i++)
        free(project->blocks.items[i]);
    free(project->blocks.items);
    free(project->recipes.items);
    json_decref(project->json);
    free(project);
}

const cel_recipe_t *const *
cel_project_recipes(const cel_project_t *project, size_t *count)
{
    *count = project->recipes.count;
    return project->recipes.items;
}

static cel_status_t
read_rule(cel_project_t *project, json_t *json, const cel_place_t *place, rules_t *rules,
          cel_error_t *error)
{
    cel_rule_entry_t *entry = cel_blocks_keep(&project->blocks, malloc(sizeof *entry));
    cel_sprite_options_t checked;

    if (!entry)
        return cel_out_of_memory(error);
    *entry = (cel_rule_entry_t){.options = cel_sprite_options_defaults()};
    CEL_TRY(cel_rule_entry_read(&project->blocks, json, place, entry, error));
    if (!entry->globs)
        return cel_json_expected(NULL, CEL_PLACE_KEY(place, "match"), "a glob", error);
    CEL_TRY(
        cel_json_blame(error, cel_sprite_options_read(&entry->options, &checked, error), place));
    for (const char *const *glob = entry->globs; *glob; glob++)
        if (!CEL_PUSH(*rules, (cel_pack_rule_t){*glob, &entry->options}))
            return cel_out_of_memory(error);
    return CEL_OK;
}

/* Reads `json` over what `entry` has. Its rules follow those that are there. */
static cel_status_t
read_entry(cel_project_t *project, json_t *json, const cel_place_t *place, cel_sheet_entry_t *entry,
           cel_error_t *error)
{
    const cel_place_t list = {place, "rules", 0};
    cel_recipe_t *recipe = &entry->recipe;
    rules_t rules = {0};

    entry->rules = NULL;
    recipe->shared_rule_count = recipe->rule_count;
    CEL_TRY(cel_sheet_entry_read(&project->blocks, json, place, entry, error));
    if (json_array_size(entry->rules) == 0)
        return CEL_OK;
    cel_status_t status = CEL_OK;
    for (size_t i = 0; status == CEL_OK && i < recipe->rule_count; i++)
        status = CEL_PUSH(rules, recipe->rules[i]) ? CEL_OK : cel_out_of_memory(error);
    for (size_t i = 0; status == CEL_OK && i < json_array_size(entry->rules); i++)
        status = read_rule(project, json_array_get(entry->rules, i), CEL_PLACE_ITEM(&list, i),
                           &rules, error);
    recipe->rules = cel_blocks_keep(&project->blocks, rules.items);
    recipe->rule_count = rules.count;
    return recipe->rules || rules.count == 0 || status != CEL_OK ? status
                                                                 : cel_out_of_memory(error);
}

static cel_status_t
read_sheet(cel_project_t *project, json_t *json, const cel_place_t *place,
           const cel_sheet_entry_t *defaults, cel_error_t *error)
{
    cel_sheet_entry_t *entry = cel_blocks_keep(&project->blocks, malloc(sizeof *entry));
    cel_buffer_t name = {0};

    if (!entry || !CEL_PUSH(project->recipes, &entry->recipe))
        return cel_out_of_memory(error);
    *entry = *defaults;
    entry->recipe.options = &entry->options;
    CEL_TRY(read_entry(project, json, place, entry, error));
    if (!entry->recipe.output)
        return cel_json_expected(NULL, CEL_PLACE_KEY(place, "output"), "the first page's file",
                                 error);
    if (!entry->recipe.inputs || !*entry->recipe.inputs)
        return cel_json_expected(json_object_get(json, "inputs"), CEL_PLACE_KEY(place, "inputs"),
                                 "files, folders or globs", error);
    /* The defaults may serve both kinds of page, and each takes its own. */
    bool is_webp = strcasecmp(cel_filename_extension(entry->recipe.output), ".webp") == 0;
    if (!json_object_get(json, is_webp ? "colors" : "quality"))
        *(is_webp ? &entry->options.colors : &entry->options.quality) = 0;
    if (json_object_get(json, "format") && !json_object_get(json, "template"))
        entry->options.template_file = NULL;
    cel_buffer_printf(&name, "%s: sheets[%zu]", place->parent->parent->key, place->index);
    entry->recipe.place = cel_blocks_keep(&project->blocks, cel_buffer_take_text(&name));
    return entry->recipe.place ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
read_project(cel_project_t *project, const char *path, cel_error_t *error)
{
    const cel_place_t file = {NULL, path, 0}, list = {&file, "sheets", 0};
    cel_sheet_entry_t defaults = {cel_recipe_defaults(), cel_pack_options_defaults()};
    json_t *sheets = json_object_get(project->json, "sheets"), *value;
    const char *key;

    defaults.recipe.folder = cel_blocks_keep(&project->blocks, cel_filename_folder(path));
    if (!defaults.recipe.folder)
        return cel_out_of_memory(error);
    if (json_array_size(sheets) == 0)
        return cel_json_expected(sheets, &list, "a list of at least one sheet", error);
    json_object_foreach (project->json, key, value) {
        if (strcmp(key, "defaults") == 0)
            CEL_TRY(read_entry(project, value, CEL_PLACE_KEY(&file, key), &defaults, error));
        else if (value != sheets && !cel_json_is_note(key))
            return CEL_FAIL(error, CEL_ERROR_FORMAT,
                            "%s: %s: unknown key; expected defaults or sheets", path, key);
    }
    for (size_t i = 0; i < json_array_size(sheets); i++)
        CEL_TRY(read_sheet(project, json_array_get(sheets, i), CEL_PLACE_ITEM(&list, i), &defaults,
                           error));
    return CEL_OK;
}

cel_status_t
cel_project_parse(const char *text, size_t size, const char *path, cel_project_t **project,
                  cel_error_t *error)
{
    cel_project_t *made = calloc(1, sizeof *made);
    cel_status_t status =
        made ? cel_json_parse(text, size, path, &made->json, error) : cel_out_of_memory(error);

    if (status == CEL_OK)
        status = read_project(made, path, error);
    if (status == CEL_OK)
        *project = made;
    else
        cel_project_destroy(made);
    return status;
}

cel_status_t
cel_project_load(const cel_context_t *given, const char *path, cel_project_t **project,
                 cel_error_t *error)
{
    const cel_context_t context = cel_context_resolve(given);
    cel_bytes_t text;

    CEL_TRY(cel_file_read(&context, path, context.max_file_bytes, &text, error));
    cel_status_t status = cel_project_parse(text.data, text.size, path, project, error);
    free(text.data);
    return status;
}
