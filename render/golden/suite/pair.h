/* A golden and its manifest on disk. Runs that share a folder read and replace the two as one. */
#ifndef CEL_GOLDEN_SUITE_PAIR_H
#define CEL_GOLDEN_SUITE_PAIR_H

#include <celtree/image.h>

#include "base/error.h"

typedef struct cel_golden_pair {
    const cel_context_t *context; /* resolved */
    cel_guard_t *guard;           /* for writing; it may be NULL */
    const char *golden, *manifest;
} cel_golden_pair_t;

/* Replaces both files, or neither. A manifest of all zeros is not written. */
cel_status_t cel_golden_pair_write(const cel_golden_pair_t *pair, cel_bytes_t png,
                                   cel_bytes_t manifest, cel_error_t *error);

/* Replaces the manifest, unless another run has since given the golden other than these pixels. */
cel_status_t cel_golden_pair_write_manifest(const cel_golden_pair_t *pair,
                                            const cel_image_t *pixels, cel_bytes_t manifest,
                                            cel_error_t *error);

/* Whether the manifest shows that celtree wrote those very pixels, or the picture is gone. */
cel_status_t cel_golden_pair_is_own(const cel_golden_pair_t *pair, bool *is_own,
                                    cel_error_t *error);

/* Removes what there is of both. The caller holds the folder's lock. */
cel_status_t cel_golden_pair_remove(const cel_golden_pair_t *pair, cel_error_t *error);

#endif
