/* One channel of a clip: a cc.RealCurve or a cc.ObjectCurve. */
#ifndef CEL_FORMAT_COCOS_CLIPS_CURVE_H
#define CEL_FORMAT_COCOS_CLIPS_CURVE_H

#include "format/cocos/files/document.h"

typedef struct cocos_curve {
    const cocos_document_t *document;
    const json_t *saved;
    size_t count; /* of keys */
    double rate;  /* the clip's frames a second */
} cocos_curve_t;

/* A curve with no keys if `channel` has none. */
cocos_curve_t cel_cocos_curve_of(const cocos_document_t *document, const json_t *channel,
                                 double rate);

double cel_cocos_curve_time(const cocos_curve_t *curve, size_t key);

/*
 * The rest need a curve with keys. They use the stretch between keys that holds `within`, so the
 * value just before a jump can be told from the value just after it.
 */

/* The value at `time`, as an owned reference; NULL when out of memory. */
json_t *cel_cocos_curve_value(const cocos_curve_t *curve, double time, double within);

typedef enum cocos_motion {
    COCOS_STILL,
    COCOS_STRAIGHT,
    COCOS_CURVED
} cocos_motion_t;

cocos_motion_t cel_cocos_curve_motion(const cocos_curve_t *curve, double within);

#endif
