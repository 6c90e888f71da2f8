/* Saying why the two sides of a check differ. */
#include "golden/suite/check.h"

#include "base/filename.h"

#include <stdio.h>
#include <stdlib.h>

cel_status_t
cel_check_recall(cel_check_t *check, cel_error_t *error)
{
    cel_manifest_t *old = &check->expected.manifest, *new = &check->actual.manifest;
    const char *old_scene = check->entry->old_scene;

    if (check->actual.is_recalled)
        return CEL_OK;
    CEL_TRY(cel_side_recall(&check->expected, error));
    CEL_TRY(cel_side_recall(&check->actual, error));
    if (!old->json || !new->json)
        return CEL_OK;
    if (check->expected.golden)
        old->scene_path = old_scene ? old_scene : new->scene_path;
    const cel_context_t context =
        cel_source_context(check->actual.subject.source, check->run->context);
    return cel_manifests_unify(old, new, &context, error);
}

/* A new edition moves many pixels a little, which must not bury a small edit. */
static void
put_libraries_last(cel_blame_t *blame)
{
    for (size_t i = 0, front = 0; i < blame->count; i++) {
        cel_cause_t cause = blame->causes[i];
        if (cause.kind == CEL_CAUSE_LIBRARY)
            continue;
        memmove(&blame->causes[front + 1], &blame->causes[front], (i - front) * sizeof cause);
        blame->causes[front++] = cause;
    }
}

static cel_status_t
blame(cel_check_t *check, cel_error_t *error)
{
    const cel_given_shot_t *given = check->actual.subject.source->given;
    cel_blame_t *blame = &check->entry->blame;

    CEL_TRY(cel_blame_find(blame, &check->expected.manifest, &check->actual.manifest, check->diff,
                           given ? &given->wording : NULL, error));
    check->shot->cause_count = blame->count;
    if (!cel_shot_has_older_golden(check->shot))
        return CEL_OK;
    put_libraries_last(blame);
    if (blame->count > 0 && blame->causes[0].kind == CEL_CAUSE_LIBRARY)
        blame->remark = "the manifest shows no change, but this edition draws it otherwise; if "
                        "the new picture is right, accept it";
    return CEL_OK;
}

/* What a merge has lost is not in the manifest, so the pixels must say where it lies. */
static void
add_likeliest(cel_buffer_t *message, const cel_check_t *check)
{
    const cel_node_record_t *record = cel_likeliest_record(&check->actual.manifest, check->diff);
    char *path = record ? cel_node_path(record->node) : NULL;

    if (path && *path)
        cel_buffer_printf(message, "; the pixels differ most at %s", path);
    free(path);
}

static void
remark_on_golden(cel_buffer_t *message, const cel_check_t *check)
{
    const cel_side_t *golden = &check->expected;
    const cel_shot_t *shot = check->shot;

    if (!golden->manifest.json && !cel_diff_result(check->diff)->same_size)
        cel_buffer_printf(message, "size %dx%d → %dx%d: ", shot->golden_width, shot->golden_height,
                          shot->width, shot->height);
    if (golden->is_merged)
        cel_buffer_text(message,
                        "two branches changed this golden, and the merge kept the picture of one; "
                        "if the new one shows both changes, accept it");
    else if (golden->remark.status == CEL_ERROR_DIFFERENT)
        cel_buffer_printf(message,
                          "%s, as when two branches change it and a merge keeps one file of each",
                          golden->remark.message);
    else if (!golden->manifest.json)
        cel_buffer_printf(message, "without a manifest the cause is unknown: %s",
                          golden->remark.message);
    else if (check->entry->blame.remark)
        cel_buffer_text(message, check->entry->blame.remark);
    if (message->size > 0 && shot->cause_count == 0 && !check->actual.subject.source->given)
        add_likeliest(message, check);
}

cel_status_t
cel_check_explain(cel_check_t *check, cel_error_t *error)
{
    const cel_blame_t *found = &check->entry->blame;
    cel_buffer_t message = {0};

    if (!check->actual.drawn.scene)
        return CEL_OK;
    CEL_TRY(cel_check_recall(check, error));
    if (check->expected.manifest.json)
        CEL_TRY(blame(check, error));
    if (check->growth.status != CEL_OK)
        cel_buffer_text(&message, check->growth.message);
    else if (check->expected.golden)
        remark_on_golden(&message, check);
    else if (found->count > 0 && found->remark)
        cel_buffer_text(&message, found->remark);
    cel_status_t status = message.failed ? cel_out_of_memory(error)
                          : message.size ? cel_shot_say(check->shot, error, "%s", message.data)
                                         : CEL_OK;
    cel_buffer_finish(&message);
    return status;
}

/* A deleted asset's name goes with its sidecar, but the golden's manifest still has it. */
void
cel_check_name_lost_file(cel_check_t *check, cel_error_t *error)
{
    const cel_importer_t *importer = check->actual.subject.source->importer;
    const char *scene = check->shot->scene, *name;
    int length = (int)(cel_filename_base(scene) - scene);
    json_t *digest;

    if (!importer || !importer->sidecar || !check->expected.golden || !check->expected.image ||
        cel_side_recall(&check->expected, NULL) != CEL_OK)
        return;
    json_object_foreach (check->expected.manifest.files, name, digest) {
        char meta[CEL_PATH_MAX];
        snprintf(meta, sizeof meta, "%s%s", name, importer->sidecar);
        if (!cel_filename_holds(scene, (size_t)length, meta)) {
            cel_error_prefix(error, "%.*s%s, which the golden shows, is gone", length, scene,
                             cel_filename_holds(scene, (size_t)length, name) ? meta : name);
            return;
        }
    }
}
