#include "sheet/cut.h"

#include "base/context.h"
#include "base/parallel.h"
#include "image/frame.h"

typedef struct cutter {
    const cel_context_t *context;
    const cel_atlas_t *atlas;
    cel_sprite_sink_t sink;
    void *data;
    cel_image_t *page;
    size_t first; /* of the frames being cut from `page` */
} cutter_t;

static cel_status_t
cut_one(void *data, size_t index, int worker, cel_error_t *error)
{
    const cutter_t *cutter = data;
    const cel_frame_t *frame = cutter->atlas->frames.items[cutter->first + index];
    cel_image_t *sprite;

    (void)worker;
    CEL_TRY(cel_error_in(error,
                         cel_image_from_frame(cutter->context, cutter->page, frame, &sprite, error),
                         cutter->atlas->path));
    cel_status_t status = cutter->sink(cutter->data, cutter->first + index, sprite, error);
    cel_image_destroy(sprite);
    return status;
}

cel_status_t
cel_atlas_cut(const cel_context_t *context, const cel_atlas_t *atlas, int jobs,
              cel_sprite_sink_t sink, void *data, cel_error_t *error)
{
    cutter_t cutter = {context, atlas, sink, data, NULL, 0};

    /* A description lists its frames page by page, so each image is read once. */
    for (size_t end = 0; cutter.first < atlas->frames.count; cutter.first = end) {
        const cel_frame_t *frame = atlas->frames.items[cutter.first];
        while (end < atlas->frames.count && atlas->frames.items[end]->page == frame->page)
            end++;
        CEL_TRY(cel_error_in(error, cel_image_load(context, frame->image, &cutter.page, error),
                             atlas->path));
        cel_status_t status = cel_parallel_for(end - cutter.first, jobs, cut_one, &cutter, error);
        cel_image_destroy(cutter.page);
        CEL_TRY(status);
    }
    return CEL_OK;
}
