#ifndef CEL_ANIM_EASE_H
#define CEL_ANIM_EASE_H

#include <celtree/clip.h>

bool cel_ease_is_valid(const cel_ease_t *ease);

/* NULL for a curve that has no name. */
const char *cel_ease_name(const cel_ease_t *ease);

/* How far a value has gone when `progress`, from 0 to 1, of the time has. */
double cel_ease_apply(const cel_ease_t *ease, double progress);

#endif
