/*
 * What a game reads from an artist's file besides its pictures: objects, durations, custom
 * properties. Golden tests compare these facts, and no other load gathers them.
 */
#ifndef CEL_FORMAT_FACTS_H
#define CEL_FORMAT_FACTS_H

#include "geom/box.h"
#include "scene/scene.h"

#include <jansson.h>

/* The members of a fact's values that have a meaning of their own. */
#define CEL_FACT_ID "id"             /* follows a thing through a change of name */
#define CEL_FACT_CUSTOM "properties" /* an object of the values that the artist has named */
#define CEL_FACT_CELLS "cells"       /* a grid: a digest, or rows such as "12*0 1 3*2" */

typedef struct cel_fact {
    char *name;     /* such as "walls/door" */
    json_t *values; /* an object that leaves out what is at its default */
    cel_box_t box;  /* in the space of the file's root node; it may be empty */
    /* A thing, such as an object or a tag, is added and removed. Any other fact is no more than its
     * values, and is absent when it has none. */
    bool is_thing;
} cel_fact_t;

/* The facts of one file, in a shared block. */
typedef struct cel_facts {
    char *source; /* for an included file, as cel_facts_source() names it; otherwise NULL */
    CEL_ARRAY(cel_fact_t) list;
} cel_facts_t;

/* An empty list; NULL when out of memory. */
cel_facts_t *cel_facts_create(void);

/* Gives `scene` facts to fill if its load is to gather them, and otherwise sets `*facts` to NULL.
 * False when out of memory. */
bool cel_facts_start(cel_scene_t *scene, const cel_load_options_t *options, cel_facts_t **facts);

/* Takes the fact's name and values. False when out of memory, which a NULL for either means too. */
bool cel_facts_add(cel_facts_t *facts, cel_fact_t fact);

/* "FILE" or "FILE#LEVEL", to free(). */
char *cel_facts_source(const char *file, const char *level);

/* Moves the facts of `imported`, which is `file` from the folder of `scene`, to `scene`. */
bool cel_facts_include(cel_scene_t *scene, cel_scene_t *imported, const char *file,
                       const char *level);

#endif
