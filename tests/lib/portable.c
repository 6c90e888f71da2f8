/* What stands in for the helpers that differ between C libraries. */
#include "base/glob.h"
#include "base/memory.h"
#include "base/sort.h"
#include "base/text.h"
#include "faults/failing-heap.h"
#include "support/support.h"

#include <fnmatch.h>
#include <stdlib.h>

typedef struct item {
    uint32_t key, place, check;
} item_t;

static int
by_key(const void *first, const void *second)
{
    return (int)((const item_t *)first)->key - (int)((const item_t *)second)->key;
}

TEST(sorting_keeps_equals_in_order_even_without_memory)
{
    static item_t items[2000];
    static uint32_t keys[CEL_COUNT(items)];

    for (uint32_t turn = 0; turn < 80; turn++) {
        uint32_t count = turn < 20 ? turn : 400 + test_random_below(1600), wrong = 0;
        for (uint32_t i = 0; i < count; i++)
            items[i] = (item_t){keys[i] = test_random_below(1 + turn * turn / 8), i, ~i};
        heap_fail_after(turn % 2);
        cel_sort(items, count, sizeof *items, by_key);
        ck_assert(heap_recover() == (turn >= 20 && turn % 2 == 0));
        for (const item_t *at = items; at < items + count; at++) {
            wrong += at->check != ~at->place || at->key != keys[at->place];
            wrong += at > items &&
                     (at[-1].key == at->key ? at[-1].place >= at->place : at[-1].key > at->key);
        }
        ck_assert_uint_eq(wrong, 0);
    }
}

static void
fill(char *text, const char *const *pieces, size_t count)
{
    *text = '\0';
    for (uint32_t i = test_random_below(6); i > 0; i--) {
        const char *piece = pieces[test_random_below((uint32_t)count)];
        memcpy(text + strlen(text), piece, strlen(piece) + 1);
    }
}

TEST(wildcards_match_as_fnmatch_does)
{
    static const char *const parts[] = {"a",     "b",    "/",    "*",           "*",    "?",
                                        "\\*",   "\\[",  "[ab]", "[!a]",        "[]a]", "[a-]",
                                        "[0-b]", "[^/]", "]",    "[[:digit:]a]"};
    static const char *const letters[] = {"a", "a", "b", "/", "*", "[", "]", "-", "7"};
    char pattern[128], text[8];
    int matches = 0;

    for (int i = 0; i < 100000; i++) {
        fill(pattern, parts, CEL_COUNT(parts));
        fill(text, letters, CEL_COUNT(letters));
        bool expected = fnmatch(pattern, text, 0) == 0;
        if (cel_wildcard_matches(pattern, text) != expected)
            ck_abort_msg("\"%s\" and \"%s\"", pattern, text);
        matches += expected;
    }
    ck_assert_int_gt(matches, 5000);
    ck_assert(cel_wildcard_matches("a[b", "a[b"));
}

TEST(numbers_in_names_compare_by_value)
{
    static const char *const names[] = {"",     "a",     "a0",   "a02", "a2",
                                        "a2b9", "a2b10", "a010", "a11", "a99999999999999999999999",
                                        "ab",   "é"};

    for (size_t i = 0; i < CEL_COUNT(names); i++)
        for (size_t j = 0; j < CEL_COUNT(names); j++) {
            int order = cel_compare_naturally(names[i], names[j]);
            ck_assert_int_eq((order > 0) - (order < 0), (i > j) - (i < j));
        }
}

TEST(aligned_blocks_are_aligned_and_whole)
{
    for (size_t alignment = 1; alignment <= 4096; alignment *= 2) {
        char *block = cel_aligned_alloc(alignment, 100);
        ck_assert_uint_eq((uintptr_t)block % alignment, 0);
        memset(block, 1, 100);
        cel_aligned_free(block);
    }
    ck_assert_ptr_null(cel_aligned_alloc(64, SIZE_MAX - 8));
}

TEST(numbers_are_read_as_strtod_reads_them)
{
    /* The last two lie exactly between two doubles, and just past that. */
    static const char *const edges[] = {"9999999999999999999", ".9999999999999999999",
                                        "18446744073709551617", "4503599627370496.5",
                                        "4503599627370496.501"};

    for (size_t round = 0; round < 100000; round++) {
        const uint32_t length = 2 + test_random_below(21), point = test_random_below(length + 1);
        char digits[24] = "";
        double number;
        for (uint32_t i = 0; i < length; i++)
            digits[i] = (char)(i == point ? '.' : '0' + test_random_below(10));
        const char *text = round < CEL_COUNT(edges) ? edges[round] : digits, *cursor = text;
        if (!cel_scan_number(&cursor, &number) || *cursor || number != strtod(text, NULL))
            ck_abort_msg("%s was read as %.17g", text, number);
    }
}
