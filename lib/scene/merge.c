/* Putting the cels down in order. */
#include "scene/merge.h"

#include "base/sort.h"
#include "geom/box.h"

#include <stdlib.h>

typedef const cel_merge_step_t *step_t;

typedef struct merger {
    const cel_context_t *context;
    cel_rect_t area;
    cel_merge_fetch_t fetch;
    void *data;
    double bytes; /* of the pictures that are open */
    cel_error_t *error;
} merger_t;

static size_t
offset_in(cel_rect_t rect, int x, int y)
{
    return 4 * ((size_t)(y - rect.y) * (size_t)rect.width + (size_t)(x - rect.x));
}

static void
put(const merger_t *merger, uint8_t *rgba, step_t step, const uint8_t *top, cel_rect_t rect)
{
    cel_rect_t part = cel_rect_intersect(rect, merger->area);

    for (int y = part.y; part.width > 0 && y < part.y + part.height; y++)
        cel_mix_row(rgba + offset_in(merger->area, part.x, y), top + offset_in(rect, part.x, y),
                    (size_t)part.width, step->mix, step->opacity);
}

static cel_status_t
put_cel(const merger_t *merger, uint8_t *rgba, step_t step)
{
    cel_merge_picture_t picture;

    CEL_TRY(merger->fetch(merger->data, step->cel, &picture, merger->error));
    bool fits = picture.width == step->rect.width && picture.height == step->rect.height;
    if (fits)
        put(merger, rgba, step, picture.rgba, step->rect);
    cel_shared_release(picture.block);
    return fits ? CEL_OK
                : CEL_FAIL(merger->error, CEL_ERROR_FORMAT,
                           "%s: is %dx%d, but its \"celBox\" is %dx%d", step->cel, picture.width,
                           picture.height, step->rect.width, step->rect.height);
}

static cel_status_t put_all(merger_t merger, uint8_t *rgba, step_t steps, size_t count);

static cel_status_t
put_group(merger_t merger, uint8_t *rgba, step_t step)
{
    size_t bytes = 4 * (size_t)merger.area.width * (size_t)merger.area.height;

    merger.bytes += (double)bytes;
    CEL_TRY(cel_check_memory(merger.context, merger.bytes + (double)bytes, merger.error));
    uint8_t *own = calloc(bytes, 1);
    cel_status_t status =
        own ? put_all(merger, own, step + 1, step->descendants) : cel_out_of_memory(merger.error);
    if (status == CEL_OK)
        put(&merger, rgba, step, own, merger.area);
    free(own);
    return status;
}

/* Of two cels that come to one place, the one that was moved further up is on top. */
static int
by_place(const void *first, const void *second)
{
    step_t a = *(const step_t *)first, b = *(const step_t *)second;
    int apart = (a->place + a->order) - (b->place + b->order);

    return apart ? apart : a->order - b->order;
}

static cel_status_t
put_all(merger_t merger, uint8_t *rgba, step_t steps, size_t count)
{
    step_t *sorted = calloc(count + 1, sizeof(step_t));
    cel_status_t status = CEL_OK;
    size_t found = 0;

    if (!sorted)
        return cel_out_of_memory(merger.error);
    for (size_t i = 0; i < count; i += 1 + steps[i].descendants)
        sorted[found++] = &steps[i];
    cel_sort(sorted, found, sizeof(step_t), by_place);
    for (size_t i = 0; i < found && status == CEL_OK; i++)
        status =
            sorted[i]->cel ? put_cel(&merger, rgba, sorted[i]) : put_group(merger, rgba, sorted[i]);
    free(sorted);
    return status;
}

cel_status_t
cel_merge_run(const cel_context_t *context, const cel_merge_t *merge, cel_merge_fetch_t fetch,
              void *data, uint8_t *rgba, cel_error_t *error)
{
    return put_all((merger_t){context, merge->area, fetch, data, 0, error}, rgba,
                   merge->steps.items, merge->steps.count);
}
