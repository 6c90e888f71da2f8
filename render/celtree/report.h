/* A suite's results as a folder that people open, and that joins those of other machines. */
#ifndef CELTREE_REPORT_H
#define CELTREE_REPORT_H

#include <celtree/golden.h>

CEL_BEGIN_DECLS

/**
 * Write `index.html` in @p folder, with every picture that was kept, and `celtree-results.json`
 * for a merge. They hold up to 16 MB of pictures themselves; beyond that those lie in `pictures/`,
 * where an earlier report's are removed.
 *
 * @retval CEL_ERROR_IO A file could not be written, or would replace one that is no report.
 * @since 0.2
 */
CEL_API cel_status_t cel_suite_write_report(const cel_suite_t *suite, const char *folder,
                                            cel_error_t *error);

/**
 * Ask whether an HTML, JUnit or Markdown report may be written to @p path.
 *
 * @retval CEL_ERROR_IO A file is there which is neither empty nor an earlier report of that format.
 * @since 0.3
 */
CEL_API cel_status_t cel_report_check_file(cel_report_format_t format, const char *path,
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
 * whole run. Goldens and commands are named from the repository's root.
 *
 * @param suite Receives results that the caller owns.
 * @retval CEL_ERROR_NOT_FOUND A shard is missing, or a folder lacks its results or a picture.
 * @retval CEL_ERROR_ARGUMENT A shard is given twice, belongs to another run, or read a file that
 * is different in the checkout around the working folder.
 * @retval CEL_ERROR_FORMAT A report is damaged, or was written by a version that cannot be read.
 * @since 0.2
 */
CEL_API cel_status_t cel_suite_merge(const char *const *folders, size_t folder_count,
                                     const cel_merge_options_t *options, cel_suite_t **suite,
                                     cel_error_t *error);

CEL_END_DECLS

#endif
