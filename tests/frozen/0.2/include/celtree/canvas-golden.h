#ifndef CELTREE_CANVAS_GOLDEN_H
#define CELTREE_CANVAS_GOLDEN_H
#include <celtree/canvas.h>
CEL_BEGIN_DECLS
typedef struct cel_verify_options {
    size_t size;
    bool update;
    const char *report;
    const char *accept;
} cel_verify_options_t;
static inline cel_verify_options_t
cel_verify_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_verify_options_t);
}
CEL_API cel_status_t cel_canvas_verify(cel_canvas_t *canvas, const char *golden,
                                       const cel_verify_options_t *options, cel_error_t *error);
CEL_END_DECLS
#endif
