/* One translation: its memory, its limits and its first failure, which sticks until the end. */
#ifndef CEL_SVG_JOB_H
#define CEL_SVG_JOB_H

#include "base/memory.h"
#include "base/text.h"
#include "svg/translate.h"

typedef struct cel_svg_job {
    const cel_svg_source_t *source;
    cel_svg_text_t *text;
    cel_error_t failure;
    size_t line; /* of the element in hand, for messages */

    struct cel_svg_block *blocks;
    uint64_t allocated, steps;

    cel_buffer_t definitions;
    unsigned last_id;
    int depth, deepest; /* of elements, through references too */
    double weight;      /* about how many elements librsvg will draw */
    double image_bytes; /* what the images take when they are decoded */
    bool varies;        /* what has been written depends on where it is used */
} cel_svg_job_t;

static inline bool
cel_svg_is_ok(const cel_svg_job_t *job)
{
    return job->failure.status == CEL_OK;
}

static inline bool
cel_svg_equal(const char *text, const char *word)
{
    return text && *text == *word && strcmp(text, word) == 0;
}

/* Whether `word`, which may be NULL, is among some that single spaces separate. */
bool cel_svg_is_among(const char *word, const char *words);

void cel_svg_fail(cel_svg_job_t *job, cel_status_t status, const char *format, ...)
    CEL_PRINTF(3, 4);

/* Takes the outcome of a call that was given `error`. Returns cel_svg_is_ok(). */
bool cel_svg_check(cel_svg_job_t *job, cel_status_t status, const cel_error_t *error);

/* Fails for want of memory unless `is_done`. Returns cel_svg_is_ok(). */
static inline bool
cel_svg_require(cel_svg_job_t *job, bool is_done)
{
    if (!is_done && cel_svg_is_ok(job))
        cel_out_of_memory(&job->failure);
    return is_done && cel_svg_is_ok(job);
}

/* Counts work that a small file could ask for without end. Returns cel_svg_is_ok(). */
bool cel_svg_spend(cel_svg_job_t *job, uint64_t steps);

/* Goes `levels` deeper, if the limits allow it. After true, take them from `job->depth` again. */
bool cel_svg_descend(cel_svg_job_t *job, int levels);

/* These last as long as the job. After a failure the first gives NULL, and the others "". */
void *cel_svg_allocate(cel_svg_job_t *job, size_t size);
const char *cel_svg_copy(cel_svg_job_t *job, const char *text, size_t size);
const char *cel_svg_format(cel_svg_job_t *job, const char *format, ...) CEL_PRINTF(2, 3);
const char *cel_svg_keep(cel_svg_job_t *job, cel_buffer_t *spent);

void cel_svg_job_finish(cel_svg_job_t *job);

#endif
