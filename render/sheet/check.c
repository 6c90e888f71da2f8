/* Comparing a sheet with its files on disk. */
#include "sheet/sheet.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/filename.h"
#include "image/image.h"
#include "image/png-profile.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct check {
    const cel_sheet_t *sheet;
    cel_sheet_listener_t hear;
    void *data;
    cel_error_t first; /* the first finding that fails the check */
} check_t;

static void
report(check_t *check, const char *path, cel_sheet_state_t state, const char *text)
{
    if (check->hear)
        check->hear(check->data, &(cel_sheet_finding_t){path, state, text});
    if (state != CEL_SHEET_IMPROVABLE && check->first.status == CEL_OK)
        cel_error_set(&check->first, CEL_ERROR_DIFFERENT, "%s: %s", path, text);
}

/* Git may have given a text file, which has no zero byte, other line endings. */
static bool
is_same(cel_bytes_t stored, const char *data, size_t size)
{
    const char *next = stored.data, *end = next + stored.size;

    if (memchr(data, 0, size))
        return stored.size == size && memcmp(stored.data, data, size) == 0;
    for (size_t i = 0; i < size; i++) {
        next += data[i] == '\n' && next < end && *next == '\r';
        if (next == end || *next++ != data[i])
            return false;
    }
    return next == end;
}

/* A much larger file is not `file`, with any line endings or by any version of its encoder. */
static cel_status_t
read_stored(const cel_sheet_file_t *file, const char *path, cel_bytes_t *stored)
{
    const cel_context_t anywhere = cel_context_resolve(NULL);

    return cel_file_read(&anywhere, path, 4 * (uint64_t)file->size, stored, NULL);
}

cel_status_t
cel_sheet_file_is_stored(const cel_sheet_file_t *file, const char *path, bool *is,
                         cel_error_t *error)
{
    cel_bytes_t stored = {0};
    cel_status_t status = read_stored(file, path, &stored);

    *is = status == CEL_OK && is_same(stored, file->data, file->size);
    free(stored.data);
    return status == CEL_ERROR_MEMORY ? cel_out_of_memory(error) : CEL_OK;
}

/* Release 0.1 did not pad the numbers in a Starling sheet's names. */
static void
add_unpadded_names(cel_buffer_t *text, const char *rest)
{
    static const char source[] = "\" sourceName=\"";

    for (const char *found; (found = strstr(rest, source)); rest = found + strlen(source)) {
        const char *name = found;
        while (name > rest && name[-1] != '"')
            name--;
        cel_buffer_add(text, rest, (size_t)(name - rest));
    }
    cel_buffer_text(text, rest);
}

/* Releases up to 0.2 gave a page no colour profile. */
static void
add_without_profile(cel_buffer_t *bytes, const cel_sheet_file_t *page)
{
    const uint8_t *start = (const uint8_t *)page->data, *place = start + strlen(CEL_PNG_SIGNATURE);

    cel_buffer_text(bytes, CEL_PNG_SIGNATURE);
    for (cel_png_chunk_t chunk; cel_png_chunk_at(place, start + page->size, &chunk);
         place = chunk.next)
        if (!cel_png_chunk_is_of_profile(&chunk))
            cel_buffer_add(bytes, place, (size_t)(chunk.next - place));
}

/* A file that an earlier release made from the same sprites is not stale. */
static cel_status_t
report_difference(check_t *check, size_t index, const char *path, cel_bytes_t stored,
                  cel_error_t *error)
{
    const cel_sheet_t *sheet = check->sheet;
    const char *gain = NULL;
    cel_buffer_t earlier = {0};

    if (index < sheet->page_count) {
        add_without_profile(&earlier, &sheet->files[index]);
        gain = "lacks the colour profile of its sprites; pack it again to mend that";
    } else if (sheet->format == CEL_ATLAS_STARLING) {
        add_unpadded_names(&earlier, sheet->files[index].data);
        gain = "Starling plays its frames out of order; pack it again to mend that";
    }
    if (earlier.failed) {
        cel_buffer_finish(&earlier);
        return cel_out_of_memory(error);
    }
    if (gain && is_same(stored, earlier.data, earlier.size))
        report(check, path, CEL_SHEET_IMPROVABLE, gain);
    else
        report(check, path, CEL_SHEET_STALE, "stale");
    cel_buffer_finish(&earlier);
    return CEL_OK;
}

/* Another machine's version of an encoder may have written the same picture in other bytes. */
static cel_status_t
shows_same(const cel_sheet_file_t *page, cel_bytes_t stored, bool *is, cel_error_t *error)
{
    cel_image_t *old = NULL, *new = NULL;
    cel_status_t status = cel_image_decode(NULL, stored.data, stored.size, &old, NULL);

    if (status == CEL_OK)
        status = cel_image_decode(NULL, page->data, page->size, &new, NULL);
    *is = status == CEL_OK && old->width == new->width &&
          old->height == new->height &&memcmp(old->pixels, new->pixels, cel_image_bytes(old)) == 0;
    if (*is)
        status = cel_profiles_agree(old->profile, new->profile, is, NULL);
    cel_image_destroy(old);
    cel_image_destroy(new);
    return status == CEL_ERROR_MEMORY ? cel_out_of_memory(error) : CEL_OK;
}

static cel_status_t
report_edition(check_t *check, const char *path, int edition, cel_error_t *error)
{
    char text[128];

    if (edition > CEL_EDITION)
        return CEL_FAIL(error, CEL_ERROR_FORMAT,
                        "%s: was drawn in edition %d, and this celtree draws only edition %d", path,
                        edition, CEL_EDITION);
    snprintf(text, sizeof text, "was drawn in edition %d, not %d; pack it again", edition,
             CEL_EDITION);
    report(check, path, CEL_SHEET_OLDER_EDITION, text);
    return CEL_OK;
}

static cel_status_t
check_file(check_t *check, size_t index, const char *path, cel_error_t *error)
{
    const cel_sheet_file_t *file = &check->sheet->files[index];
    cel_bytes_t stored;

    if (check->sheet->has_scenes && cel_sheet_page_number(path) >= 0 &&
        cel_sheet_page_edition(path) != CEL_EDITION)
        return report_edition(check, path, cel_sheet_page_edition(path), error);
    cel_status_t status = read_stored(file, path, &stored);
    if (status == CEL_ERROR_MEMORY)
        return cel_out_of_memory(error);
    if (status != CEL_OK) {
        bool is_missing = status == CEL_ERROR_NOT_FOUND;
        report(check, path, is_missing ? CEL_SHEET_MISSING : CEL_SHEET_STALE,
               is_missing ? "missing" : "stale");
        return CEL_OK;
    }
    bool is_fresh = is_same(stored, file->data, file->size);
    if (!is_fresh && index < check->sheet->page_count &&
        cel_sheet_page_number(path) == (int)(index % check->sheet->layout_count))
        status = shows_same(file, stored, &is_fresh, error);
    if (status == CEL_OK && !is_fresh)
        status = report_difference(check, index, path, stored, error);
    free(stored.data);
    return status;
}

cel_status_t
cel_sheet_check(const cel_sheet_t *sheet, const char *folder, cel_sheet_listener_t hear, void *data,
                cel_error_t *error)
{
    check_t check = {sheet, hear, data, {0}};
    char *path;

    CEL_TRY(cel_sheet_check_inputs(sheet, folder, error));
    for (size_t i = 0; i < sheet->file_count; i++) {
        path = cel_filename_within(folder, sheet->files[i].name);
        cel_status_t status = path ? check_file(&check, i, path, error) : cel_out_of_memory(error);
        free(path);
        CEL_TRY(status);
    }
    CEL_TRY(cel_sheet_find_leftover(sheet, folder, sheet->layout_count, &path, error));
    if (path)
        report(&check, path, CEL_SHEET_LEFT_OVER, "stale, and no longer needed");
    free(path);
    if (check.first.status != CEL_OK && error)
        *error = check.first;
    return check.first.status;
}
