#ifndef CEL_IMAGE_FRAME_H
#define CEL_IMAGE_FRAME_H

#include <celtree/atlas.h>
#include <celtree/image.h>

/*
 * The upright, untrimmed sprite that `frame` describes in `page`, with every byte as stored. A
 * frame that reaches outside its page, or whose pixels reach outside its own size, is refused.
 */
cel_status_t cel_image_from_frame(const cel_context_t *context, const cel_image_t *page,
                                  const cel_frame_t *frame, cel_image_t **sprite,
                                  cel_error_t *error);

#endif
