/* Naming the shots, and choosing those that this run checks. */
#include "golden/suite/suite.h"

#include "base/context.h"
#include "base/filename.h"
#include "base/glob.h"
#include "base/text.h"
#include "golden/suite/layout.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

struct cel_planner {
    cel_test_run_t *run;
    size_t found, selected;
    bool *matched; /* for each filter */
};

/* A glob may leave out leading folders, unless it starts with "./". */
static bool
matches_path(const char *glob, const char *path)
{
    if (strncmp(glob, "./", 2) == 0)
        return cel_wildcard_matches(glob + 2, path);
    for (const char *tail = path; !cel_wildcard_matches(glob, tail); tail++) {
        tail = strchr(tail, '/');
        if (!tail)
            return false;
    }
    return true;
}

static bool
is_wanted(cel_planner_t *planner, const cel_shot_t *shot, const char *stem, const char *label)
{
    const cel_suite_options_t *options = &planner->run->options;
    /* The stem of another tool's file has its extension, which a glob may leave out. */
    char bare[CEL_PATH_MAX];

    snprintf(bare, sizeof bare, "%.*s", (int)(cel_filename_extension(shot->scene) - shot->scene),
             shot->scene);
    const char *const names[] = {shot->name, shot->scene, shot->golden, stem, bare, label};
    bool wanted = options->filter_count == 0;

    for (size_t i = 0; i < options->filter_count; i++)
        for (size_t j = 0; j < CEL_COUNT(names) && !(wanted && planner->matched[i]); j++)
            if (*names[j] && matches_path(options->filters[i], names[j]))
                wanted = planner->matched[i] = true;
    return wanted;
}

/* Shots go to each shard in turn, which spreads those of one slow scene over the shards. */
static bool
is_in_shard(cel_planner_t *planner)
{
    const cel_suite_options_t *options = &planner->run->options;
    size_t turn = planner->selected++;

    return options->shard_count == 0 ||
           turn % (size_t)options->shard_count + 1 == (size_t)options->shard;
}

static char *
labelled(const char *folder, const char *stem, const char *label, const char *extension)
{
    cel_buffer_t name = {0};

    cel_buffer_printf(&name, "%s%s%s%s%s", folder, stem, *label ? "@" : "", label, extension);
    return cel_buffer_take_text(&name);
}

/* Other tools' files often share a name, as a scene and a prefab do, so they keep the extension. */
static char *
stem_of(const cel_source_t *source)
{
    return source->importer ? strdup(source->path) : cel_filename_with_extension(source->path, "");
}

char *
cel_source_golden(const cel_source_t *source, const cel_shot_settings_t *settings)
{
    char *stem = stem_of(source),
         *golden = stem ? labelled(source->goldens, cel_filename_base(stem),
                                   settings ? settings->file_label : "", CEL_GOLDEN_EXTENSION)
                        : NULL;

    free(stem);
    return golden;
}

static bool
reserve_name(cel_test_run_t *run, cel_shot_t *shot)
{
    cel_error_t error;
    cel_status_t status = cel_guard_reserve(run->context.guard, shot->golden, &error);

    if (status == CEL_OK || status == CEL_ERROR_MEMORY)
        return status == CEL_OK;
    shot->status = CEL_ERROR_ARGUMENT;
    shot->message = strdup(error.message);
    return shot->message != NULL;
}

/* A second shot with the same golden has failed before it starts. */
static bool
reserve_golden(cel_test_run_t *run, cel_shot_entry_t *entry, const char *golden)
{
    const cel_source_t *owner = cel_map_get(&run->golden_owners, golden, strlen(golden));
    cel_buffer_t message = {0};

    if (!owner && entry->actual.settings && !reserve_name(run, &entry->shot))
        return false;
    if (!owner || !entry->actual.settings)
        return owner || cel_map_put(&run->golden_owners, golden, strlen(golden),
                                    (void *)entry->actual.source);
    cel_buffer_printf(&message,
                      "%s: a shot of %s has the golden %s already; give each its own \"name\"",
                      entry->shot.scene, owner->path, entry->shot.golden);
    entry->shot.status = CEL_ERROR_ARGUMENT;
    entry->shot.message = cel_buffer_take_text(&message);
    return entry->shot.message != NULL;
}

static bool
inherit_golden(const cel_test_run_t *run, cel_shot_entry_t *entry, const char *golden)
{
    const cel_rename_t *rename = cel_map_get(&run->renames, golden, strlen(golden));

    if (!rename)
        return true;
    entry->old_scene = cel_test_run_shorten(run, rename->scene);
    entry->shot.old_golden = strdup(cel_test_run_shorten(run, rename->golden));
    return entry->shot.old_golden != NULL;
}

/* Shards of one tree note the same shots of the same scenes. */
static bool
note_for_merge(cel_test_run_t *run, const cel_shot_entry_t *entry)
{
    const cel_context_t context = cel_source_context(entry->actual.source, run->context);
    const cel_digest_t *digest;

    if (cel_digest_cache_file(&run->digest_cache, &context, entry->shot.scene, &digest) != CEL_OK)
        return false;
    cel_origin_note(&run->suite->origin, entry->shot.golden, digest ? digest->text : "");
    return true;
}

bool
cel_planner_offer(cel_planner_t *planner, cel_shot_entry_t *entry, const char *stem,
                  const char *label)
{
    cel_test_run_t *run = planner->run;
    bool named = entry->shot.name && entry->shot.scene && entry->shot.golden,
         selected = named && is_wanted(planner, &entry->shot, stem, label);

    if (selected && run->options.shard_count > 1)
        named = note_for_merge(run, entry);
    bool wanted = named && selected && is_in_shard(planner);
    planner->found++;
    if (wanted && entry->actual.settings && !entry->expected.source)
        cel_notice_overrides(run, entry->actual);
    if (wanted && CEL_PUSH(run->suite->entries, *entry))
        return true;
    cel_shot_entry_finish(entry);
    return named && !wanted;
}

/* A broken source is one entry, which has no settings. */
static bool
add_entry(cel_planner_t *planner, const cel_source_t *source, const char *stem,
          const cel_shot_settings_t *settings)
{
    cel_test_run_t *run = planner->run;
    const char *label = settings ? settings->label : "";
    char *golden = cel_source_golden(source, settings);
    cel_shot_entry_t entry = {.actual = {source, settings}};

    entry.shot.name = labelled("", stem, label, "");
    entry.shot.scene = strdup(source->path);
    entry.shot.golden = golden ? strdup(cel_test_run_shorten(run, golden)) : NULL;
    if (entry.shot.scene && entry.shot.golden &&
        (!reserve_golden(run, &entry, golden) || !inherit_golden(run, &entry, golden))) {
        free((char *)entry.shot.golden);
        entry.shot.golden = NULL;
    }
    free(golden);
    return cel_planner_offer(planner, &entry, stem, label);
}

static bool
add_source(cel_planner_t *planner, const cel_source_t *source)
{
    char *stem = stem_of(source);
    bool added = stem && (!source->problem || add_entry(planner, source, stem, NULL));

    for (size_t i = 0; added && !source->is_passed_over && i < source->shots.count; i++)
        added = add_entry(planner, source, stem, &source->shots.items[i]);
    free(stem);
    return added;
}

cel_status_t
cel_sources_offer(cel_planner_t *planner, cel_test_run_t *run, cel_error_t *error)
{
    for (size_t i = 0; i < run->sources.count; i++) {
        const cel_source_t *source = &run->sources.items[i];
        CEL_TRY(cel_check_frames(&run->context, planner->found + source->shots.count, error));
        if (!add_source(planner, source))
            return cel_out_of_memory(error);
    }
    return CEL_OK;
}

static void
tell_of_misses(const cel_planner_t *planner)
{
    cel_test_run_t *run = planner->run;

    for (size_t i = 0; i < run->options.filter_count; i++)
        if (!planner->matched[i])
            cel_warn(&run->context, "unmatched-filter", NULL, "the filter \"%s\" matches no shot",
                     run->options.filters[i]);
    if (planner->selected == 0)
        run->suite->emptiness =
            planner->found ? "the filter matches no shot" : "no scenes were found";
}

cel_status_t
cel_shots_plan(cel_test_run_t *run,
               cel_status_t (*offer_all)(cel_planner_t *planner, cel_test_run_t *run,
                                         cel_error_t *error),
               cel_error_t *error)
{
    cel_planner_t planner = {.run = run,
                             .matched = calloc(run->options.filter_count + 1, sizeof(bool))};
    cel_status_t status =
        planner.matched ? offer_all(&planner, run, error) : cel_out_of_memory(error);

    if (status == CEL_OK)
        tell_of_misses(&planner);
    free(planner.matched);
    return status;
}
