/* What becomes of the expected file of a pair once the two have been compared. */
#include "golden/suite/check.h"

#include "base/file.h"

#include <stdlib.h>

static cel_status_t
tell_of_one_side(cel_check_t *check, cel_error_t *error)
{
    bool is_removed = check->expected.image != NULL;
    const cel_source_t *empty = (is_removed ? &check->actual : &check->expected)->subject.source;
    cel_shot_t *shot = check->shot;

    if (!is_removed && !check->actual.image)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "neither %s nor %s exists", shot->golden,
                        shot->scene);
    CEL_TRY(cel_shot_say(shot, error, "%s: %s %s", is_removed ? "removed" : "added",
                         empty->shots.count > 0 ? "there is no such shot in" : "there is no",
                         empty->path));
    return cel_check_keep_pictures(check, error);
}

static cel_status_t
copy_actual(cel_check_t *check, cel_error_t *error)
{
    const cel_source_t *source = check->actual.subject.source;
    const cel_context_t context = cel_source_context(source, check->run->context);
    cel_bytes_t content = source->content, read = {0};

    CEL_TRY(cel_side_drain(&check->actual, check->frames_read, error));
    if (!content.data) {
        CEL_TRY(cel_file_read(&context, source->path, context.max_memory, &read, error));
        content = read;
    }
    cel_status_t status =
        cel_shot_plan_update(check->run, check->entry, content, (cel_bytes_t){0}, error);
    free(read.data);
    return status;
}

cel_status_t
cel_check_settle_file(cel_check_t *check, cel_error_t *error)
{
    cel_shot_t *shot = check->shot;
    bool is_damaged = check->expected.problem.status != CEL_OK;

    if (!is_damaged && (!check->expected.image || !check->actual.image))
        CEL_TRY(tell_of_one_side(check, error));
    if (!check->run->options.update || (shot->outcome == CEL_OUTCOME_PASSED && !is_damaged))
        return CEL_OK;
    shot->outcome = check->expected.image || is_damaged ? CEL_OUTCOME_UPDATED : CEL_OUTCOME_CREATED;
    return check->actual.image ? copy_actual(check, error)
                               : cel_shot_plan_update(check->run, check->entry, (cel_bytes_t){0},
                                                      (cel_bytes_t){0}, error);
}
