/* One picture against its golden, for a program's own tests. */
#ifndef CEL_GOLDEN_SUITE_VERIFY_H
#define CEL_GOLDEN_SUITE_VERIFY_H

#include "golden/suite/suite.h"

/*
 * As cel_image_verify(), with the causes of a failure in its message. `suite` receives the
 * results, which the caller owns, unless the check could not be made.
 */
cel_status_t cel_given_verify(const cel_given_shot_t *given, cel_suite_options_t options,
                              cel_suite_t **suite, cel_error_t *error);

#endif
