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

/**
 * Results of cel_canvas_verify() that wait to join a report, so that it is rewritten once for all
 * of them. It belongs to one thread at a time.
 *
 * @since 0.3
 */
typedef struct cel_report_batch cel_report_batch_t;

/**
 * Create an empty batch for the report in @p folder.
 *
 * @param test_file The file of the tests, or NULL. Its results leave the report once it is gone.
 * @param batch Receives a batch that the caller owns.
 * @since 0.3
 */
CEL_API cel_status_t cel_report_batch_create(const char *folder, const char *test_file,
                                             cel_report_batch_t **batch, cel_error_t *error);

/**
 * Put the results so far into the report, in place of those with the same goldens. Any number of
 * processes may do so at once.
 *
 * @param is_complete The test file has no other results, so those of its deleted tests are dropped.
 * @return As cel_suite_write_report().
 * @since 0.3
 */
CEL_API cel_status_t cel_report_batch_write(cel_report_batch_t *batch, bool is_complete,
                                            cel_error_t *error);

/** Free @p batch, and write nothing. @since 0.3 */
CEL_API void cel_report_batch_destroy(cel_report_batch_t *batch);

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
