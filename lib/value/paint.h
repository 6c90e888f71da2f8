#ifndef CEL_VALUE_PAINT_H
#define CEL_VALUE_PAINT_H

#include "value/value.h"

enum {
    CEL_MAX_STOPS = 4096
};

#endif
