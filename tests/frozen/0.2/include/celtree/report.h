#ifndef CELTREE_REPORT_H
#define CELTREE_REPORT_H
#include <celtree/golden.h>
CEL_BEGIN_DECLS
CEL_API cel_status_t cel_suite_write_report(const cel_suite_t *suite, const char *folder,
                                            cel_error_t *error);
typedef struct cel_merge_options {
    size_t size;
    const cel_context_t *context;
    bool keep_pictures;
} cel_merge_options_t;
static inline cel_merge_options_t
cel_merge_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_merge_options_t);
}
CEL_API cel_status_t cel_suite_merge(const char *const *folders, size_t folder_count,
                                     const cel_merge_options_t *options, cel_suite_t **suite,
                                     cel_error_t *error);
CEL_END_DECLS
#endif
