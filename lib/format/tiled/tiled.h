/* What the parts of the Tiled importer share. All read the JSON form, which TMX is turned into. */
#ifndef CEL_FORMAT_TILED_TILED_H
#define CEL_FORMAT_TILED_TILED_H

#include "format/map-facts.h"
#include "format/tiled/image-names.h"
#include "kind/tilemap.h"

/* The map, a tileset or a template. */
typedef struct tiled_file {
    map_value_t top;
    char *path;
    char *folder; /* from the scene's */
} tiled_file_t;

/* An entry in a file's list of tilesets. What it names is read when a tile is first used. */
typedef struct tiled_tileset {
    uint32_t first;
    map_value_t entry;
    const tiled_file_t *owner;
    map_value_t definition;
    const tiled_file_t *file; /* that holds the definition; NULL until that is read */
    cel_map_t tiles;          /* the values in `tile_list`, by id */
    map_value_t tile_list;
} tiled_tileset_t;

typedef struct tiled_tilesets {
    map_value_t list;
    CEL_ARRAY(tiled_tileset_t) sets; /* in order of `first` */
} tiled_tilesets_t;

typedef struct tiled_template {
    const tiled_file_t *file;
    tiled_tilesets_t tilesets;
} tiled_template_t;

typedef struct tiled {
    map_reader_t reader;
    tiled_file_t map;
    tiled_tilesets_t tilesets;
    cel_map_t files, templates; /* by name */
    cel_node_t *blank;          /* a tilemap with the map's grid, whose content layers start with */
    cel_point_t grid_origin;    /* in the map */
    cel_matrix_t projection;    /* from an object's position to the map */
    cel_point_t parallax_origin;
    cel_rect_t chunks;   /* the cells of the chunks that hold tiles */
    cel_box_t offsets;   /* around the layers' offsets */
    bool is_image;       /* in another map, where Tiled does not animate it */
    bool draws_itself;   /* it has an embedded image in use */
    struct tiled *outer; /* the map that is reading this one as an image, or NULL */
    cel_map_t map_sizes; /* the outermost one's: of the maps that are images, by real path */
} tiled_t;

/* What a layer has from itself and from the groups that it is in. */
typedef struct tiled_looks {
    cel_point_t offset, parallax;
    cel_color_t tint;
} tiled_looks_t;

typedef struct tiled_object {
    map_value_t value;          /* with its template's members; it holds its JSON */
    json_t *inherited;          /* its template's custom properties, or NULL */
    tiled_tilesets_t *tilesets; /* those that its tile refers to */
    uint32_t tile;
    double depth;
} tiled_object_t;

/* tmx.c. What no picture depends on is left out, unless `keeps_facts`. */
cel_status_t cel_tiled_parse_xml(const cel_context_t *context, const char *text, size_t size,
                                 const char *path, bool keeps_facts, json_t **json,
                                 cel_error_t *error);

/* The name of the first element, if the text is XML, is `name`. */
bool cel_tiled_starts_with_element(const char *text, size_t size, const char *name);

/* tiled.c. The file that `key` of `at`, in `owner`, names; NULL after a failure. */
const tiled_file_t *cel_tiled_open(tiled_t *tiled, const tiled_file_t *owner, const map_value_t *at,
                                   const char *key, const char *type);

/* Fills a new scene with the map at `path`, which is an image in `outer`. */
cel_status_t cel_tiled_load_inner(tiled_t *outer, const char *path, cel_scene_t *scene);

/* tilesets.c */
void cel_tiled_tilesets_read(tiled_t *tiled, const tiled_file_t *file, tiled_tilesets_t *tilesets);
void cel_tiled_tilesets_finish(tiled_tilesets_t *tilesets);

/* The tileset that the tile `number` is in, ready to use; NULL for none. */
tiled_tileset_t *cel_tiled_tileset_of(tiled_t *tiled, tiled_tilesets_t *tilesets, uint32_t number);

/* Gives the tilemap `node` its cells and the tilesets that they use. An object's fill its cell. */
void cel_tiled_set_tiles(tiled_t *tiled, tiled_tilesets_t *tilesets, cel_node_t *node,
                         cel_cells_t *cells, bool is_object);

/* images.c. A holder is a tileset, a tile or an image layer. */
bool cel_tiled_has_image(tiled_t *tiled, const map_value_t *holder);

/* From the scene's folder, to free(); NULL after a failure. The holder lies in `file`. */
char *cel_tiled_image_name(tiled_t *tiled, const tiled_file_t *file, const map_value_t *holder);

/* `name` is what that gave. */
cel_point_t cel_tiled_image_size(tiled_t *tiled, const map_value_t *holder, const char *name);

/* A tileset of one image, with its colour key if `at` has one. NULL after a failure. */
json_t *cel_tiled_describe_image(tiled_t *tiled, const map_value_t *at, const char *name,
                                 cel_point_t tile_size);

/* layer-data.c. Cells to release, or NULL after a failure. */
cel_cells_t *cel_tiled_read_cells(tiled_t *tiled, const map_value_t *layer);

/* layers.c */
void cel_tiled_add_layers(tiled_t *tiled, const map_value_t *group, cel_node_t *parent,
                          tiled_looks_t looks);
void cel_tiled_set_tint(tiled_t *tiled, cel_node_t *node, cel_color_t tint);

/* Cells to release, or NULL after a failure. */
cel_cells_t *cel_tiled_one_cell(tiled_t *tiled, uint32_t tile);

/* objects.c */
void cel_tiled_add_objects(tiled_t *tiled, const map_value_t *layer, cel_node_t *parent,
                           cel_color_t tint);

/* facts.c. `origin` is where the node's lies in the object's box. `cells` may be NULL. */
void cel_tiled_add_object_fact(tiled_t *tiled, const tiled_object_t *object, cel_node_t *node,
                               cel_point_t origin);
void cel_tiled_add_layer_fact(tiled_t *tiled, const map_value_t *layer, cel_node_t *node,
                              cel_point_t offset, const cel_cells_t *cells);
void cel_tiled_add_map_facts(tiled_t *tiled);

/* animation.c */
void cel_tiled_add_clip(tiled_t *tiled);

#endif
