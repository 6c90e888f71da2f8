/*
 * Errors, limits, and the conventions of the whole API:
 *
 * - A call that can fail returns a status and changes nothing when it does. If it takes an
 *   @p error, which may be NULL, it says why there; otherwise see cel_status_text(). Any call that
 * allocates can fail with CEL_ERROR_MEMORY.
 * - Arguments are borrowed for the call and results are borrowed from their object, unless a
 *   function says otherwise. Destroying NULL is harmless.
 * - An options struct comes from its defaults function, which records its size so that later
 *   versions can add fields. NULL stands for the defaults.
 * - Text is UTF-8, and no function depends on the locale.
 */
#ifndef CELTREE_BASE_H
#define CELTREE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __GNUC__
#define CEL_API __attribute__((visibility("default")))
#else
#define CEL_API
#endif

#ifdef __cplusplus
#define CEL_BEGIN_DECLS extern "C" {
#define CEL_END_DECLS }
#else
#define CEL_BEGIN_DECLS
#define CEL_END_DECLS
#endif

/** The body of a defaults function whose struct defaults to all zeros. */
#define CEL_RETURN_DEFAULTS(type)                                                                  \
    type defaults;                                                                                 \
    memset(&defaults, 0, sizeof defaults);                                                         \
    defaults.size = sizeof defaults;                                                               \
    return defaults

CEL_BEGIN_DECLS

typedef enum cel_status {
    CEL_OK,
    CEL_ERROR_MEMORY,    /**< An allocation failed. */
    CEL_ERROR_ARGUMENT,  /**< A value is of the wrong type or out of range. */
    CEL_ERROR_CYCLE,     /**< A node or file would contain itself. */
    CEL_ERROR_SINGULAR,  /**< A matrix has no inverse. */
    CEL_ERROR_NOT_FOUND, /**< No such file, node, property, clip, frame or camera. */
    CEL_ERROR_IO,        /**< A file could not be read or written, or lies outside the root. */
    CEL_ERROR_FORMAT,    /**< A file's content is not what was expected. */
    CEL_ERROR_LIMIT,     /**< Input is past a limit, which the message names. */
    CEL_ERROR_DRAW,      /**< Cairo failed. */
    CEL_ERROR_CANCELLED, /**< For a caller's callback to stop the work. */
    CEL_ERROR_DIFFERENT  /**< An image does not match its golden. */
} cel_status_t;

/** Why a call failed. The caller owns it, usually on the stack; it is written only on failure. */
typedef struct cel_error {
    cel_status_t status;
    char message[1020];
} cel_error_t;

/** Bytes that the caller releases with free(data). A NUL follows them, outside @p size. */
typedef struct cel_bytes {
    char *data;
    size_t size;
} cel_bytes_t;

/** Something that did not stop the work. Only the library creates these. @since 0.2 */
typedef struct cel_warning {
    const char *code;    /**< Such as "unknown-key". Unlike the wording, it never changes. */
    const char *file;    /**< The file concerned, or NULL. */
    const char *node;    /**< The path of the node concerned, or NULL. */
    const char *text;    /**< What is wrong. */
    const char *message; /**< The file and the text, as one line to show. */
} cel_warning_t;

/**
 * A record of the files that a run has read. A write or removal through the guard refuses each of
 * them, under any name or link. Any number of threads may use one at once. @since 0.3
 */
typedef struct cel_guard cel_guard_t;

/** What input may do, and where warnings go. A limit of 0 stands for its default. */
typedef struct cel_context {
    size_t size;
    /** If set, files are read only from inside this folder, after following links. */
    const char *root;
    /** Hears each warning's message, on the thread that met it. */
    void (*warn)(void *data, const char *message);
    void *warn_data;
    uint64_t max_side;       /**< Side of a frame, image or sheet: 16,384 px; at most 32,766. */
    uint64_t max_nodes;      /**< Nodes after includes and prefabs are expanded: 2,000,000. */
    uint64_t max_depth;      /**< Node depth in a file; nested layers, clips and masks: 400. */
    uint64_t max_file_bytes; /**< A scene or atlas file: 256 MB. */
    uint64_t max_memory;     /**< Layers and decoded images alive at once: 4 GB. */
    uint64_t max_frames;     /**< Frames in one sequence: 1,000,000. */
    /** As @p warn, and with its data, but hears the whole warning. @since 0.2 */
    void (*on_warning)(void *data, const cel_warning_t *warning);
    /**
     * Records each file that is read through this context, and guards what is written through it.
     * If it is NULL, each scene, canvas and packer has a guard of its own. @since 0.3
     */
    cel_guard_t *guard;
    /** With a root, files in the machine's font folders may be read too. @since 0.3 */
    bool allows_font_folders;
} cel_context_t;

/** The default limits, no root, and warnings dropped. @since 0.1 */
static inline cel_context_t
cel_context_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_context_t);
}

/** @p context, which may be NULL, with each limit that is 0 at its default. @since 0.2 */
CEL_API cel_context_t cel_context_resolve(const cel_context_t *context);

/** A few words for @p status, such as "out of memory". The string is static. @since 0.2 */
CEL_API const char *cel_status_text(cel_status_t status);

/** The library's version, such as "0.2.0". The string is static. @since 0.1 */
CEL_API const char *cel_version(void);

/**
 * Replace the file at @p path, creating its folders. Readers see the old file or the new one,
 * never a part. A device or pipe is written in place.
 *
 * @retval CEL_ERROR_IO The old file is untouched.
 * @since 0.1
 */
CEL_API cel_status_t cel_file_write(const char *path, const void *data, size_t size,
                                    cel_error_t *error);

/** @return A guard that the caller owns, or NULL when out of memory. @since 0.3 */
CEL_API cel_guard_t *cel_guard_create(void);

/** Give up @p guard. It lasts while a scene, canvas or packer still uses it. @since 0.3 */
CEL_API void cel_guard_destroy(cel_guard_t *guard);

/** Count @p path as read, if it is a regular file. @p guard may be NULL. @since 0.3 */
CEL_API cel_status_t cel_guard_add_input(cel_guard_t *guard, const char *path, cel_error_t *error);

/**
 * The paths by which files were read, each once, in order of first use; NULL past the last.
 *
 * @since 0.3
 */
CEL_API const char *cel_guard_input(cel_guard_t *guard, size_t index);

/**
 * Ask whether @p path may be replaced. Here and in the next three functions, @p guard may be NULL.
 *
 * @retval CEL_ERROR_IO It is a file that was read.
 * @since 0.3
 */
CEL_API cel_status_t cel_guard_check(cel_guard_t *guard, const char *path, cel_error_t *error);

/**
 * Note that @p path is one of the run's outputs. Each write through @p guard does this too.
 *
 * @retval CEL_ERROR_IO Another output's name differs only in case, which some systems ignore.
 * @since 0.3
 */
CEL_API cel_status_t cel_guard_reserve(cel_guard_t *guard, const char *path, cel_error_t *error);

/** cel_guard_check() and cel_guard_reserve(), then cel_file_write(), with their failures. @since
 * 0.3 */
CEL_API cel_status_t cel_guard_write(cel_guard_t *guard, const char *path, const void *data,
                                     size_t size, cel_error_t *error);

/**
 * Remove the file or link at @p path, if there is one.
 *
 * @retval CEL_ERROR_IO It is a file that was read, or it cannot be removed.
 * @since 0.3
 */
CEL_API cel_status_t cel_guard_remove(cel_guard_t *guard, const char *path, cel_error_t *error);

/**
 * For a run that may read a file after it has written others. From now on a write that would
 * replace a file waits for cel_guard_commit(); new files still appear at once. No other thread may
 * use @p guard during either call.
 *
 * @since 0.3
 */
CEL_API void cel_guard_hold(cel_guard_t *guard);

/**
 * Put the files that have waited in place, and stop holding.
 *
 * @retval CEL_ERROR_IO One would replace a file that was read. The others are put in place.
 * @since 0.3
 */
CEL_API cel_status_t cel_guard_commit(cel_guard_t *guard, cel_error_t *error);

/**
 * From now on, remember the state of each file and folder that is read or looked for through
 * @p guard. No other thread may use it during the call.
 *
 * @since 0.3
 */
CEL_API void cel_guard_watch(cel_guard_t *guard);

/** Whether @p guard has remembered any. @since 0.3 */
CEL_API bool cel_guard_is_watching_any(cel_guard_t *guard);

/**
 * Look at those files and folders again.
 *
 * @return One that has changed since it was read or last looked at, or NULL for none.
 * @since 0.3
 */
CEL_API const char *cel_guard_poll(cel_guard_t *guard);

/**
 * Find the top folder of the git repository that the file or folder @p path lies in, or of that
 * repository's outermost superproject. It suits a context's root. @p path need not exist.
 *
 * @param top Receives an absolute path for the caller to free(), or NULL outside any repository.
 * @since 0.3
 */
CEL_API cel_status_t cel_repository_top(const char *path, char **top, cel_error_t *error);

/**
 * @p path with @p extension, such as ".png" or "", in place of its own.
 *
 * @return A string for the caller to free(), or NULL when out of memory.
 * @since 0.2
 */
CEL_API char *cel_filename_with_extension(const char *path, const char *extension);

CEL_END_DECLS

#endif
