#ifndef CEL_GOLDEN_CANVAS_CLIPS_H
#define CEL_GOLDEN_CANVAS_CLIPS_H

#include "golden/blame/blame.h"

/* Whether a change to one of a clip's marks cannot be why the pixels differ. */
bool cel_clip_change_is_idle(const cel_record_change_t *change, const cel_diff_t *diff);

#endif
