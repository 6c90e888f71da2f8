/* From the engine's 3D transforms, with y up, to 2D ones with y down. */
#ifndef CEL_FORMAT_COCOS_MODEL_TRANSFORM_H
#define CEL_FORMAT_COCOS_MODEL_TRANSFORM_H

#include "format/cocos/model/model.h"
#include "geom/matrix.h"

void cel_cocos_rotation_from_euler(const double degrees[3], double rotation[4]);

/* Sets `world`, `lean` and `depth` from the parent's, and gives the node's place as it is seen
 * along z. */
cel_placement_t cel_cocos_place(cocos_node_t *node);

/* cel_cocos_place() for a whole tree. */
void cel_cocos_place_tree(cocos_node_t *root);

#endif
