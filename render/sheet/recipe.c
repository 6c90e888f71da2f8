/* Making the sheets of many recipes at once, and then saving or checking them. */
#include "sheet/recipe.h"

#include <celtree/sequence.h>

#include "base/context.h"
#include "base/filename.h"
#include "sheet/progress.h"
#include "sheet/sheet.h"

#include <stdlib.h>

typedef struct build {
    cel_build_options_t options;
    cel_context_t context;
    cel_making_t *makings;
    size_t count;
    pthread_mutex_t lock;
    cel_progress_t progress;
} build_t;

static void
hear_warning(void *data, const cel_warning_t *warning)
{
    cel_making_t *making = data;

    pthread_mutex_lock(making->lock);
    /* Such a folder may have been packed before its files could be read. */
    making->warnings += strcmp(warning->code, "passed-over") != 0;
    cel_warning_give(making->caller, *warning);
    pthread_mutex_unlock(making->lock);
}

static bool
has_any(const char *const *list)
{
    return list && *list;
}

static cel_status_t
find_paths(cel_making_t *making, cel_error_t *error)
{
    const cel_recipe_t *recipe = &making->recipe;

    if (!recipe->output || (!has_any(recipe->inputs) && !has_any(recipe->image_names)))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "a sheet needs inputs and an output");
    making->base = cel_filename_within(recipe->folder ? recipe->folder : "", "");
    if (making->base)
        making->output = recipe->folder ? cel_filename_join(making->base, recipe->output)
                                        : strdup(recipe->output);
    making->folder = making->output ? cel_filename_folder(making->output) : NULL;
    return making->folder ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
create_packers(cel_making_t *making, cel_pack_options_t options, cel_error_t *error)
{
    const cel_recipe_t *recipe = &making->recipe;

    if (recipe->scale_count > CEL_MOST_SCALES)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "past the limit of %d scales", CEL_MOST_SCALES);
    making->count = recipe->scale_count > 0 ? recipe->scale_count : 1;
    for (size_t i = 0; i < making->count; i++) {
        options.scale = recipe->scale_count > 0 ? recipe->scales[i] : options.scale;
        CEL_TRY(cel_packer_create(&options, &making->packers[i], error));
        making->packers[i]->folder = making->base;
        for (size_t j = 0; j < recipe->rule_count; j++)
            CEL_TRY(cel_packer_add_rule(making->packers[i], recipe->rules[j].glob,
                                        recipe->rules[j].options, error));
        for (size_t j = 0; recipe->image_names && recipe->image_names[j]; j++)
            CEL_TRY(cel_packer_add_image(making->packers[i], recipe->image_names[j],
                                         recipe->images[j], error));
    }
    return CEL_OK;
}

static cel_status_t
pack_scale(cel_making_t *making, size_t index, cel_error_t *error)
{
    const char *first = cel_filename_base(making->output),
               *extension = cel_filename_extension(first);
    const cel_named_files_t *images = &making->images;
    cel_packer_t *packer = making->packers[index];
    cel_buffer_t name = {0};

    CEL_TRY(cel_packer_add_files(packer, (const char *const *)images->names.items,
                                 (const char *const *)images->paths.items, images->paths.count,
                                 error));
    for (size_t i = making->recipe.shared_rule_count; index == 0 && i < packer->sprite_rules.count;
         i++)
        if (!packer->sprite_rules.items[i].is_used)
            cel_warn(&making->context, "unused-rule",
                     making->recipe.place ? making->recipe.place : making->output,
                     "the rule for \"%s\" matches no sprite", packer->sprite_rules.items[i].glob);
    cel_buffer_printf(&name, "%.*s", (int)(extension - first), first);
    if (making->count > 1 && packer->options.scale != 1)
        cel_buffer_printf(&name, "@%.15gx", packer->options.scale);
    cel_buffer_text(&name, extension);
    cel_status_t status = name.failed
                              ? cel_out_of_memory(error)
                              : cel_packer_pack(packer, name.data, &making->sheets[index], error);
    cel_buffer_finish(&name);
    return status;
}

static cel_status_t
make_sheets(cel_making_t *making, cel_pack_options_t options, cel_error_t *error)
{
    CEL_TRY(create_packers(making, options, error));
    if (has_any(making->recipe.inputs))
        CEL_TRY(cel_making_find_inputs(making, error));
    CEL_TRY(cel_making_add_sheets(making, error));
    CEL_TRY(cel_making_add_scenes(making, error));
    for (size_t i = 0; i < making->count; i++)
        CEL_TRY(pack_scale(making, i, error));
    return cel_making_check_warnings(making, 0, making->output, error);
}

static cel_status_t
name_recipe(const cel_making_t *making, cel_status_t status, cel_error_t *error)
{
    return making->recipe.place ? cel_error_in(error, status, making->recipe.place) : status;
}

/* Only the sheets' files stay in memory afterwards. */
static cel_status_t
make(void *data, size_t index, int jobs, cel_error_t *error)
{
    build_t *build = data;
    cel_making_t *making = &build->makings[index];
    cel_pack_options_t options = cel_pack_options_defaults();
    char *template_file = NULL;

    CEL_TRY(name_recipe(making, find_paths(making, error), error));
    cel_options_read(&options, sizeof options, making->recipe.options);
    options.context = &making->context;
    options.files_only = true;
    options.jobs = jobs;
    options.progress = build->count == 1 ? build->options.progress : NULL;
    options.progress_data = build->options.data;
    if (options.template_file && making->recipe.folder &&
        !(options.template_file = template_file =
              cel_filename_join(making->base, options.template_file)))
        return cel_out_of_memory(error);
    cel_status_t status = make_sheets(making, options, error);
    for (size_t i = 0; i < making->count; i++)
        cel_packer_destroy(making->packers[i]);
    free(template_file);
    cel_progress_step(&build->progress);
    return name_recipe(making, status, error);
}

/* `claimed` leads from each file of the earlier sheets to its recipe. */
static cel_status_t
claim_file(cel_making_t *making, const char *folder, const char *name, cel_map_t *claimed,
           cel_error_t *error)
{
    char *path = cel_filename_append(folder, name);

    if (!path)
        return cel_out_of_memory(error);
    const cel_making_t *other = cel_map_get(claimed, path, strlen(path));
    bool is_claimed = !other && cel_map_put(claimed, path, strlen(path), making);
    free(path);
    if (other)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s%s: is a file of two sheets, %s and %s",
                        making->folder, name, other->output, making->output);
    return is_claimed ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
check_targets(const build_t *build, cel_making_t *making, cel_map_t *claimed, cel_error_t *error)
{
    char *folder = NULL;
    cel_status_t status = build->count + making->count > 2
                              ? cel_filename_absolute_folder(making->folder, &folder, error)
                              : CEL_OK;

    for (size_t i = 0; folder && i < making->count; i++) {
        const cel_sheet_t *sheet = making->sheets[i];
        for (size_t j = 0; status == CEL_OK && j < sheet->file_count; j++)
            status = claim_file(making, folder, sheet->files[j].name, claimed, error);
        if (status == CEL_OK && !build->options.check)
            status = cel_sheet_check_targets(sheet, making->folder, error);
    }
    free(folder);
    return status;
}

/* `different` receives the first failure of a check, after which the others still run. */
static cel_status_t
deliver(const build_t *build, const cel_making_t *making, cel_error_t *different,
        cel_error_t *error)
{
    const cel_build_options_t *options = &build->options;

    if (!options->check)
        CEL_TRY(cel_sheets_save((const cel_sheet_t *const *)making->sheets, making->count,
                                making->folder, error));
    for (size_t i = 0; i < making->count; i++) {
        cel_error_t failure = {0};
        cel_status_t status = options->check
                                  ? cel_sheet_check(making->sheets[i], making->folder,
                                                    options->on_finding, options->data, &failure)
                                  : CEL_OK;
        if (status == CEL_OK && options->on_sheet)
            options->on_sheet(options->data, making->sheets[i], making->folder);
        if (status != CEL_OK && status != CEL_ERROR_DIFFERENT)
            return CEL_FAIL(error, status, "%s", failure.message);
        if (different->status == CEL_OK)
            *different = failure;
    }
    return CEL_OK;
}

static cel_status_t
run(build_t *build, const cel_recipe_t *const *recipes, cel_load_cache_t *cache, cel_error_t *error)
{
    cel_error_t different = {0};
    cel_map_t claimed = {0};

    for (size_t i = 0; i < build->count; i++) {
        cel_making_t *making = &build->makings[i];
        *making = (cel_making_t){cel_recipe_defaults(),
                                 cel_context_diverted(build->context, hear_warning, making),
                                 &build->context,
                                 &build->lock,
                                 .is_strict = build->options.strict,
                                 .cache = cache};
        cel_options_read(&making->recipe, sizeof making->recipe, recipes[i]);
    }
    cel_status_t status = cel_batch_run(build->count, build->options.jobs, make, build, error);
    for (size_t i = 0; status == CEL_OK && i < build->count; i++)
        status = name_recipe(&build->makings[i],
                             check_targets(build, &build->makings[i], &claimed, error), error);
    cel_map_finish(&claimed, NULL);
    for (size_t i = 0; status == CEL_OK && i < build->count; i++)
        status = deliver(build, &build->makings[i], &different, error);
    CEL_TRY(status);
    return different.status == CEL_OK ? CEL_OK
                                      : CEL_FAIL(error, different.status, "%s", different.message);
}

static void
finish_making(cel_making_t *making)
{
    for (size_t i = 0; i < making->count; i++)
        cel_sheet_destroy(making->sheets[i]);
    cel_strings_finish(&making->images.paths);
    cel_strings_finish(&making->images.names);
    cel_strings_finish(&making->scenes.paths);
    cel_strings_finish(&making->scenes.names);
    cel_strings_finish(&making->descriptions);
    free(making->base);
    free(making->output);
    free(making->folder);
}

cel_status_t
cel_recipes_build(const cel_recipe_t *const *recipes, size_t count,
                  const cel_build_options_t *given, cel_error_t *error)
{
    cel_build_options_t options = cel_build_options_defaults();

    cel_options_read(&options, sizeof options, given);
    build_t build = {
        options,
        cel_context_resolve(options.context),
        calloc(count + 1, sizeof(cel_making_t)),
        count,
        PTHREAD_MUTEX_INITIALIZER,
        {count > 1 ? options.progress : NULL, options.data, 0, count, PTHREAD_MUTEX_INITIALIZER}};
    cel_load_cache_t *cache = cel_load_cache_create();
    build.context.guard = cel_guard_share(build.context.guard);
    cel_status_t status = build.makings && cache && build.context.guard
                              ? run(&build, recipes, cache, error)
                              : cel_out_of_memory(error);
    for (size_t i = 0; build.makings && i < count; i++)
        finish_making(&build.makings[i]);
    free(build.makings);
    cel_load_cache_destroy(cache);
    cel_guard_destroy(build.context.guard);
    return status;
}
