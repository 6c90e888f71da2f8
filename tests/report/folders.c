#include "golden/report/batch.h"
#include "golden/report/page.h"
#include "golden/suite/suite.h"
#include "support/support.h"

#include "base/file.h"

#include <stdio.h>
#include <stdlib.h>

/* A run of one shot that has no golden, whose picture is `size` bytes of `byte`. */
static cel_suite_t *
one_shot(const char *name, char byte, size_t size)
{
    cel_suite_t *suite = calloc(1, sizeof *suite);
    char *picture = memset(malloc(size), byte, size);
    cel_shot_entry_t entry = {.shot = {.name = strdup(name),
                                       .scene = strdup(name),
                                       .golden = strdup(name),
                                       .outcome = CEL_OUTCOME_MISSING},
                              .accept = strdup("npm test -- -u")};

    assert_ok(
        cel_picture_store_add(&suite->pictures, picture, size, &entry.shot.actual, &test_error));
    ck_assert(CEL_PUSH(suite->entries, entry));
    free(picture);
    return suite;
}

static void
add_shot(const char *name, char byte, size_t size)
{
    cel_suite_t *suite = one_shot(name, byte, size);
    cel_report_batch_t *batch;

    assert_ok(cel_origin_init(&suite->origin, NULL, 0, &test_error));
    assert_ok(cel_report_batch_create("report", NULL, &batch, &test_error));
    assert_ok(cel_report_batch_take(batch, suite->entries.items, &suite->origin, &test_error));
    assert_ok(cel_report_batch_write(batch, false, &test_error));
    cel_report_batch_destroy(batch);
    cel_suite_destroy(suite);
}

static cel_status_t
read_back(cel_suite_t **suite)
{
    cel_merge_options_t options = cel_merge_options_defaults();

    options.keep_pictures = true;
    return cel_suite_merge((const char *[]){"report"}, 1, &options, suite, &test_error);
}

static void
assert_picture(cel_bytes_t picture, char byte, size_t size)
{
    ck_assert_uint_eq(picture.size, size);
    ck_assert(picture.data[0] == byte && memcmp(picture.data, picture.data + 1, size - 1) == 0);
}

TEST(an_added_shot_replaces_its_earlier_self_as_the_report_outgrows_one_file)
{
    const size_t large = 17 << 20;
    cel_suite_t *suite;

    add_shot("a", 1, 100);
    add_shot("b", 2, 101);
    add_shot("large", 3, large);
    add_shot("a", 4, 102);
    assert_ok(read_back(&suite));
    ck_assert_uint_eq(cel_suite_shot_count(suite), 3);
    assert_picture(cel_suite_shot(suite, 2)->actual, 4, 102);
    assert_picture(cel_suite_shot(suite, 0)->actual, 2, 101);
    assert_picture(cel_suite_shot(suite, 1)->actual, 3, large);
    ck_assert_str_eq(suite->entries.items[1].accept, "npm test -- -u");
    cel_suite_destroy(suite);
}

TEST(pictures_past_the_memory_budget_are_kept_whole)
{
    const size_t size = (25 << 20) + 1;
    cel_picture_store_t store = {.bytes_in_memory = SIZE_MAX / 2};
    char *picture = malloc(size);
    cel_bytes_t kept[3];

    for (size_t i = 0; i < CEL_COUNT(kept); i++)
        assert_ok(cel_picture_store_add(&store, memset(picture, (int)i + 1, size), size, &kept[i],
                                        &test_error));
    ck_assert_uint_eq(store.windows.count, 2);
    cel_picture_store_rest(&store);
    for (size_t i = 0; i < CEL_COUNT(kept); i++)
        assert_picture(kept[i], (char)(i + 1), size);
    cel_picture_store_finish(&store);
    free(picture);
}

static void
put_scene(int x)
{
    char text[200];

    snprintf(text, sizeof text,
             "{\"width\": 9, \"height\": 9, \"root\": {\"type\": \"rect\", \"x\": %d, "
             "\"width\": 4, \"height\": 4, \"fill\": \"red\"}}",
             x);
    test_write_file("s/a.json", text);
}

static void
write_failure(void)
{
    cel_suite_options_t options = cel_suite_options_defaults();
    cel_suite_t *suite;

    options.keep_pictures = true;
    for (int x = 0; x < 2; x++) {
        put_scene(x);
        options.update = x == 0;
        assert_ok(cel_suite_run((const char *[]){"s"}, 1, &options, &suite, &test_error));
        assert_ok(cel_suite_write_report(suite, "report", &test_error));
        cel_suite_destroy(suite);
    }
}

TEST(results_with_a_wrong_byte_are_refused_or_can_be_written_again)
{
    const cel_context_t context = cel_context_resolve(NULL);
    int accepted = 0, refused = 0;
    cel_bytes_t page, text;
    cel_suite_t *suite;

    write_failure();
    assert_ok(cel_file_read(&context, "report/" CEL_RESULTS_FILE, UINT32_MAX, &page, &test_error));
    for (int i = 0; i < 300; i++) {
        char *at = page.data + test_random_below((uint32_t)page.size), right = *at;
        *at = "\"9-a[} <"[test_random_below(8)];
        test_write_file("report/" CEL_RESULTS_FILE, page.data);
        *at = right;
        if (read_back(&suite) != CEL_OK) {
            assert_contains(test_error.message, "report/");
            refused++;
            continue;
        }
        for (int format = 0; format <= CEL_REPORT_MARKDOWN; format++) {
            assert_ok(cel_suite_report(suite, (cel_report_format_t)format, &text, &test_error));
            free(text.data);
        }
        cel_suite_destroy(suite);
        accepted++;
    }
    ck_assert(accepted > 30 && refused > 30);
    free(page.data);
}
