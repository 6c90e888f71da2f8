/* A suite's results as a folder that people open, and that joins those of other machines. */
#ifndef CELTREE_REPORT_H
#define CELTREE_REPORT_H

#include <celtree/golden.h>

CEL_BEGIN_DECLS

/**
 * Write `index.html` in @p folder, with every picture that was kept. The page holds up to 16 MB of
 * them itself; beyond that they lie beside it in `pictures/`, where those of an earlier report are
 * removed.
 *
 * @retval CEL_ERROR_IO An earlier report is still whole.
 * @since 0.2
 */
CEL_API cel_status_t cel_suite_write_report(const cel_suite_t *suite, const char *folder,
                                            cel_error_t *error);

typedef struct cel_merge_options {
    size_t size;
    const cel_context_t *context; /**< Its root and its limit on a file's size hold for reports. */
    bool keep_pictures;           /**< As in cel_suite_options_t. */
} cel_merge_options_t;

/** The results without their pictures. @since 0.2 */
static inline cel_merge_options_t
cel_merge_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_merge_options_t);
}

/**
 * Join the reports that the shards of one run wrote, given in any order, into the results of the
 * whole run. It reads nothing else. Goldens and commands are named from the repository's root.
 *
 * @param suite Receives results that the caller owns.
 * @retval CEL_ERROR_NOT_FOUND A shard is missing, or a folder lacks its page or a picture.
 * @retval CEL_ERROR_ARGUMENT A shard is given twice, or belongs to another run.
 * @retval CEL_ERROR_FORMAT A report is damaged, or was written by a version that cannot be read.
 * @since 0.2
 */
CEL_API cel_status_t cel_suite_merge(const char *const *folders, size_t folder_count,
                                     const cel_merge_options_t *options, cel_suite_t **suite,
                                     cel_error_t *error);

CEL_END_DECLS

#endif
