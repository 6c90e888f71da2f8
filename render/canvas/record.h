/* The draws, as nodes and then as the entries of a queue, and the pixels that they come to. */
#ifndef CEL_CANVAS_RECORD_H
#define CEL_CANVAS_RECORD_H

#include <celtree/canvas.h>

#include "canvas/calls.h"
#include "canvas/queue.h"
#include "paint/assets/bitmap.h"
#include "tree/surface.h"

enum {
    CEL_MAX_NESTED_CLIPS = 128,
    CEL_BATCH_ENTRIES = 2048 /* are painted together */
};

/* A save() or clip() in force. It gets a group when something is drawn in it. */
typedef struct cel_scope {
    const cel_outline_t *clip; /* in pixels, and held by `clips`; NULL for a save() */
    const char *label;         /* held */
    bool even_odd, hard_edges;
    bool restarts;                 /* its clip stands for all that are before it */
    cel_box_t reach;               /* around what all the clips so far leave */
    size_t clip_count;             /* so far, from the last restart */
    size_t save_count;             /* likewise */
    const cel_clip_chain_t *clips; /* likewise; held if it has a clip */
    uint16_t depth;                /* of its draws, in groups */
} cel_scope_t;

typedef struct cel_record {
    cel_scene_t *scene;
    cel_surface_t surface;
    cel_node_t *unpainted;  /* the first node that the surface lacks, if any */
    cel_node_t *last_group; /* of the nodes; NULL for the root */
    uint16_t last_depth;    /* of its children */
    cel_queue_t queue;
    struct cel_painting *painting; /* the batch that other threads are at, if any */
    bool is_painting_ahead;        /* batches were begun that no read has asked for yet */
    bool painted_in_vain;          /* such batches were cleared, and nothing was read since */
    bool has_lost_draws;           /* one ran out of memory, which the next read is to report */
    CEL_ARRAY(cel_scope_t) scopes;
    size_t open_scopes;                /* so many have groups that new draws may be added to */
    const char *names[CEL_CALL_COUNT]; /* held, once a node has needed one */

    /* The surface has draws that the nodes lack. The nodes are then only those still to paint. */
    bool has_forgotten;

    cel_map_t bitmaps;               /* by address, each that a node draws; held */
    cel_map_t published;             /* by name, those that the renderer must go on knowing; held */
    const cel_bitmap_t *last_bitmap; /* one of `bitmaps`, or NULL */
    size_t node_count;               /* with the entries */
    size_t path_bytes, bitmap_bytes;
    size_t large_pictures; /* of canvases, among the bitmaps */
    size_t excused_bytes;  /* of the bitmaps that would live on without the record */
    bool has_text;
    cel_bitmap_t *picture; /* the pixels, until they change; held as a user */

    cel_map_t sources; /* by address, the draws of other canvases that nodes keep; held */
    size_t source_bytes;
    int source_depth;
    size_t spare_clones; /* the nodes that may yet be copied as a source; each draw earns some */
} cel_record_t;

/* As a node's user data. */
void cel_release_label(void *label);

/* Takes over the clip of `scope`, even on failure. */
cel_status_t cel_record_push_scope(cel_canvas_t *canvas, cel_scope_t scope);
void cel_record_pop_scopes(cel_record_t *record, size_t count_left);

/* The innermost scope, or one that stands for none. */
const cel_scope_t *cel_record_scope(const cel_record_t *record);

/* Every draw starts with this, which flattens the record if it has grown past its bounds. */
cel_status_t cel_record_make_room(cel_canvas_t *canvas);

/* An entry at `origin`, which has the default content of `kind`; NULL when out of memory. */
cel_entry_t *cel_record_create_entry(cel_record_t *record, cel_kind_t kind, cel_call_t call,
                                     cel_point_t origin);

/* `entry` is NULL after a lack of memory. The second escapes the clips. */
cel_status_t cel_record_add(cel_canvas_t *canvas, cel_entry_t *entry);
cel_status_t cel_record_add_unclipped(cel_canvas_t *canvas, cel_entry_t *entry);

/* A node with its name and label, but no parent yet; NULL when out of memory. */
cel_node_t *cel_record_create_node(cel_record_t *record, const cel_entry_t *entry);

/* For a draw that no entry can stand for. Takes over `node`, which is NULL without memory. */
cel_status_t cel_record_add_node(cel_canvas_t *canvas, cel_node_t *node);

/* Turns the queue's entries into nodes. False without memory, when some are left. */
bool cel_record_make_nodes(cel_record_t *record);

static inline bool
cel_record_is_painted(const cel_record_t *record)
{
    return !record->unpainted && !record->queue.unpainted && !record->is_painting_ahead;
}

/* Lays black under all that is drawn so far, as an opaque canvas needs. */
cel_status_t cel_record_add_backdrop(cel_canvas_t *canvas);

/* The shared block that a node names `bitmap` by, which the record holds; NULL without memory. */
const char *cel_record_use_bitmap(cel_canvas_t *canvas, const cel_bitmap_t *bitmap);

/* Names `bitmap`, and lets any scene find it by that name until the nodes are dropped. */
cel_status_t cel_record_publish(cel_canvas_t *canvas, const cel_bitmap_t *bitmap);

/* Makes the scene hold all that is drawn: as a picture, if draws were forgotten. */
cel_status_t cel_record_complete(cel_canvas_t *canvas);

/* Roughly what the nodes take, with all that they hold. */
size_t cel_record_bytes(const cel_record_t *record);

/* Whether painted draws may be forgotten, since no golden test or vector file needs them. */
bool cel_record_is_bounded(const cel_canvas_t *canvas);

/* Whether it is bounded, and its draws weigh too much to be kept once they are painted. */
bool cel_record_is_outweighed(const cel_canvas_t *canvas);

/* Drops the nodes, which have all been painted, and keeps the pixels. */
void cel_record_forget(cel_record_t *record);

/* Clears the pixels and drops the nodes. The scopes stay. */
cel_status_t cel_record_clear(cel_canvas_t *canvas);

/* Fails if painting `node`, which is about to be added, would pass a limit. */
cel_status_t cel_record_check(cel_canvas_t *canvas, cel_node_t *node);

/* Lets other threads begin on the queue's new draws. A failure waits for the next read. */
void cel_record_paint_ahead(cel_canvas_t *canvas);

/* Waits for those threads. Call it before the surface or the queue's memory is touched. */
void cel_record_wait(cel_record_t *record);

/* Brings the surface up to date. A failure loses no draw but one that can never be painted. */
cel_status_t cel_record_paint(cel_canvas_t *canvas);

/* The same, but it keeps the queue's spare memory for the draws that are coming. */
cel_status_t cel_record_paint_midway(cel_canvas_t *canvas);

/* Paints, and reads all the pixels as straight RGBA. They may be left to be painted again. */
cel_status_t cel_record_read(cel_canvas_t *canvas, uint8_t *rgba);

/* Replaces the nodes with a picture of them. */
cel_status_t cel_record_flatten(cel_canvas_t *canvas);

void cel_record_finish(cel_record_t *record);

#endif
