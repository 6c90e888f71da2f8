/* Checking one shot against its golden. */
#include "golden/suite/check-shot.h"

#include "base/file.h"
#include "base/filename.h"
#include "golden/suite/layout.h"

#include <stdio.h>
#include <stdlib.h>

static cel_status_t
load_golden(cel_shot_check_t *check, cel_error_t *error)
{
    cel_shot_t *shot = &check->entry->shot;
    cel_status_t status =
        cel_image_load(&check->run->golden_context, check->stored.golden, &check->golden, error);

    if (status == CEL_OK) {
        shot->golden_width = cel_image_width(check->golden);
        shot->golden_height = cel_image_height(check->golden);
    }
    bool is_replaceable = status == CEL_ERROR_FORMAT && check->run->options.update;
    return status == CEL_ERROR_NOT_FOUND || is_replaceable ? CEL_OK : status;
}

static cel_status_t
load_pair(cel_shot_check_t *check, cel_error_t *error)
{
    const cel_context_t *context = &check->run->golden_context;
    int lock = cel_folder_lock(check->stored.golden, false);
    cel_status_t status = load_golden(check, error);

    if (check->golden && cel_file_read(context, check->stored.manifest, context->max_file_bytes,
                                       &check->manifest_text, &check->remark) == CEL_ERROR_MEMORY)
        status = cel_out_of_memory(error);
    cel_folder_unlock(lock);
    return status;
}

static cel_status_t
parse_text(cel_shot_check_t *check, const char *text, size_t size)
{
    CEL_TRY(cel_manifest_parse(text, size, check->stored.manifest, &check->old, &check->remark));
    if (cel_manifest_describes(&check->old, check->golden))
        return CEL_OK;
    cel_manifest_finish(&check->old);
    return CEL_FAIL(&check->remark, CEL_ERROR_DIFFERENT,
                    "%s: was written for other pixels than the golden has", check->stored.manifest);
}

/* Of two branches' manifests, that of the picture which the merge kept. */
static cel_status_t
parse_sides(cel_shot_check_t *check)
{
    for (int side = 0; side < 2 && !check->old.json; side++) {
        char *text = cel_manifest_side(check->manifest_text.data, side);
        cel_status_t status = text ? parse_text(check, text, strlen(text)) : CEL_ERROR_MEMORY;
        free(text);
        if (status == CEL_ERROR_MEMORY)
            return status;
    }
    return CEL_FAIL(&check->remark, CEL_ERROR_FORMAT, "%s: has the conflict markers of a merge",
                    check->stored.manifest);
}

/* The golden compares without its manifest, so a bad one is only remarked on. */
static cel_status_t
parse_manifest(cel_shot_check_t *check, cel_error_t *error)
{
    cel_bytes_t text = check->manifest_text;

    check->is_merged = text.data && cel_manifest_has_conflict(text.data);
    cel_status_t status = check->is_merged ? parse_sides(check)
                          : text.data      ? parse_text(check, text.data, text.size)
                                           : CEL_OK;
    return status == CEL_ERROR_MEMORY ? cel_out_of_memory(error) : CEL_OK;
}

cel_status_t
cel_check_compare(cel_shot_check_t *check, cel_error_t *error)
{
    cel_drawn_shot_t *drawn = &check->drawn;
    cel_shot_t *shot = &check->entry->shot;
    cel_diff_options_t options = check->entry->settings->diff;

    options.ignored = drawn->ignored.items;
    options.ignored_count = drawn->ignored.count;

    cel_diff_destroy(check->diff);
    check->diff = NULL;
    CEL_TRY(cel_diff_create(check->golden, drawn->image, &options, &check->diff, error));
    cel_shot_note_diff(shot, cel_diff_result(check->diff));
    return CEL_OK;
}

/* Without its own manifest, a golden is taken to be of the edition that comes closest. */
static cel_status_t
guess_edition(cel_shot_check_t *check, cel_error_t *error)
{
    const cel_shot_t *shot = &check->entry->shot;
    int first = (int)check->drawn.render.edition, best = first;
    uint64_t least = shot->differing;

    for (int edition = 1; edition <= CEL_EDITION; edition++) {
        if (edition == first)
            continue;
        CEL_TRY(cel_drawn_shot_redraw(&check->drawn, edition, error));
        CEL_TRY(cel_check_compare(check, error));
        best = shot->differing < least ? edition : best;
        least = shot->differing < least ? shot->differing : least;
    }
    CEL_TRY(cel_drawn_shot_redraw(&check->drawn, best, error));
    return cel_check_compare(check, error);
}

/* Parsing is slow beside a shot that passes, so the manifest's text is searched for the hash. */
static bool
has_unrelated_manifest(const cel_shot_check_t *check)
{
    return check->manifest_text.data &&
           (!strstr(check->manifest_text.data, cel_digest_pixels(check->golden).text) ||
            cel_manifest_has_conflict(check->manifest_text.data));
}

static cel_status_t
examine(cel_shot_check_t *check, cel_error_t *error)
{
    cel_shot_t *shot = &check->entry->shot;
    bool update = check->run->options.update, ignores_nodes = check->drawn.ignored_nodes.count > 0;
    bool parses_first = update || ignores_nodes || has_unrelated_manifest(check);
    cel_error_t growth = {0};

    if (parses_first)
        CEL_TRY(parse_manifest(check, error));
    if (ignores_nodes && check->old.json)
        CEL_TRY(cel_drawn_shot_ignore_as_recorded(&check->drawn, &check->old, &growth, error));
    CEL_TRY(cel_check_compare(check, error));
    if (shot->outcome != CEL_OUTCOME_PASSED && !parses_first)
        CEL_TRY(parse_manifest(check, error));
    if (shot->outcome != CEL_OUTCOME_PASSED && (!check->old.json || check->is_merged) &&
        !check->run->options.edition)
        CEL_TRY(guess_edition(check, error));
    if (shot->outcome != CEL_OUTCOME_PASSED) {
        CEL_TRY(cel_check_explain(check, error));
    } else if (parses_first && !update && (!check->old.json || check->is_merged)) {
        cel_warn(&check->run->context, "stale-manifest", NULL, "%s; --update writes it again%s",
                 check->remark.message,
                 ignores_nodes ? ", and until then an ignored node may grow unnoticed" : "");
    }
    if (growth.status == CEL_OK)
        return CEL_OK;
    shot->outcome = CEL_OUTCOME_DIFFERENT;
    return cel_shot_say(shot, growth.message, error);
}

/* A deleted asset's name goes with its sidecar, but the golden's manifest still has it. */
static void
name_lost_file(cel_shot_check_t *check, const char *sidecar, cel_error_t *error)
{
    const char *scene = check->entry->shot.scene, *name;
    int length = (int)(cel_filename_base(scene) - scene);
    json_t *digest;

    if (cel_manifest_load(&check->run->golden_context, check->manifest_path, &check->old, NULL) !=
        CEL_OK)
        return;
    json_object_foreach (check->old.files, name, digest) {
        char meta[PATH_MAX];
        snprintf(meta, sizeof meta, "%s%s", name, sidecar);
        if (!cel_filename_holds(scene, (size_t)length, meta)) {
            cel_error_prefix(error, "%.*s%s, which the golden shows, is gone", length, scene,
                             cel_filename_holds(scene, (size_t)length, name) ? meta : name);
            return;
        }
    }
}

static cel_status_t
choose_edition(const cel_shot_check_t *check, int *edition, cel_error_t *error)
{
    const char *text = check->manifest_text.data;

    *edition = check->run->options.edition ? check->run->options.edition
               : text                      ? cel_manifest_edition(text)
                                           : CEL_EDITION;
    if (*edition <= CEL_EDITION)
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_FORMAT,
                    "%s: was drawn in edition %d, and the newest that this celtree has is %d; use "
                    "a newer celtree, or record it again with --update --edition %d",
                    check->entry->shot.golden, *edition, CEL_EDITION, CEL_EDITION);
}

static cel_status_t
draw(cel_shot_check_t *check, cel_error_t *error)
{
    const cel_importer_t *importer = check->entry->source->importer;
    cel_shot_t *shot = &check->entry->shot;
    int edition;

    CEL_TRY(choose_edition(check, &edition, error));
    cel_status_t status =
        cel_drawn_shot_init(&check->drawn, check->run, check->entry, edition, error);
    check->entry->has_warned = check->drawn.listener.first.status != CEL_OK;
    if (status == CEL_ERROR_FORMAT && check->entry->has_warned && importer && importer->sidecar)
        name_lost_file(check, importer->sidecar, error);
    CEL_TRY(status);
    shot->width = cel_image_width(check->drawn.image);
    shot->height = cel_image_height(check->drawn.image);
    return CEL_OK;
}

static cel_status_t
draw_and_compare(cel_shot_check_t *check, cel_error_t *error)
{
    cel_shot_t *shot = &check->entry->shot;

    check->manifest_path = cel_filename_with_extension(shot->golden, CEL_MANIFEST_EXTENSION);
    check->stored = (cel_golden_pair_t){&check->run->golden_context,
                                        shot->old_golden ? shot->old_golden : shot->golden, NULL};
    check->stored.manifest = check->stored_manifest =
        cel_filename_with_extension(check->stored.golden, CEL_MANIFEST_EXTENSION);
    if (!check->manifest_path || !check->stored_manifest)
        return cel_out_of_memory(error);
    /* A golden that cannot be read is reported with the picture that would replace it. */
    cel_status_t loaded = load_pair(check, error);
    CEL_TRY(draw(check, error));
    if (loaded != CEL_OK) {
        CEL_TRY(cel_check_keep_pictures(check, error));
        return loaded;
    }
    shot->outcome = CEL_OUTCOME_MISSING;
    if (check->golden)
        CEL_TRY(examine(check, error));
    CEL_TRY(cel_check_conclude(check, error));
    shot->edition = (int)check->drawn.render.edition;
    return CEL_OK;
}

cel_status_t
cel_shot_check(cel_test_run_t *run, cel_shot_entry_t *entry, cel_error_t *error)
{
    cel_shot_check_t check = {.run = run, .entry = entry};
    cel_status_t status = draw_and_compare(&check, error);

    cel_manifest_finish(&check.old);
    cel_manifest_finish(&check.new);
    cel_diff_destroy(check.diff);
    cel_image_destroy(check.golden);
    cel_drawn_shot_finish(&check.drawn);
    free(check.manifest_text.data);
    free(check.manifest_path);
    free(check.stored_manifest);
    return status;
}
