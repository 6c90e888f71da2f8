/* The sources and blends once more, for long rows. Coverage has short ones, and gains nothing. */
#include "image/cpu.h"

#if CEL_HAVE_AVX2
#define CEL_WIDEST_VECTORS
#include "paint/loops/blur.h"
#include "paint/loops/box.h"
#include "paint/loops/levels.h"
#include "paint/loops/modes.h"
#include "paint/loops/operators.h"
#include "paint/loops/recolor.h"
#include "paint/loops/shade.h"
#include "paint/loops/shrink.h"
#include "paint/loops/stretch.h"

void
cel_add_avx512_loops(cel_loops_t *loops)
{
    loops->over = over_row;
    loops->composite = composite_row;
    loops->mix_modes = mix_modes_row;
    loops->apply_curves = apply_curves;
    loops->curved_blends = CURVED_BLENDS;
    loops->shade = shade_row;
    loops->sample = sample_row;
    loops->sample_over = sample_over_row;
    loops->stretch_over = stretch_over;
    loops->box_over = box_over;
    loops->texels_over = texels_over;
    loops->add_levels = add_levels;
    loops->levels_over = levels_over;
    loops->blur = blur_strip;
    loops->recolor = recolor_row;
    loops->halve = halve_row;
    loops->average = average_rows;
    loops->average_across = average_across;
}
#endif
