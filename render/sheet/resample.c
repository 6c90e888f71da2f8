#include "sheet/resample.h"

#include "base/context.h"
#include "image/image.h"

#include <math.h>

/* What new pixel `to` shares with old pixel `from`, along an axis of old_size * new_size units. */
static int64_t
overlap(int to, int from, int old_size, int new_size)
{
    return MIN((to + 1) * old_size, (from + 1) * new_size) - MAX(to * old_size, from * new_size);
}

static void
average(const cel_image_t *source, cel_image_t *image, int x, int y)
{
    int64_t colour[3] = {0}, alpha = 0, area = (int64_t)source->width * source->height;
    uint8_t *pixel = cel_image_at(image, x, y);

    for (int v = y * source->height / image->height; v * image->height < (y + 1) * source->height;
         v++) {
        int64_t rows = overlap(y, v, source->height, image->height);
        for (int u = x * source->width / image->width; u * image->width < (x + 1) * source->width;
             u++) {
            const uint8_t *old = cel_image_at(source, u, v);
            int64_t weight = rows * overlap(x, u, source->width, image->width) * old[3];
            alpha += weight;
            for (int i = 0; i < 3; i++)
                colour[i] += weight * old[i];
        }
    }
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)(alpha > 0 ? (colour[i] + alpha / 2) / alpha : 0);
    pixel[3] = (uint8_t)((alpha + area / 2) / area);
}

cel_status_t
cel_image_resample(const cel_context_t *context, const cel_image_t *source, double scale,
                   cel_image_t **image, cel_error_t *error)
{
    double width = fmax(1, round(source->width * scale)),
           height = fmax(1, round(source->height * scale));

    CEL_TRY(cel_check_size(context, "scaled image", width, height, error));
    CEL_TRY(cel_image_allocate(context, (int)width, (int)height, image, error));
    cel_image_set_profile(*image, source->profile);
    for (int y = 0; y < (*image)->height; y++)
        for (int x = 0; x < (*image)->width; x++)
            average(source, *image, x, y);
    return CEL_OK;
}
