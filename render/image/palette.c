/* Colours are chosen by splitting the group with the most error, then refined as in k-means. */
#include "image/palette.h"

#include <limits.h>
#include <stdlib.h>

enum {
    MOST_BINS = 1 << 16,
    SLOT_BITS = 17,
    CHANNELS = 4 /* red, green, blue and clearness, which is 0 for an opaque colour */
};

/* The sums over some pixels. */
typedef struct tally {
    uint64_t count, sums[CHANNELS];
} tally_t;

typedef struct bin {
    tally_t tally;
    uint32_t key; /* the bits that its colours share */
    uint8_t mean[CHANNELS], group;
} bin_t;

/* A run of bins, and the best way to cut it in two. */
typedef struct group {
    size_t first, end;
    double gain;
    int channel, level;
} group_t;

struct cel_histogram {
    uint32_t ignored; /* the low bits of each channel that keys lack */
    size_t count;
    int chosen_count;
    uint8_t chosen[CEL_PALETTE_SIZE][CHANNELS];
    uint32_t slots[1 << SLOT_BITS]; /* by hash: an index plus 1 */
    bin_t bins[MOST_BINS];
};

static uint32_t
hash(uint32_t color, int bits)
{
    return (uint32_t)((color * UINT64_C(0x9e3779b1)) & UINT32_MAX) >> (32 - bits);
}

int
cel_palette_index(cel_palette_t *palette, uint32_t color)
{
    size_t slot = hash(color, 10);

    for (; palette->slots[slot]; slot = (slot + 1) % CEL_COUNT(palette->slots))
        if (palette->colors[palette->slots[slot] - 1] == color)
            return palette->slots[slot] - 1;
    if (palette->count == CEL_PALETTE_SIZE)
        return -1;
    palette->colors[palette->count++] = color;
    palette->slots[slot] = (uint16_t)palette->count;
    return palette->count - 1;
}

static void
add_tally(tally_t *total, const tally_t *part)
{
    total->count += part->count;
    for (int channel = 0; channel < CHANNELS; channel++)
        total->sums[channel] += part->sums[channel];
}

static void
find_mean(const tally_t *tally, uint8_t mean[CHANNELS])
{
    for (int channel = 0; tally->count > 0 && channel < CHANNELS; channel++)
        mean[channel] = (uint8_t)((tally->sums[channel] + tally->count / 2) / tally->count);
}

cel_histogram_t *
cel_histogram_create(void)
{
    return calloc(1, sizeof(cel_histogram_t));
}

static size_t
find_slot(const cel_histogram_t *histogram, uint32_t color)
{
    uint32_t key = color & ~histogram->ignored;
    size_t slot = hash(key, SLOT_BITS);

    while (histogram->slots[slot] && histogram->bins[histogram->slots[slot] - 1].key != key)
        slot = (slot + 1) % CEL_COUNT(histogram->slots);
    return slot;
}

static void
add_bin(cel_histogram_t *histogram, bin_t bin)
{
    uint32_t *slot = &histogram->slots[find_slot(histogram, bin.key)];

    bin.key &= ~histogram->ignored;
    if (*slot) {
        add_tally(&histogram->bins[*slot - 1].tally, &bin.tally);
    } else {
        histogram->bins[histogram->count++] = bin;
        *slot = (uint32_t)histogram->count;
    }
}

static void
rehash(cel_histogram_t *histogram)
{
    size_t count = histogram->count;

    memset(histogram->slots, 0, sizeof histogram->slots);
    histogram->count = 0;
    for (size_t i = 0; i < count; i++)
        add_bin(histogram, histogram->bins[i]);
}

void
cel_histogram_add(cel_histogram_t *histogram, uint32_t color, uint64_t count)
{
    while (histogram->count == MOST_BINS) {
        histogram->ignored = histogram->ignored << 1 | 0x01010101;
        rehash(histogram);
    }
    add_bin(histogram, (bin_t){.tally = {count,
                                         {count * (color >> 16 & 255), count * (color >> 8 & 255),
                                          count * (color & 255), count * (~color >> 24)}},
                               .key = color});
}

/* The squared error of a group is a constant less this. */
static double
fitness(const tally_t *tally)
{
    double sum = 0;

    for (int channel = 0; channel < CHANNELS; channel++)
        sum += (double)tally->sums[channel] * (double)tally->sums[channel];
    return sum / (double)tally->count;
}

static group_t
make_group(const bin_t *bins, size_t first, size_t end)
{
    group_t group = {first, end, 0, 0, 0};

    for (int channel = 0; channel < CHANNELS; channel++) {
        tally_t levels[256] = {{0}}, all = {0}, low = {0};
        for (size_t i = first; i < end; i++) {
            add_tally(&levels[bins[i].mean[channel]], &bins[i].tally);
            add_tally(&all, &bins[i].tally);
        }
        for (int level = 0; level < 255; level++) {
            add_tally(&low, &levels[level]);
            tally_t high = {all.count - low.count,
                            {all.sums[0] - low.sums[0], all.sums[1] - low.sums[1],
                             all.sums[2] - low.sums[2], all.sums[3] - low.sums[3]}};
            double gain =
                low.count && high.count ? fitness(&low) + fitness(&high) - fitness(&all) : 0;
            if (gain > group.gain)
                group = (group_t){first, end, gain, channel, level};
        }
    }
    return group;
}

/* Returns where the upper part starts. */
static size_t
partition(bin_t *bins, const group_t *group)
{
    size_t middle = group->first;

    for (size_t i = group->first; i < group->end; i++) {
        bin_t bin = bins[i];
        if (bin.mean[group->channel] <= group->level) {
            bins[i] = bins[middle];
            bins[middle++] = bin;
        }
    }
    return middle;
}

static void
split_into_groups(cel_histogram_t *histogram, int most)
{
    group_t groups[CEL_PALETTE_SIZE] = {make_group(histogram->bins, 0, histogram->count)};
    int count = 1;

    for (; count < most; count++) {
        group_t *best = groups;
        for (int i = 1; i < count; i++)
            best = groups[i].gain > best->gain ? &groups[i] : best;
        if (best->gain <= 0)
            break;
        size_t middle = partition(histogram->bins, best);
        groups[count] = make_group(histogram->bins, middle, best->end);
        *best = make_group(histogram->bins, best->first, middle);
    }
    for (int i = 0; i < count; i++)
        for (size_t j = groups[i].first; j < groups[i].end; j++)
            histogram->bins[j].group = (uint8_t)i;
    histogram->chosen_count = count;
}

/* A colour that is most of its group is kept as it is, so that flat areas stay exact. */
static void
centre_groups(cel_histogram_t *histogram)
{
    tally_t totals[CEL_PALETTE_SIZE] = {{0}};
    const bin_t *end = histogram->bins + histogram->count;

    for (const bin_t *bin = histogram->bins; bin < end; bin++)
        add_tally(&totals[bin->group], &bin->tally);
    for (int i = 0; i < histogram->chosen_count; i++)
        find_mean(&totals[i], histogram->chosen[i]);
    for (const bin_t *bin = histogram->bins; bin < end; bin++)
        if (bin->tally.count > totals[bin->group].count / 2)
            memcpy(histogram->chosen[bin->group], bin->mean, sizeof bin->mean);
}

static uint8_t
nearest_group(const cel_histogram_t *histogram, const uint8_t rgb[CHANNELS])
{
    int best = INT_MAX;

    for (int i = 0; i < histogram->chosen_count; i++) {
        const uint8_t *other = histogram->chosen[i];
        int r = rgb[0] - other[0], g = rgb[1] - other[1], b = rgb[2] - other[2],
            c = rgb[3] - other[3];
        int distance_and_index = (r * r + g * g + b * b + c * c) * CEL_PALETTE_SIZE + i;
        best = distance_and_index < best ? distance_and_index : best;
    }
    return (uint8_t)(best % CEL_PALETTE_SIZE);
}

static uint32_t
chosen_color(const cel_histogram_t *histogram, int group)
{
    const uint8_t *rgb = histogram->chosen[group];

    return (255U - rgb[3]) << 24 | (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

void
cel_histogram_choose(cel_histogram_t *histogram, cel_palette_t *palette, int size, int refinements)
{
    for (size_t i = 0; i < histogram->count; i++)
        find_mean(&histogram->bins[i].tally, histogram->bins[i].mean);
    split_into_groups(histogram, size - palette->count);
    for (int pass = 0; pass < refinements; pass++) {
        centre_groups(histogram);
        for (size_t i = 0; i < histogram->count; i++)
            histogram->bins[i].group = nearest_group(histogram, histogram->bins[i].mean);
    }
    rehash(histogram);
    for (int i = 0; i < histogram->chosen_count; i++)
        cel_palette_index(palette, chosen_color(histogram, i));
}

uint32_t
cel_histogram_nearest(const cel_histogram_t *histogram, uint32_t color)
{
    uint32_t slot = histogram->slots[find_slot(histogram, color)];
    const uint8_t rgb[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                           (uint8_t)(~color >> 24)};

    return chosen_color(histogram,
                        slot ? histogram->bins[slot - 1].group : nearest_group(histogram, rgb));
}
