#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

typedef struct sorting {
    size_t size;
    int (*compare)(const void *first, const void *second);
    char *spare; /* room for half of the items, or NULL */
} sorting_t;

static void
copy_item(char *to, const char *from, size_t size)
{
    /* Most items are one or two words, which need no call. */
    if (size == 8)
        memcpy(to, from, 8);
    else if (size == 16)
        memcpy(to, from, 16);
    else
        memcpy(to, from, size);
}

static void
merge(const sorting_t *sorting, char *start, const char *right, const char *end)
{
    const size_t size = sorting->size;
    const char *left = memcpy(sorting->spare, start, (size_t)(right - start)),
               *left_end = left + (right - start);

    for (; left < left_end && right < end; start += size) {
        if (sorting->compare(left, right) <= 0) {
            copy_item(start, left, size);
            left += size;
        } else {
            copy_item(start, right, size);
            right += size;
        }
    }
    memcpy(start, left, (size_t)(left_end - left));
}

static void
reverse(char *start, char *end)
{
    for (; start + 1 < end; start++) {
        char byte = *start;
        *start = *--end;
        *end = byte;
    }
}

/* The middle item on the left changes places with those on the right that come before it. */
static void
merge_in_place(const sorting_t *sorting, char *start, char *right, const char *end)
{
    const size_t size = sorting->size;

    if (start == right || right == end)
        return;
    char *pivot = start + (size_t)(right - start) / size / 2 * size, *cut = right;
    while (cut < end && sorting->compare(pivot, cut) > 0)
        cut += size;
    reverse(pivot, right);
    reverse(right, cut);
    reverse(pivot, cut);
    char *placed = pivot + (cut - right);
    merge_in_place(sorting, start, pivot, placed);
    merge_in_place(sorting, placed + size, cut, end);
}

static void
sort(const sorting_t *sorting, char *start, size_t count)
{
    char *right = start + count / 2 * sorting->size, *end = start + count * sorting->size;

    if (count >= 4)
        sort(sorting, start, count / 2);
    if (count >= 3)
        sort(sorting, right, count - count / 2);
    if (sorting->spare)
        merge(sorting, start, right, end);
    else
        merge_in_place(sorting, start, right, end);
}

void
cel_sort(void *items, size_t count, size_t size,
         int (*compare)(const void *first, const void *second))
{
    max_align_t small[64];

    if (count < 2)
        return;
    char *large = count / 2 * size > sizeof small ? malloc(count / 2 * size) : NULL;
    sort(&(sorting_t){size, compare, count / 2 * size > sizeof small ? large : (char *)small},
         items, count);
    free(large);
}
