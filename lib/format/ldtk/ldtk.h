/* What the parts of the LDtk importer share. */
#ifndef CEL_FORMAT_LDTK_LDTK_H
#define CEL_FORMAT_LDTK_LDTK_H

#include "format/map-facts.h"

typedef struct ldtk {
    map_reader_t reader;
    map_value_t project, definitions, tilesets, layers;
    bool shows_background;
    bool overhangs; /* a tile of the level being read lies partly outside it */
    cel_point_t level_size;
} ldtk_t;

/* The item of `list` whose uid is the member `key` of `user`; its JSON is NULL for none. */
map_value_t cel_ldtk_definition(ldtk_t *ldtk, const map_value_t *list, const map_value_t *user,
                                const char *key);

/* The `count` numbers in the member `key`; zeros after a failure. */
void cel_ldtk_numbers(ldtk_t *ldtk, const map_value_t *object, const char *key, double *numbers,
                      size_t count);

cel_point_t cel_ldtk_level_size(ldtk_t *ldtk, const map_value_t *level);

/* Adds a level's background image and layers to `node`. */
void cel_ldtk_fill_level(ldtk_t *ldtk, const map_value_t *level, cel_node_t *node);

/* Puts a layer's tiles in the tilemap `node`, and those that lie over others in its children. */
void cel_ldtk_fill_tiles(ldtk_t *ldtk, const map_value_t *layer, const map_value_t *tileset,
                         cel_node_t *node);

/* Each does nothing unless facts are wanted. `node` is the one made for the item. */
void cel_ldtk_add_entity_fact(ldtk_t *ldtk, const map_value_t *entity, cel_node_t *node);
void cel_ldtk_add_layer_fact(ldtk_t *ldtk, const map_value_t *layer, cel_node_t *node);
void cel_ldtk_add_level_fact(ldtk_t *ldtk, const map_value_t *level, cel_node_t *node);
void cel_ldtk_add_project_facts(ldtk_t *ldtk);

#endif
