#include "golden/suite/side.h"

#include "base/file.h"
#include "base/filename.h"
#include "golden/suite/layout.h"
#include "image/frame-reader.h"

#include <stdlib.h>

static cel_status_t
open_golden(cel_side_t *side, const cel_context_t *context, bool has_manifest)
{
    side->manifest_path = cel_filename_with_extension(side->golden, CEL_MANIFEST_EXTENSION);
    if (!side->manifest_path)
        return cel_out_of_memory(&side->problem);
    int lock = cel_folder_lock(side->golden, false);
    cel_status_t status =
        cel_frame_reader_open(context, side->golden, &side->reader, &side->problem);
    if (status == CEL_OK && has_manifest &&
        cel_file_read(context, side->manifest_path, context->max_file_bytes, &side->manifest_text,
                      &side->remark) == CEL_ERROR_MEMORY)
        status = cel_out_of_memory(&side->problem);
    cel_folder_unlock(lock);
    return status == CEL_ERROR_NOT_FOUND ? (side->problem.status = CEL_OK) : status;
}

static cel_status_t
open_file(cel_side_t *side, const cel_context_t *context)
{
    const cel_source_t *source = side->subject.source;
    const cel_bytes_t content = source->content;

    if (source->shots.count > 0 || cel_source_is_absent(source))
        return CEL_OK;
    return content.data
               ? cel_frame_reader_create(context, source->path, content.data, content.size,
                                         &side->reader, &side->problem)
               : cel_frame_reader_open(context, source->path, &side->reader, &side->problem);
}

static cel_status_t
open_side(cel_side_t *side, cel_test_run_t *run, const cel_shot_entry_t *entry)
{
    const cel_source_t *source = side->subject.source, *actual = entry->actual.source;

    if (side->subject.settings) {
        CEL_TRY(cel_drawn_shot_init(&side->drawn, run, side->subject, &side->problem));
        side->image = side->drawn.image;
        side->count = 1;
        return CEL_OK;
    }
    cel_context_t context =
        source ? cel_source_context(source, run->context) : cel_golden_context(run, actual);
    /* The guard is told of a pair's files when no update is left that must replace them. */
    context.guard = NULL;
    CEL_TRY(source ? open_file(side, &context)
                   : open_golden(side, &context, !actual->given || actual->given->scene));
    side->count = side->reader ? cel_frame_reader_count(side->reader) : 0;
    return CEL_OK;
}

void
cel_side_advance(cel_side_t *side, cel_test_run_t *run, const cel_shot_entry_t *entry)
{
    if ((side->count > 0 || open_side(side, run, entry) == CEL_OK) && side->reader)
        cel_frame_reader_next(side->reader, &side->image, &side->duration, &side->problem);
}

cel_status_t
cel_side_drain(cel_side_t *side, size_t frames_read, cel_error_t *error)
{
    for (; frames_read < side->count; frames_read++)
        CEL_TRY(cel_frame_reader_next(side->reader, &side->image, NULL, error));
    return CEL_OK;
}

static cel_status_t
parse_text(cel_side_t *side, const char *text, size_t size)
{
    CEL_TRY(cel_manifest_parse(text, size, side->manifest_path, &side->manifest, &side->remark));
    if (cel_manifest_describes(&side->manifest, side->image))
        return CEL_OK;
    cel_manifest_finish(&side->manifest);
    return CEL_FAIL(&side->remark, CEL_ERROR_DIFFERENT,
                    "%s: was written for other pixels than the golden has", side->manifest_path);
}

/* Of two branches' manifests, that of the picture which the merge kept. */
static cel_status_t
parse_conflict(cel_side_t *side)
{
    for (int branch = 0; branch < 2 && !side->manifest.json; branch++) {
        char *text = cel_manifest_side(side->manifest_text.data, branch);
        cel_status_t status = text ? parse_text(side, text, strlen(text)) : CEL_ERROR_MEMORY;
        free(text);
        if (status == CEL_ERROR_MEMORY)
            return status;
    }
    return CEL_FAIL(&side->remark, CEL_ERROR_FORMAT, "%s: has the conflict markers of a merge",
                    side->manifest_path);
}

cel_status_t
cel_side_recall(cel_side_t *side, cel_error_t *error)
{
    const cel_bytes_t text = side->manifest_text;

    if (side->is_recalled)
        return CEL_OK;
    side->is_recalled = true;
    if (side->drawn.scene)
        return cel_drawn_shot_survey(&side->drawn, &side->manifest, error);
    side->is_merged = text.data && cel_manifest_has_conflict(text.data);
    cel_status_t status = side->is_merged ? parse_conflict(side)
                          : text.data     ? parse_text(side, text.data, text.size)
                                          : CEL_OK;
    return status == CEL_ERROR_MEMORY ? cel_out_of_memory(error) : CEL_OK;
}

bool
cel_side_has_stray_manifest(const cel_side_t *side)
{
    const char *text = side->manifest_text.data;

    return text &&
           (!strstr(text, cel_digest_pixels(side->image).text) || cel_manifest_has_conflict(text));
}

void
cel_side_finish(cel_side_t *side)
{
    cel_manifest_finish(&side->manifest);
    cel_frame_reader_destroy(side->reader);
    cel_drawn_shot_finish(&side->drawn);
    free(side->manifest_text.data);
    free(side->manifest_path);
}
