/* Runs: frames whose names differ only in a final number, and so make an animation. */
#ifndef CEL_FORMAT_ATLAS_RUNS_H
#define CEL_FORMAT_ATLAS_RUNS_H

#include "base/buffer.h"
#include "format/atlas/atlas.h"

/*
 * Finds the number in a name such as "run_1.png", "run (1).png" or "run_1@2x.png", and adds the
 * run's name to `run`. A name without a number gives NULL, and is added whole.
 */
const char *cel_run_of(const char *name, cel_buffer_t *run);

/* Lists the runs of an atlas that was read, but for those whose frames or name a tag has taken. */
cel_status_t cel_atlas_add_runs(cel_atlas_t *atlas, cel_error_t *error);

/* Whether cel_atlas_add_runs() made it. Those of the packer have a rate. */
static inline bool
cel_animation_is_implied(const cel_animation_t *animation)
{
    return animation->is_named_run && animation->fps == 0;
}

#endif
