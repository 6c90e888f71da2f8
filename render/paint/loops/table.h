#ifndef CEL_PAINT_LOOPS_TABLE_H
#define CEL_PAINT_LOOPS_TABLE_H

#include "paint/loops/area.h"
#include "paint/loops/blur.h"
#include "paint/loops/box.h"
#include "paint/loops/hair.h"
#include "paint/loops/levels.h"
#include "paint/loops/modes.h"
#include "paint/loops/operators.h"
#include "paint/loops/recolor.h"
#include "paint/loops/round.h"
#include "paint/loops/scan.h"
#include "paint/loops/shade.h"
#include "paint/loops/shrink.h"
#include "paint/loops/stretch.h"
#include "paint/loops/weights.h"

#define LOOPS                                                                                      \
    {                                                                                              \
        .over = over_row, .composite = composite_row, .mix_modes = mix_modes_row,                  \
        .shade = shade_row, .sample = sample_row, .scan = scan_rows,                               \
        .cover_by_area = cover_by_area, .multiply = multiply_row, .thicken = thicken_row,          \
        .recolor = recolor_row, .sample_over = sample_over_row, .hair = paint_hair,                \
        .round = weigh_round_runs, .widen = widen_row, .blur = blur_strip,                         \
        .add_levels = add_levels, .levels_over = levels_over, .halve = halve_row,                  \
        .apply_curves = apply_curves, .curved_blends = CURVED_BLENDS, .average = average_rows,     \
        .average_across = average_across, .stretch_over = stretch_over, .box_over = box_over,      \
        .texels_over = texels_over                                                                 \
    }

#endif
