/* What becomes of a golden once its shot has been compared. */
#include "golden/suite/check-shot.h"

#include "base/file.h"

#include <stdlib.h>

cel_status_t
cel_check_keep_pictures(cel_shot_check_t *check, cel_error_t *error)
{
    return cel_shot_keep_pictures(check->run, &check->entry->shot, check->golden,
                                  check->drawn.image, check->diff, error);
}

static cel_status_t
save(cel_shot_check_t *check, bool with_picture, cel_error_t *error)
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
refresh_manifest(cel_shot_check_t *check, cel_error_t *error)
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
upgrade(cel_shot_check_t *check, cel_error_t *error)
{
    cel_shot_t *shot = &check->entry->shot;

    cel_error_set(&check->remark, CEL_OK, "edition %d → %d", (int)check->drawn.render.edition,
                  CEL_EDITION);
    CEL_TRY(cel_shot_say(shot, check->remark.message, error));
    CEL_TRY(cel_drawn_shot_redraw(&check->drawn, CEL_EDITION, error));
    CEL_TRY(cel_check_compare(check, error));
    CEL_TRY(cel_check_keep_pictures(check, error));
    shot->outcome = CEL_OUTCOME_UPDATED;
    return save(check,
                strcmp(cel_digest_pixels(check->golden).text,
                       cel_digest_pixels(check->drawn.image).text) != 0,
                error);
}

/* The bytes stay as they are, so that git sees a move too. */
static cel_status_t
copy_golden(cel_shot_check_t *check, cel_error_t *error)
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
conclude_rename(cel_shot_check_t *check, cel_error_t *error)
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
    CEL_TRY(cel_check_keep_pictures(check, error));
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

cel_status_t
cel_check_conclude(cel_shot_check_t *check, cel_error_t *error)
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
    CEL_TRY(cel_check_keep_pictures(check, error));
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
