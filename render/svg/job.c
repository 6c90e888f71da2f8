#include "svg/job.h"

#include <stdlib.h>

enum {
    BLOCK_SIZE = 1 << 15,
    MOST_DEPTH = 400, /* librsvg recurses, on the caller's stack */
    MOST_STEPS = 200000000
};

typedef struct cel_svg_block {
    struct cel_svg_block *older;
    size_t left;
    double data[];
} block_t;

bool
cel_svg_is_among(const char *word, const char *words)
{
    size_t length = word && !strchr(word, ' ') ? strlen(word) : 0;

    for (const char *at = words; length > 0 && (at = strstr(at, word)); at += length)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

void
cel_svg_fail(cel_svg_job_t *job, cel_status_t status, const char *format, ...)
{
    char text[sizeof job->failure.message];
    va_list arguments;

    if (!cel_svg_is_ok(job))
        return;
    va_start(arguments, format);
    cel_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    cel_error_set(&job->failure, status, "%s:%zu: %s", job->source->name, job->line, text);
}

bool
cel_svg_check(cel_svg_job_t *job, cel_status_t status, const cel_error_t *error)
{
    if (status != CEL_OK)
        cel_svg_fail(job, status, "%s", error->message);
    return cel_svg_is_ok(job);
}

bool
cel_svg_spend(cel_svg_job_t *job, uint64_t steps)
{
    if ((job->steps += steps) > MOST_STEPS + 16 * (uint64_t)job->source->size)
        cel_svg_fail(job, CEL_ERROR_LIMIT, "its styles and references are past the limit of work");
    return cel_svg_is_ok(job);
}

bool
cel_svg_descend(cel_svg_job_t *job, int levels)
{
    uint64_t most = job->source->context->max_depth;
    int limit = most < MOST_DEPTH ? (int)most : MOST_DEPTH, depth = job->depth + levels;

    if (depth > limit)
        cel_svg_fail(job, CEL_ERROR_LIMIT, "is nested past the depth limit of %d", limit);
    if (!cel_svg_is_ok(job))
        return false;
    job->depth = depth;
    job->deepest = depth > job->deepest ? depth : job->deepest;
    return true;
}

void *
cel_svg_allocate(cel_svg_job_t *job, size_t size)
{
    size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    if (!job->blocks || job->blocks->left < size) {
        size_t room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        cel_error_t error;
        job->allocated += room;
        if (!cel_svg_check(job,
                           cel_check_memory(job->source->context, (double)job->allocated, &error),
                           &error))
            return NULL;
        block_t *block = calloc(1, sizeof *block + room);
        if (!block) {
            cel_svg_require(job, false);
            return NULL;
        }
        block->older = job->blocks;
        block->left = room;
        job->blocks = block;
    }
    job->blocks->left -= size;
    return (char *)job->blocks->data + job->blocks->left;
}

const char *
cel_svg_copy(cel_svg_job_t *job, const char *text, size_t size)
{
    char *copy = size > 0 ? cel_svg_allocate(job, size + 1) : NULL;

    return copy ? memcpy(copy, text, size) : "";
}

const char *
cel_svg_format(cel_svg_job_t *job, const char *format, ...)
{
    char text[512];
    va_list arguments;

    va_start(arguments, format);
    cel_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    return cel_svg_copy(job, text, strlen(text));
}

const char *
cel_svg_keep(cel_svg_job_t *job, cel_buffer_t *spent)
{
    const char *copy =
        cel_svg_require(job, !spent->failed) ? cel_svg_copy(job, spent->data, spent->size) : "";

    cel_buffer_finish(spent);
    return copy;
}

void
cel_svg_job_finish(cel_svg_job_t *job)
{
    for (block_t *older; job->blocks; job->blocks = older) {
        older = job->blocks->older;
        free(job->blocks);
    }
    cel_buffer_finish(&job->definitions);
}
