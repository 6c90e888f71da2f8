#include "support/support.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_TESTS = 1024,
    TIMEOUT_SECONDS = 300
};

cel_error_t test_error;

static TTest tests[MAX_TESTS];
static size_t test_count;
static uint64_t random_state;
static char scratch[PATH_MAX];

void
test_enrol(const TTest *test, const char *name)
{
    if (test_count == MAX_TESTS)
        abort();
    tests[test_count] = *test;
    tests[test_count++].name = name;
}

void
test_write_file(const char *path, const char *text)
{
    assert_ok(cel_file_write(path, text, strlen(text), &test_error));
}

const char *
test_source_path(const char *relative)
{
    static char path[PATH_MAX];
    const char *source = getenv("SOURCE_DIR");

    ck_assert_msg(source, "set SOURCE_DIR to the top of the source tree, as \"make check\" does");
    snprintf(path, sizeof path, "%s/%s", source, relative);
    return path;
}

static uint32_t
random_bits(void)
{
    random_state = random_state * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(random_state >> 32);
}

uint32_t
test_random_below(uint32_t limit)
{
    return (uint32_t)((uint64_t)random_bits() * limit >> 32);
}

double
test_random_between(double low, double high)
{
    return low + (high - low) * random_bits() / 4294967296.0;
}

static void
start_test(void)
{
    char folder[PATH_MAX + 8];

    random_state = UINT64_C(0x5eed5eed5eed);
    snprintf(folder, sizeof folder, "%s/XXXXXX", scratch);
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static int
remove_entry(const char *path, const struct stat *facts, int type, struct FTW *walk)
{
    (void)facts, (void)type, (void)walk;
    return remove(path);
}

int
main(int argc, char **argv)
{
    const char *temporary = getenv("TMPDIR");
    Suite *suite = suite_create(argv[0]);

    snprintf(scratch, sizeof scratch, "%s/celtree-test-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(scratch))
        return EXIT_FAILURE;
    for (size_t i = 0; i < test_count; i++) {
        if (argc > 1 && !strstr(tests[i].name, argv[1]))
            continue;
        TCase *group = tcase_create(tests[i].name);
        tcase_set_timeout(group, TIMEOUT_SECONDS);
        tcase_add_checked_fixture(group, start_test, NULL);
        tcase_add_test(group, &tests[i]);
        suite_add_tcase(suite, group);
    }

    SRunner *runner = srunner_create(suite);
    srunner_set_tap(runner, "-");
    srunner_run_all(runner, CK_SILENT);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
