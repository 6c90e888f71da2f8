/* How alike two scenes are, wherever their files lie. */
#ifndef CEL_GOLDEN_BLAME_LIKENESS_H
#define CEL_GOLDEN_BLAME_LIKENESS_H

#include "golden/blame/manifest.h"

/* A hash of each property of each node, and of each file's content, in order. Free `items`. */
typedef CEL_ARRAY(uint64_t) cel_traits_t;

/* False when out of memory. */
bool cel_traits_list(const cel_manifest_t *manifest, cel_traits_t *traits);

/* The share of their traits, from 0 to 1, that both have. */
double cel_traits_likeness(const cel_traits_t *first, const cel_traits_t *second);

#endif
