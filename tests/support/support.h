/* What every Check program shares, main() included. */
#ifndef CEL_TESTS_SUPPORT_SUPPORT_H
#define CEL_TESTS_SUPPORT_SUPPORT_H

#include <celtree/base.h>

#include <check.h>

/* Adds a test to its program's suite, so that none can be written and left out. */
#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    START_TEST(name##_entry)                                                                       \
    {                                                                                              \
        name();                                                                                    \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_enrol(void)                                    \
    {                                                                                              \
        test_enrol(name##_entry, #name);                                                           \
    }                                                                                              \
    static void name(void)

void test_enrol(const TTest *test, const char *name);

/* Pass `&test_error` to a call inside these, and a failure shows its message. */
extern cel_error_t test_error;
#define assert_ok(call) ck_assert_msg((call) == CEL_OK, "%s: %s", #call, test_error.message)
#define assert_fails(call, status, words)                                                          \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        assert_contains(test_error.message, words);                                                \
    } while (0)

#define assert_contains(text, words)                                                               \
    ck_assert_msg(strstr(text, words), "\"%s\" lacks \"%s\"", text, words)

/* Each test starts in an empty working folder of its own, which is removed afterwards. */
void test_write_file(const char *path, const char *text);

/* A file of the source tree. The string lasts until the next call. */
const char *test_source_path(const char *relative);

/* Each test starts from the same seed. */
uint32_t test_random_below(uint32_t limit);
double test_random_between(double low, double high);

#endif
