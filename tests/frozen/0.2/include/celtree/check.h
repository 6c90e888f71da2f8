#ifndef CELTREE_CHECK_H
#define CELTREE_CHECK_H
#include <celtree/diff.h>
#include <check.h>
#define cel_assert_golden(image, path, levels)                                                     \
    do {                                                                                           \
        cel_diff_options_t cel_golden_options = cel_diff_options_defaults();                       \
        cel_golden_options.tolerance = (levels);                                                   \
        cel_assert_golden_with(image, path, &cel_golden_options);                                  \
    } while (0)
#define cel_assert_golden_with(image, path, options)                                               \
    do {                                                                                           \
        cel_error_t cel_golden_error;                                                              \
        ck_assert_msg(cel_image_verify(image, path, options, &cel_golden_error) == CEL_OK, "%s",   \
                      cel_golden_error.message);                                                   \
    } while (0)
#endif
