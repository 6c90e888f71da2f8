/* A layer of pixel art: a cel, and the layers in it, merged as Aseprite merges them. */
#ifndef CEL_KIND_LAYER_H
#define CEL_KIND_LAYER_H

#include "kind/kind.h"

/* The ways to merge that `blend` has no word for. */
typedef enum cel_layer_mode {
    CEL_LAYER_BLENDS,
    CEL_LAYER_SUBTRACTS,
    CEL_LAYER_DIVIDES,
    CEL_LAYER_REPLACES
} cel_layer_mode_t;

typedef struct cel_layer_content {
    const char *cel;
    const cel_numbers_t *box;
    double order;
    uint8_t mode;
} cel_layer_content_t;

static inline const cel_layer_content_t *
cel_layer_of(const cel_content_t *content)
{
    return cel_content_own(content);
}

/* Where its own cel lies; empty without one. */
cel_rect_t cel_layer_cel_rect(const cel_content_t *content);

/* Only a layer with a size merges its children. */
bool cel_layer_has_size(const cel_content_t *content);

/* What its picture covers: its size if it has one, and otherwise its cel. */
cel_rect_t cel_layer_area(const cel_content_t *content);

#endif
