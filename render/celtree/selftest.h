/* A proof that this build, on this machine, gives the pixels that every other does. */
#ifndef CELTREE_SELFTEST_H
#define CELTREE_SELFTEST_H

#include <celtree/base.h>

CEL_BEGIN_DECLS

/** Only the library creates these; later versions may add fields. */
typedef struct cel_selftest_check {
    const char *name;    /**< Such as "blend/hue". */
    uint64_t hash;       /**< Of the pixels or the bytes that came out. */
    const char *failure; /**< Why it failed, or NULL if it passed. */
    /** False for bytes that follow a library's version, which are compared with nothing. */
    bool is_compared;
} cel_selftest_check_t;

/** @p check is valid during the call. */
typedef void (*cel_selftest_listener_t)(void *data, const cel_selftest_check_t *check);

/**
 * Draw, encode and decode built-in pictures, and compare them with the hashes that were recorded
 * with the library. It reads and writes no file. @p listener, which may be NULL, hears each check.
 *
 * @return How many checks failed.
 * @since 0.3
 */
CEL_API size_t cel_selftest(cel_selftest_listener_t listener, void *data);

CEL_END_DECLS

#endif
