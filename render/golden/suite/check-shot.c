/* Checking one shot against its golden, and replacing the golden. */
#include "golden/suite/drawn-shot.h"

#include "base/file.h"
#include "base/filename.h"
#include "golden/suite/layout.h"
#include "golden/suite/pair.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct shot_check {
    cel_test_run_t *run;
    cel_shot_entry_t *entry;
    cel_drawn_shot_t drawn;
    char *manifest_path;
    cel_golden_pair_t stored; /* where the golden is now: under its old name, if it has one */
    char *stored_manifest;
    cel_image_t *golden;
    cel_bytes_t manifest_text; /* read together with the golden; all zeros if it could not be */
    cel_diff_t *diff;
    cel_manifest_t old, new; /* all zeros where there is none */
    bool is_merged;     /* two branches changed the golden, and left its manifest in conflict */
    cel_error_t remark; /* why the golden or its manifest is of no use */
} shot_check_t;

static cel_status_t
load_golden(shot_check_t *check, cel_error_t *error)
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
load_pair(shot_check_t *check, cel_error_t *error)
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
parse_text(shot_check_t *check, const char *text, size_t size)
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
parse_sides(shot_check_t *check)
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
parse_manifest(shot_check_t *check, cel_error_t *error)
{
    cel_bytes_t text = check->manifest_text;

    check->is_merged = text.data && cel_manifest_has_conflict(text.data);
    cel_status_t status = check->is_merged ? parse_sides(check)
                          : text.data      ? parse_text(check, text.data, text.size)
                                           : CEL_OK;
    return status == CEL_ERROR_MEMORY ? cel_out_of_memory(error) : CEL_OK;
}

static cel_status_t
compare(shot_check_t *check, cel_error_t *error)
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
guess_edition(shot_check_t *check, cel_error_t *error)
{
    const cel_shot_t *shot = &check->entry->shot;
    int first = (int)check->drawn.render.edition, best = first;
    uint64_t least = shot->differing;

    for (int edition = 1; edition <= CEL_EDITION; edition++) {
        if (edition == first)
            continue;
        CEL_TRY(cel_drawn_shot_redraw(&check->drawn, edition, error));
        CEL_TRY(compare(check, error));
        best = shot->differing < least ? edition : best;
        least = shot->differing < least ? shot->differing : least;
    }
    CEL_TRY(cel_drawn_shot_redraw(&check->drawn, best, error));
    return compare(check, error);
}

static cel_status_t
blame(shot_check_t *check, cel_error_t *error)
{
    cel_shot_entry_t *entry = check->entry;
    const cel_given_shot_t *given = check->run->given;

    check->old.scene_path = entry->old_scene ? entry->old_scene : check->new.scene_path;
    CEL_TRY(cel_manifests_unify(&check->old, &check->new, &check->run->context, error));
    CEL_TRY(cel_blame_find(&entry->blame, &check->old, &check->new, check->diff,
                           given ? &given->wording : NULL, error));
    entry->shot.cause_count = entry->blame.count;
    return CEL_OK;
}

/* What a merge has lost is not in the manifest, so the pixels must say where it lies. */
static void
add_likeliest(cel_buffer_t *message, const shot_check_t *check)
{
    const cel_record_t *record =
        check->run->given ? NULL : cel_likeliest_record(&check->new, check->diff);
    char *path = record ? cel_node_path(record->node) : NULL;

    if (path && *path)
        cel_buffer_printf(message, "; the pixels differ most at %s", path);
    free(path);
}

static void
add_remark(cel_buffer_t *message, const shot_check_t *check)
{
    const cel_shot_t *shot = &check->entry->shot;
    const char *remark = check->entry->blame.remark;

    if (!check->old.json && !cel_diff_result(check->diff)->same_size)
        cel_buffer_printf(message, "size %dx%d → %dx%d: ", shot->golden_width, shot->golden_height,
                          shot->width, shot->height);
    if (check->is_merged)
        cel_buffer_text(message,
                        "two branches changed this golden, and the merge kept the picture of one; "
                        "if the new one shows both changes, accept it");
    else if (check->remark.status == CEL_ERROR_DIFFERENT)
        cel_buffer_printf(message,
                          "%s, as when two branches change it and a merge keeps one file of each",
                          check->remark.message);
    else if (!check->old.json)
        cel_buffer_printf(message, "without a manifest the cause is unknown: %s",
                          check->remark.message);
    else if (remark)
        cel_buffer_text(message, remark);
    if (message->size > 0 && shot->cause_count == 0)
        add_likeliest(message, check);
}

static cel_status_t
explain(shot_check_t *check, cel_error_t *error)
{
    cel_buffer_t message = {0};

    CEL_TRY(cel_drawn_shot_survey(&check->drawn, &check->new, error));
    if (check->old.json)
        CEL_TRY(blame(check, error));
    add_remark(&message, check);
    cel_status_t status = message.failed ? cel_out_of_memory(error)
                                         : cel_shot_say(&check->entry->shot,
                                                        message.size ? message.data : NULL, error);
    cel_buffer_finish(&message);
    return status;
}

/* Parsing is slow beside a shot that passes, so the manifest's text is searched for the hash. */
static bool
has_unrelated_manifest(const shot_check_t *check)
{
    return check->manifest_text.data &&
           (!strstr(check->manifest_text.data, cel_digest_pixels(check->golden).text) ||
            cel_manifest_has_conflict(check->manifest_text.data));
}

static cel_status_t
examine(shot_check_t *check, cel_error_t *error)
{
    cel_shot_t *shot = &check->entry->shot;
    bool update = check->run->options.update, ignores_nodes = check->drawn.ignored_nodes.count > 0;
    bool parses_first = update || ignores_nodes || has_unrelated_manifest(check);
    cel_error_t growth = {0};

    if (parses_first)
        CEL_TRY(parse_manifest(check, error));
    if (ignores_nodes && check->old.json)
        CEL_TRY(cel_drawn_shot_ignore_as_recorded(&check->drawn, &check->old, &growth, error));
    CEL_TRY(compare(check, error));
    if (shot->outcome != CEL_OUTCOME_PASSED && !parses_first)
        CEL_TRY(parse_manifest(check, error));
    if (shot->outcome != CEL_OUTCOME_PASSED && (!check->old.json || check->is_merged) &&
        !check->run->options.edition)
        CEL_TRY(guess_edition(check, error));
    if (shot->outcome != CEL_OUTCOME_PASSED) {
        CEL_TRY(explain(check, error));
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

static cel_status_t
keep_pictures(shot_check_t *check, cel_error_t *error)
{
    return cel_shot_keep_pictures(check->run, &check->entry->shot, check->golden,
                                  check->drawn.image, check->diff, error);
}

static cel_status_t
save(shot_check_t *check, bool with_picture, cel_error_t *error)
{
    const cel_image_t *image = with_picture ? check->drawn.image : check->golden;
    cel_png_options_t options = cel_png_options_defaults();
    const cel_golden_pair_t pair = {&check->run->golden_context, check->entry->shot.golden,
                                    check->manifest_path};
    cel_bytes_t text, png = {0};

    options.compression = CEL_COMPRESSION_SMALL;
    options.jobs = check->run->jobs_per_shot;
    CEL_TRY(cel_file_make_folders(check->manifest_path, error));
    CEL_TRY(cel_drawn_shot_describe(&check->drawn, image, &text, error));
    cel_status_t status = with_picture ? cel_image_encode(image, &options, &png, error) : CEL_OK;
    if (status == CEL_OK)
        status = with_picture ? cel_golden_pair_write(&pair, png, text, error)
                              : cel_golden_pair_write_manifest(&pair, image, text, error);
    free(text.data);
    free(png.data);
    return status;
}

/* A change that draws the same pixels is recorded, so that a later failure is not blamed on it. */
static cel_status_t
refresh_manifest(shot_check_t *check, cel_error_t *error)
{
    if (check->old.json && !check->is_merged) {
        if (!cel_manifest_describes(&check->old, check->drawn.image))
            return CEL_OK;
        CEL_TRY(cel_drawn_shot_survey(&check->drawn, &check->new, error));
        if (cel_manifest_same_scene(&check->old, &check->new))
            return CEL_OK;
    }
    return save(check, false, error);
}

/* Only a golden that passes is redrawn, so that no change to the scene is accepted with it. */
static cel_status_t
upgrade(shot_check_t *check, cel_error_t *error)
{
    cel_shot_t *shot = &check->entry->shot;

    cel_error_set(&check->remark, CEL_OK, "edition %d → %d", (int)check->drawn.render.edition,
                  CEL_EDITION);
    CEL_TRY(cel_shot_say(shot, check->remark.message, error));
    CEL_TRY(cel_drawn_shot_redraw(&check->drawn, CEL_EDITION, error));
    CEL_TRY(compare(check, error));
    CEL_TRY(keep_pictures(check, error));
    shot->outcome = CEL_OUTCOME_UPDATED;
    return save(check,
                strcmp(cel_digest_pixels(check->golden).text,
                       cel_digest_pixels(check->drawn.image).text) != 0,
                error);
}

/* The bytes stay as they are, so that git sees a move too. */
static cel_status_t
copy_golden(shot_check_t *check, cel_error_t *error)
{
    const cel_context_t *context = &check->run->golden_context;
    const cel_golden_pair_t pair = {context, check->entry->shot.golden, check->manifest_path};
    cel_bytes_t text, png = {0};

    CEL_TRY(cel_file_make_folders(check->manifest_path, error));
    CEL_TRY(cel_drawn_shot_describe(&check->drawn, check->golden, &text, error));
    cel_status_t status =
        cel_file_read(context, check->stored.golden, context->max_memory, &png, error);
    if (status == CEL_OK)
        status = cel_golden_pair_write(&pair, png, text, error);
    free(text.data);
    free(png.data);
    return status;
}

static cel_status_t
conclude_rename(shot_check_t *check, cel_error_t *error)
{
    cel_shot_t *shot = &check->entry->shot;
    bool matches = shot->outcome == CEL_OUTCOME_PASSED, update = check->run->options.update;
    const char *rest = shot->message ? shot->message
                       : !matches    ? ""
                       : update      ? ""
                                     : "it matches its old golden, which --update moves";

    cel_error_set(&check->remark, CEL_OK, "renamed from %s%s%s", check->entry->old_scene,
                  *rest ? "; " : "", rest);
    CEL_TRY(cel_shot_say(shot, check->remark.message, error));
    CEL_TRY(keep_pictures(check, error));
    if (matches)
        shot->outcome = CEL_OUTCOME_MISSING;
    if (!update)
        return CEL_OK;
    shot->outcome = matches ? CEL_OUTCOME_CREATED : CEL_OUTCOME_UPDATED;
    CEL_TRY(matches ? copy_golden(check, error) : save(check, true, error));
    int lock = cel_folder_lock(check->stored.golden, true);
    cel_status_t status = cel_golden_pair_remove(&check->stored, error);
    cel_folder_unlock(lock);
    return status;
}

static cel_status_t
conclude(shot_check_t *check, cel_error_t *error)
{
    cel_shot_t *shot = &check->entry->shot;
    bool update = check->run->options.update,
         upgrades = check->run->options.upgrade && check->drawn.render.edition < CEL_EDITION;

    if (shot->old_golden && check->golden)
        return conclude_rename(check, error);
    if (shot->outcome == CEL_OUTCOME_PASSED && upgrades)
        return upgrade(check, error);
    if (shot->outcome == CEL_OUTCOME_PASSED)
        return update ? refresh_manifest(check, error) : CEL_OK;
    CEL_TRY(keep_pictures(check, error));
    if (update && upgrades)
        CEL_TRY(cel_drawn_shot_redraw(&check->drawn, CEL_EDITION, error));
    if (update) {
        shot->outcome = check->golden ? CEL_OUTCOME_UPDATED : CEL_OUTCOME_CREATED;
        return save(check, true, error);
    }
    if (check->golden)
        return CEL_OK;
    cel_error_set(&check->remark, CEL_ERROR_NOT_FOUND, "the golden %s is missing", shot->golden);
    return cel_shot_say(shot, check->remark.message, error);
}

/* A deleted asset's name goes with its sidecar, but the golden's manifest still has it. */
static void
name_lost_file(shot_check_t *check, const char *sidecar, cel_error_t *error)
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
choose_edition(const shot_check_t *check, int *edition, cel_error_t *error)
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
draw(shot_check_t *check, cel_error_t *error)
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
draw_and_compare(shot_check_t *check, cel_error_t *error)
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
        CEL_TRY(keep_pictures(check, error));
        return loaded;
    }
    shot->outcome = CEL_OUTCOME_MISSING;
    if (check->golden)
        CEL_TRY(examine(check, error));
    CEL_TRY(conclude(check, error));
    shot->edition = (int)check->drawn.render.edition;
    return CEL_OK;
}

cel_status_t
cel_shot_check(cel_test_run_t *run, cel_shot_entry_t *entry, cel_error_t *error)
{
    shot_check_t check = {.run = run, .entry = entry};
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
