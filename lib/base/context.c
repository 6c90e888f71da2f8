#include "base/context.h"

#include "base/text.h"

#include <inttypes.h>

enum {
    MEGABYTE = 1 << 20,
    CAIRO_MAX_SIDE = 32766
};

const char *
cel_version(void)
{
    return PACKAGE_VERSION;
}

void
cel_options_read(void *known, size_t known_size, const void *given)
{
    size_t given_size;

    if (!given)
        return;
    memcpy(&given_size, given, sizeof given_size);
    memcpy(known, given, given_size < known_size ? given_size : known_size);
    memcpy(known, &known_size, sizeof known_size);
}

static void
default_to(uint64_t *limit, uint64_t fallback)
{
    if (*limit == 0)
        *limit = fallback;
}

cel_context_t
cel_context_resolve(const cel_context_t *given)
{
    cel_context_t context = cel_context_defaults();

    cel_options_read(&context, sizeof context, given);
    default_to(&context.max_side, 16384);
    default_to(&context.max_nodes, 2000000);
    default_to(&context.max_depth, 400);
    default_to(&context.max_file_bytes, UINT64_C(256) * MEGABYTE);
    default_to(&context.max_memory, UINT64_C(4096) * MEGABYTE);
    default_to(&context.max_frames, 1000000);
    if (context.max_side > CAIRO_MAX_SIDE)
        context.max_side = CAIRO_MAX_SIDE;
    return context;
}

cel_status_t
cel_check_size(const cel_context_t *context, const char *what, double width, double height,
               cel_error_t *error)
{
    double limit = (double)context->max_side;

    if (!(width <= limit && height <= limit))
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "the %s is %.10gx%.10g, past the limit of %.0f px a side", what, width,
                        height, limit);
    return cel_check_memory(context, 4 * width * height, error);
}

cel_status_t
cel_check_memory(const cel_context_t *context, double bytes, cel_error_t *error)
{
    if (bytes <= (double)context->max_memory)
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_LIMIT,
                    "layers and images need %.0f MB, past the memory limit of %.6g MB",
                    bytes / MEGABYTE, (double)context->max_memory / MEGABYTE);
}

static cel_status_t
check_count(uint64_t count, uint64_t limit, const char *unit, cel_error_t *error)
{
    if (count <= limit)
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_LIMIT, "past the limit of %" PRIu64 " %s", limit, unit);
}

cel_status_t
cel_check_nodes(const cel_context_t *context, uint64_t count, cel_error_t *error)
{
    return check_count(count, context->max_nodes, "nodes", error);
}

cel_status_t
cel_check_depth(const cel_context_t *context, uint64_t depth, cel_error_t *error)
{
    return check_count(depth, context->max_depth, "levels of nesting depth", error);
}

cel_status_t
cel_check_frames(const cel_context_t *context, uint64_t count, cel_error_t *error)
{
    return check_count(count, context->max_frames, "frames", error);
}
