#include "paint/assets/shrink.h"

#include "base/parallel.h"
#include "paint/loops/loops.h"

enum {
    WHOLE = 256, /* weight */
    TEXELS_PER_TASK = 1 << 18,
    MOST_TASKS_ALONE = 5 /* starting a thread would cost as much as it saved */
};

/* One size on the way down. From column `drifted` on, a pair starts one texel earlier. */
typedef struct size_step {
    int width, height, drifted;
    uint16_t *shares;
} size_step_t;

typedef struct shrinking {
    const cel_loops_t *loops;
    cel_texels_t from;
    cel_texture_t *to;
    void (*make_row)(const struct shrinking *work, int y, uint32_t *room);
    size_step_t steps[CEL_MOST_HALVINGS + 1]; /* the first is the size of `from` */
    int times;
    cel_footprints_t across;
    size_t task_count;
} shrinking_t;

static uint32_t *
row_of_copy(const shrinking_t *work, int y)
{
    return work->to->pixels + (size_t)y * (size_t)work->to->texels.width;
}

static cel_status_t
make_rows(void *data, size_t index, int worker, cel_error_t *error)
{
    const shrinking_t *work = data;
    const size_t height = (size_t)work->to->texels.height;
    uint32_t *room =
        calloc(2 * (size_t)work->from.width + (size_t)work->from.height + 16, sizeof *room);

    (void)worker;
    if (!room)
        return cel_out_of_memory(error);
    for (size_t y = height * index / work->task_count; y < height * (index + 1) / work->task_count;
         y++)
        work->make_row(work, (int)y, room);
    free(room);
    return CEL_OK;
}

static cel_texture_t *
make_copy(shrinking_t *work, int width, int height)
{
    work->loops = cel_loops_for_rows(cel_use_avx2(), width);
    work->to = cel_texture_create(width, height);
    work->task_count = (size_t)work->from.width * (size_t)work->from.height / TEXELS_PER_TASK + 1;
    if (!work->to)
        return NULL;
    work->to->texels.opaque = work->from.opaque;
    if (cel_parallel_for(work->task_count, work->task_count > MOST_TASKS_ALONE ? 0 : 1, make_rows,
                         work, NULL) == CEL_OK)
        return work->to;
    cel_shared_release(work->to);
    return NULL;
}

/*
 * Halving samples bilinearly at the centres of the smaller texels. This is where the centre of
 * texel `index` lies past texel 2 * index, in WHOLEs. On an odd side the centres drift back.
 */
static int
offset_of(int index, int side)
{
    return side % 2 ? WHOLE / 2 - (2 * index + 1) * (WHOLE / 2) / cel_half(side) : WHOLE / 2;
}

static uint16_t
share_at(int offset)
{
    return (uint16_t)(offset < 0 ? offset + WHOLE : offset);
}

/* Gives row `y` after `times` halvings, in `out` unless there are none. Larger rows use `room`. */
static const uint32_t *
halved_row(const shrinking_t *work, int times, int y, uint32_t *out, uint32_t *room)
{
    if (times == 0)
        return work->from.pixels + (size_t)y * (size_t)work->from.stride;
    const size_step_t *step = &work->steps[times], *larger = step - 1;
    const int offset = offset_of(y, larger->height), top = 2 * y - (offset < 0),
              split = step->drifted;
    uint32_t *second = room + larger->width, *rest = times > 1 ? second + larger->width : room;
    const uint32_t *upper = halved_row(work, times - 1, top, room, rest),
                   *lower = offset ? halved_row(work, times - 1, top + 1, second, rest) : upper;
    work->loops->halve(out, split, upper, lower, share_at(offset), step->shares);
    if (split < step->width)
        work->loops->halve(out + split, step->width - split, upper + 2 * split - 1,
                           lower + 2 * split - 1, share_at(offset), step->shares + split);
    return out;
}

static void
make_halved_row(const shrinking_t *work, int y, uint32_t *room)
{
    halved_row(work, work->times, y, row_of_copy(work, y), room);
}

cel_texture_t *
cel_texels_halve(cel_texels_t texels, int times)
{
    shrinking_t work = {.from = texels,
                        .make_row = make_halved_row,
                        .steps = {{texels.width, texels.height}},
                        .times = times};
    uint16_t *shares =
                 calloc((size_t)texels.width + CEL_MOST_HALVINGS + CEL_OVERRUN, sizeof *shares),
             *next = shares;

    if (!shares)
        return NULL;
    for (size_step_t *step = work.steps + 1; step <= work.steps + times; step++) {
        *step = (size_step_t){cel_half(step[-1].width), cel_half(step[-1].height), 0, next};
        for (int x = 0; x < step->width; x++) {
            const int offset = offset_of(x, step[-1].width);
            *next++ = share_at(offset);
            step->drifted += offset >= 0;
        }
    }
    cel_texture_t *copy = make_copy(&work, work.steps[times].width, work.steps[times].height);
    free(shares);
    return copy;
}

/* Walks the texels that each texel of a smaller side covers. Places are in WHOLEs of the latter. */
typedef struct footprint {
    int64_t place, step; /* in 2^32nds of those */
    int texel;
} footprint_t;

static footprint_t
footprint_at(int index, int side, int larger_side)
{
    const int64_t step = (((int64_t)side * WHOLE << 32) + larger_side - 1) / larger_side;
    const int texel = (int)((int64_t)index * larger_side / side);

    return (footprint_t){texel * step, step, texel};
}

/* Takes the next share of texel `index`, from what is `left` of WHOLE. */
static inline int
take_share(footprint_t *footprint, int index, int left)
{
    const int reach =
        (int)((footprint->place + footprint->step) >> 32) - (index + 1) * WHOLE + left;

    if (reach > left)
        return left;
    footprint->place += footprint->step;
    footprint->texel++;
    return reach;
}

/* False when out of memory. Free both arrays either way. */
static bool
find_footprints(cel_footprints_t *footprints, int width, int larger_width)
{
    const size_t stride =
                     ((size_t)width + CEL_WIDEST_VECTOR) / CEL_WIDEST_VECTOR * CEL_WIDEST_VECTOR,
                 ratio = (size_t)(larger_width / width),
                 most = ratio + 2 * ratio / WHOLE + 6; /* since its ends are rounded */
    footprint_t footprint = footprint_at(0, width, larger_width);

    *footprints = (cel_footprints_t){calloc(stride, sizeof *footprints->firsts),
                                     calloc(most * stride, sizeof *footprints->shares), stride};
    if (!footprints->firsts || !footprints->shares)
        return false;
    for (int x = 0; x < width; x++) {
        int count = 0;
        footprints->firsts[x] = footprint.texel;
        for (int left = WHOLE, share; left > 0; left -= share) {
            share = take_share(&footprint, x, left);
            footprints->shares[(size_t)count++ * stride + (size_t)x] = (uint16_t)share;
        }
        footprints->length = MAX(footprints->length, count + count % 2);
    }
    return true;
}

static void
make_averaged_row(const shrinking_t *work, int y, uint32_t *room)
{
    const cel_texels_t from = work->from, to = work->to->texels;
    footprint_t footprint = footprint_at(y, to.height, from.height);
    const uint32_t *first = from.pixels + (size_t)footprint.texel * (size_t)from.stride;
    uint16_t *shares = (void *)(room + from.width);
    int count = 0;

    for (int left = WHOLE; left > 0; left -= shares[count++])
        shares[count] = (uint16_t)take_share(&footprint, y, left);
    work->loops->average(room, from.width, first, (size_t)from.stride, shares, count);
    work->loops->average_across(row_of_copy(work, y), to.width, room, &work->across);
}

cel_texture_t *
cel_texels_average(cel_texels_t texels, int width, int height)
{
    shrinking_t work = {.from = texels, .make_row = make_averaged_row};
    cel_texture_t *copy =
        find_footprints(&work.across, width, texels.width) ? make_copy(&work, width, height) : NULL;

    free(work.across.firsts);
    free(work.across.shares);
    return copy;
}
