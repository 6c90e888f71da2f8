/* A canvas against its golden picture, with failures that name the draw call. */
#ifndef CELTREE_CANVAS_GOLDEN_H
#define CELTREE_CANVAS_GOLDEN_H

#include <celtree/canvas.h>
#include <celtree/report.h>

CEL_BEGIN_DECLS

typedef struct cel_verify_options {
    size_t size;
    /** Record a golden that is missing, differs or is of an older edition, as CELTREE_UPDATE=1
     * does. */
    bool update;
    /**
     * The folder of an HTML report that the result joins, in place of an earlier one for the same
     * golden. Any number of processes may share it. NULL for $CELTREE_REPORT, or else none.
     */
    const char *report;
    /** The shell command that accepts a change, for the report to show. */
    const char *accept;
    /** If not NULL, it counts the goldens that pass as in cel_suite_older_count(). @since 0.3 */
    size_t *older_goldens;
    /** What to excuse; NULL for nothing. @since 0.3 */
    const cel_diff_options_t *diff;
    /** If not NULL, the result waits there, and @p report plays no part. @since 0.3 */
    cel_report_batch_t *batch;
    /**
     * The shell command that runs the test again. In place of @p accept, the report shows it after
     * CELTREE_ACCEPT=GOLDEN, which records only the goldens that it lists. @since 0.3
     */
    const char *rerun;
    /** Record nothing, whatever the environment says. @since 0.3 */
    bool read_only;
    /**
     * No update replaces a file that this has read, unless it is a recorded golden, and no two
     * goldens may differ only in case. NULL for the canvas's own guard. @since 0.3
     */
    cel_guard_t *guard;
} cel_verify_options_t;

/** A check that follows the environment. @since 0.2 */
static inline cel_verify_options_t
cel_verify_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_verify_options_t);
}

/**
 * Compare @p canvas with the PNG at @p golden. The manifest that is recorded beside it
 * lists the draws, so the message of a failure has a line for each that changed:
 *
 *     fillText("Score") at game.c:41: fillStyle #112233 → #cc2233
 *
 * The place is what cel_canvas_set_label() had, and is in no manifest. A failure leaves the same
 * pictures behind as one of cel_image_verify().
 *
 * @retval CEL_ERROR_DIFFERENT The pixels differ.
 * @retval CEL_ERROR_NOT_FOUND There is no golden, or a side of the canvas is 0.
 * @retval CEL_ERROR_ARGUMENT The golden's name does not end in ".png".
 * @since 0.2
 */
CEL_API cel_status_t cel_canvas_verify(cel_canvas_t *canvas, const char *golden,
                                       const cel_verify_options_t *options, cel_error_t *error);

/**
 * cel_canvas_verify() on each page of a document. The first page's golden is @p golden, such as
 * "doc.png", and the others' are "doc@page-2.png" and so on. A golden past the last page is a
 * difference, which an update removes.
 *
 * @return As for the first page that fails.
 * @since 0.3
 */
CEL_API cel_status_t cel_canvas_verify_pages(cel_canvas_t *const *pages, size_t count,
                                             const char *golden,
                                             const cel_verify_options_t *options,
                                             cel_error_t *error);

CEL_END_DECLS

#endif
