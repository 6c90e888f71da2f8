/* Saying why a shot differs from its golden. */
#include "golden/suite/check-shot.h"

#include <stdlib.h>

static cel_status_t
blame(cel_shot_check_t *check, cel_error_t *error)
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
add_likeliest(cel_buffer_t *message, const cel_shot_check_t *check)
{
    const cel_node_record_t *record =
        check->run->given ? NULL : cel_likeliest_record(&check->new, check->diff);
    char *path = record ? cel_node_path(record->node) : NULL;

    if (path && *path)
        cel_buffer_printf(message, "; the pixels differ most at %s", path);
    free(path);
}

static void
add_remark(cel_buffer_t *message, const cel_shot_check_t *check)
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

cel_status_t
cel_check_explain(cel_shot_check_t *check, cel_error_t *error)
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
