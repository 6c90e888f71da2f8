/* The layers and tags of an Aseprite file that a packer's options choose. */
#ifndef CEL_SHEET_CHOOSE_ART_H
#define CEL_SHEET_CHOOSE_ART_H

#include "sheet/packer.h"

typedef struct cel_art_layer {
    cel_node_t *node;
    char *path;    /* with its groups, as "body/arm" */
    size_t parent; /* from 1; 0 for none */
    bool was_active, is_shown, is_chosen, is_ignored, is_group;
} cel_art_layer_t;

/* Each group comes before its layers. It starts as all zeros. */
typedef CEL_ARRAY(cel_art_layer_t) cel_art_layers_t;

/* Lists the layers below `root`, unless the packer takes them as they are. Finish even a failure.
 */
cel_status_t cel_art_layers_list(cel_packer_t *packer, cel_node_t *root, cel_art_layers_t *layers,
                                 cel_error_t *error);

/* Shows the chosen layers, or `only` that one of them. */
cel_status_t cel_art_layers_show(const cel_art_layers_t *layers, const cel_art_layer_t *only,
                                 cel_error_t *error);

/* Shows the layers as they were. */
void cel_art_layers_finish(cel_art_layers_t *layers);

cel_status_t cel_packer_takes_tag(cel_packer_t *packer, const char *tag, bool *takes,
                                  cel_error_t *error);

/* Refuses a choice of layers or tags that no file has had. */
cel_status_t cel_packer_check_choices(const cel_packer_t *packer, const char *name,
                                      cel_error_t *error);

#endif
