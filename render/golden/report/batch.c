/* The results of a program's own checks, on their way into a report that others share. */
#include "golden/report/batch.h"

#include "base/filename.h"
#include "base/system/system.h"
#include "golden/report/folder.h"
#include "golden/report/rerun.h"

#include <stdlib.h>

/* Goldens and test files are named from the root. A result has its test file as its scene. */
struct cel_report_batch {
    char *folder, *test_file;
    cel_origin_t origin;
    CEL_ARRAY(cel_shot_entry_t *) entries;
    cel_map_t by_golden;
    cel_picture_store_t pictures;
};

typedef struct joining {
    const cel_report_batch_t *batch;
    bool is_complete;
    size_t lent; /* so many entries at the end of the report's suite are the batch's */
} joining_t;

static cel_status_t
init(cel_report_batch_t *batch, const char *folder, const char *test_file, cel_error_t *error)
{
    CEL_TRY(cel_origin_init(&batch->origin, NULL, 0, error));
    batch->folder = strdup(folder);
    batch->test_file = test_file ? cel_origin_path(&batch->origin, test_file) : strdup("");
    return batch->folder && batch->test_file ? CEL_OK : cel_out_of_memory(error);
}

cel_status_t
cel_report_batch_create(const char *folder, const char *test_file, cel_report_batch_t **batch,
                        cel_error_t *error)
{
    cel_report_batch_t *made = calloc(1, sizeof *made);
    cel_status_t status = made ? init(made, folder, test_file, error) : cel_out_of_memory(error);

    if (status == CEL_OK)
        *batch = made;
    else
        cel_report_batch_destroy(made);
    return status;
}

void
cel_report_batch_destroy(cel_report_batch_t *batch)
{
    if (!batch)
        return;
    for (size_t i = 0; i < batch->entries.count; i++) {
        cel_shot_entry_finish(batch->entries.items[i]);
        free(batch->entries.items[i]);
    }
    free(batch->entries.items);
    cel_map_finish(&batch->by_golden, NULL);
    cel_picture_store_finish(&batch->pictures);
    cel_origin_finish(&batch->origin);
    free(batch->test_file);
    free(batch->folder);
    free(batch);
}

static bool
replace_text(const char **text, char *replacement)
{
    if (replacement) {
        free((char *)*text);
        *text = replacement;
    }
    return replacement != NULL;
}

/* The entry for `golden`, which is all zeros if it is new. NULL when out of memory. */
static cel_shot_entry_t *
find_place(cel_report_batch_t *batch, const char *golden)
{
    cel_shot_entry_t *place = cel_map_get(&batch->by_golden, golden, strlen(golden));

    if (place)
        return place;
    place = CEL_RESERVE(batch->entries, 1) ? calloc(1, sizeof *place) : NULL;
    if (place && cel_map_put(&batch->by_golden, golden, strlen(golden), place))
        return batch->entries.items[batch->entries.count++] = place;
    free(place);
    return NULL;
}

cel_status_t
cel_report_batch_take(cel_report_batch_t *batch, cel_shot_entry_t *entry,
                      const cel_origin_t *origin, cel_error_t *error)
{
    cel_shot_t *shot = &entry->shot;
    cel_bytes_t *const pictures[] = {&shot->expected, &shot->actual, &shot->difference};

    for (size_t i = 0; i < CEL_COUNT(pictures); i++)
        if (pictures[i]->size > 0)
            CEL_TRY(cel_picture_store_add(&batch->pictures, pictures[i]->data, pictures[i]->size,
                                          pictures[i], error));
    bool is_named = replace_text(&shot->golden, cel_origin_path(origin, shot->golden)) &&
                    replace_text(&shot->scene, strdup(batch->test_file));
    cel_shot_entry_t *place = is_named ? find_place(batch, shot->golden) : NULL;
    if (!place)
        return cel_out_of_memory(error);
    cel_shot_entry_finish(place);
    *place = *entry;
    *entry = (cel_shot_entry_t){0};
    return CEL_OK;
}

static bool
is_gone(const cel_report_batch_t *batch, const char *test_file)
{
    char *path = cel_filename_append(
        cel_system_root_length(test_file) > 0 ? "" : batch->origin.root, test_file);
    bool gone = path && cel_is_absent(path);

    free(path);
    return gone;
}

static bool
is_outdated(const joining_t *joining, const cel_shot_entry_t *entry)
{
    const cel_report_batch_t *batch = joining->batch;
    const cel_shot_t *shot = &entry->shot;

    if (cel_map_get(&batch->by_golden, shot->golden, strlen(shot->golden)))
        return true;
    /* The command's own shots have no such field, and are not ours to judge. */
    if (!entry->accept || !*shot->scene)
        return false;
    return (joining->is_complete && strcmp(shot->scene, batch->test_file) == 0) ||
           is_gone(batch, shot->scene);
}

static cel_status_t
join(void *data, cel_suite_t *whole, cel_map_t *filed, cel_error_t *error)
{
    joining_t *joining = data;
    const cel_report_batch_t *batch = joining->batch;
    size_t kept = 0;

    for (size_t i = 0; i < whole->entries.count; i++) {
        if (is_outdated(joining, &whole->entries.items[i]))
            cel_shot_entry_finish(&whole->entries.items[i]);
        else
            whole->entries.items[kept++] = whole->entries.items[i];
    }
    whole->entries.count = kept;
    for (; joining->lent < batch->entries.count; joining->lent++) {
        const cel_shot_entry_t *entry = batch->entries.items[joining->lent];
        const char *golden = entry->shot.golden;
        if ((filed->count > 0 && !cel_map_put(filed, golden, strlen(golden), NULL)) ||
            !CEL_PUSH(whole->entries, *entry))
            return cel_out_of_memory(error);
    }
    free(whole->accept);
    whole->accept = NULL;
    return cel_rerun_all(whole, &whole->accept, error);
}

cel_status_t
cel_report_batch_write(cel_report_batch_t *batch, bool is_complete, cel_error_t *error)
{
    joining_t joining = {batch, is_complete};
    cel_suite_t *whole = calloc(1, sizeof *whole);

    if (!whole)
        return cel_out_of_memory(error);
    cel_status_t status = cel_report_edit(batch->folder, whole, join, &joining, error);
    whole->entries.count -= joining.lent;
    cel_suite_destroy(whole);
    return status;
}
