/* What becomes of a golden once its shot has been compared. */
#include "golden/suite/check.h"

#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"
#include "golden/suite/pair.h"
#include "paint/text/fonts.h"
#include "scene/scene.h"

#include <stdlib.h>

/* Where the picture that is stored comes from. */
typedef enum picture {
    PICTURE_DRAWN,
    PICTURE_KEPT, /* only the manifest is written */
    PICTURE_MOVED /* from under the scene's old name, byte for byte, so that git sees a move too */
} picture_t;

static cel_status_t
save_with(cel_check_t *check, picture_t picture, cel_bytes_t manifest, cel_error_t *error)
{
    const cel_context_t context = cel_golden_context(check->run, check->actual.subject.source);
    const cel_side_t *old = &check->expected;
    cel_png_options_t options = cel_png_options_defaults();
    cel_bytes_t png;

    if (picture == PICTURE_KEPT)
        return cel_golden_pair_write_manifest(&(cel_golden_pair_t){&context,
                                                                   check->run->context.guard,
                                                                   old->golden, old->manifest_path},
                                              old->image, manifest, error);
    options.compression = CEL_COMPRESSION_SMALL;
    options.jobs = check->run->jobs_per_shot;
    CEL_TRY(picture == PICTURE_DRAWN
                ? cel_image_encode(check->actual.image, &options, &png, error)
                : cel_file_read(&context, old->golden, context.max_memory, &png, error));
    cel_status_t status = cel_shot_plan_update(check->run, check->entry, png, manifest, error);
    free(png.data);
    return status;
}

static void
tell_of_machine_fonts(const cel_check_t *check)
{
    const cel_scene_t *scene = check->actual.drawn.scene;
    bool is_canvas = check->actual.subject.source->given != NULL;
    const cel_machine_font_t *font;

    for (size_t i = 0; (font = cel_scene_machine_font(scene, i)); i++)
        cel_warn(is_canvas ? &scene->context : &check->run->context, "machine-font",
                 check->shot->golden,
                 "uses this machine's font %s, so it will fail on a machine that lacks that very "
                 "file; commit a copy of %s, and %s",
                 font->family, cel_filename_base(font->path),
                 is_canvas ? "register it" : "list it in the scene's \"fonts\"");
}

static cel_status_t
save(cel_check_t *check, picture_t picture, cel_error_t *error)
{
    const cel_side_t *shown = picture == PICTURE_DRAWN ? &check->actual : &check->expected;
    cel_bytes_t manifest = {0};

    if (check->actual.drawn.scene)
        CEL_TRY(cel_drawn_shot_describe(&check->actual.drawn, shown->image, check->shot->golden,
                                        &manifest, error));
    if (manifest.data)
        tell_of_machine_fonts(check);
    cel_status_t status = save_with(check, picture, manifest, error);
    free(manifest.data);
    return status;
}

static bool
has_same_pixels(const cel_check_t *check)
{
    return strcmp(cel_digest_pixels(check->expected.image).text,
                  cel_digest_pixels(check->actual.image).text) == 0;
}

/* A change that draws the same pixels is recorded, so that a later failure is not blamed on it. */
static cel_status_t
refresh_manifest(cel_check_t *check, cel_error_t *error)
{
    cel_side_t *golden = &check->expected;

    if (check->is_migrated || !check->actual.drawn.scene)
        return CEL_OK;
    CEL_TRY(cel_side_recall(golden, error));
    if (golden->manifest.json && !golden->is_merged) {
        if (!has_same_pixels(check))
            return CEL_OK;
        CEL_TRY(cel_side_recall(&check->actual, error));
        /* Like a library's version, the edition alone is no reason to write. */
        json_object_del(golden->manifest.json, "edition");
        json_object_del(check->actual.manifest.json, "edition");
        if (cel_manifest_same_scene(&golden->manifest, &check->actual.manifest))
            return CEL_OK;
    }
    return save(check, PICTURE_KEPT, error);
}

/* Only a golden that passes is redrawn, so that no change to the scene is accepted with it. */
static cel_status_t
upgrade(cel_check_t *check, cel_error_t *error)
{
    cel_shot_t *shot = check->shot;

    CEL_TRY(cel_shot_say(shot, error, "edition %d → %d", shot->golden_edition, CEL_EDITION));
    CEL_TRY(cel_check_keep_pictures(check, error));
    shot->outcome = CEL_OUTCOME_UPDATED;
    return save(check, has_same_pixels(check) ? PICTURE_KEPT : PICTURE_DRAWN, error);
}

static cel_status_t
settle_rename(cel_check_t *check, cel_error_t *error)
{
    cel_shot_t *shot = check->shot;
    bool matches = shot->outcome == CEL_OUTCOME_PASSED, update = check->run->options.update;
    const char *rest = shot->message        ? shot->message
                       : matches && !update ? "it matches its old golden, which --update moves"
                                            : "";

    CEL_TRY(cel_shot_say(shot, error, "renamed from %s%s%s", check->entry->old_scene,
                         *rest ? "; " : "", rest));
    CEL_TRY(cel_check_keep_pictures(check, error));
    if (matches)
        shot->outcome = CEL_OUTCOME_MISSING;
    if (!update)
        return CEL_OK;
    shot->outcome = matches ? CEL_OUTCOME_CREATED : CEL_OUTCOME_UPDATED;
    return save(check, matches && !check->is_migrated ? PICTURE_MOVED : PICTURE_DRAWN, error);
}

static cel_status_t
settle_pass(cel_check_t *check, cel_error_t *error)
{
    const cel_suite_options_t *options = &check->run->options;
    const cel_side_t *golden = &check->expected;

    if (options->upgrade && cel_shot_has_older_golden(check->shot))
        return upgrade(check, error);
    if (options->update)
        return refresh_manifest(check, error);
    if (golden->is_recalled && (!golden->manifest.json || golden->is_merged))
        cel_warn(&check->run->context, "stale-manifest", NULL, "%s; --update writes it again%s",
                 golden->remark.message,
                 check->actual.drawn.ignored_nodes.count > 0
                     ? ", and until then an ignored node may grow unnoticed"
                     : "");
    return CEL_OK;
}

cel_status_t
cel_check_settle_golden(cel_check_t *check, cel_error_t *error)
{
    cel_shot_t *shot = check->shot;
    bool has_golden = check->expected.image != NULL;

    if (shot->old_golden && has_golden)
        return settle_rename(check, error);
    if (shot->outcome == CEL_OUTCOME_PASSED)
        return settle_pass(check, error);
    if (check->run->options.update) {
        shot->outcome = has_golden ? CEL_OUTCOME_UPDATED : CEL_OUTCOME_CREATED;
        return save(check, PICTURE_DRAWN, error);
    }
    return has_golden ? CEL_OK
                      : cel_shot_say(shot, error, "the golden %s is missing", shot->golden);
}
