/*
 * The Node-API addon. JavaScript converts the arguments and raises the standard's errors; this side
 * only makes sure that no value, however wrong, is followed into memory.
 */
#ifndef CEL_NODE_ADDON_H
#define CEL_NODE_ADDON_H

/*
 * Only stable functions are used. This, the experimental version, makes finalizers run during a
 * collection and not in a later turn of the event loop, so that a loop which never yields gets its
 * memory back too.
 */
#define NAPI_VERSION 2147483647

#include <celtree/canvas.h>

#include "base/buffer.h"
#include "base/map.h"
#include "base/memory.h"

#include <node_api.h>
#include <pthread.h>
#include <stdatomic.h>

typedef struct slot {
    struct handle *handle; /* NULL if it is free */
    size_t next_free;      /* as `first_free_slot` */
} slot_t;

/* The library's threads add to these. */
typedef struct warnings {
    pthread_mutex_t lock;
    cel_map_t heard; /* by message */
    CEL_ARRAY(cel_warning_t *) waiting;
    atomic_bool has_waiting;
} warnings_t;

/* One for each thread that loads the addon. It is a shared block, which each handle holds. */
typedef struct addon {
    cel_context_t context;
    cel_renderer_t *renderer;
    CEL_ARRAY(slot_t) slots;
    size_t first_free_slot; /* from 1; 0 for none */
    warnings_t warnings;
} addon_t;

typedef enum handle_kind {
    HANDLE_CANVAS,
    HANDLE_PATH,
    HANDLE_PAINT,
    HANDLE_BITMAP,
    HANDLE_SVG,
    HANDLE_SHARED /* an owner_t */
} handle_kind_t;

/* An object that the garbage collector owns. */
typedef struct handle {
    handle_kind_t kind;
    void *object;
    addon_t *addon;
    int64_t reported_bytes;
    cel_error_t *failure; /* of a command, until it is thrown */
} handle_t;

enum {
    MOST_ARGUMENTS = 10
};

/* A call from JavaScript. The first failure sticks, and is thrown when the function returns. */
typedef struct call {
    napi_env env;
    addon_t *addon;
    napi_value arguments[MOST_ARGUMENTS];
    cel_buffer_t texts[MOST_ARGUMENTS];
    cel_error_t error;
} call_t;

/* Each list of these ends with a NULL name. A NULL result is `undefined`. */
typedef struct function {
    const char *name;
    napi_value (*run)(call_t *call);
} function_t;

extern const function_t attribute_functions[], canvas_functions[], command_functions[],
    font_functions[], golden_functions[], output_functions[], paint_functions[], pdf_functions[],
    scene_functions[], sheet_functions[];

/* values.c */

static inline bool
call_is_ok(const call_t *call)
{
    return call->error.status == CEL_OK;
}

/* These note a failure, and return whether the call is still going well. */
bool call_check(call_t *call, napi_status status);
bool call_check_canvas(call_t *call, const cel_canvas_t *canvas, cel_status_t status);

/* A wrong argument fails the call, and gives 0, "" or NULL. */
double number_argument(call_t *call, size_t index);
int int_argument(call_t *call, size_t index);
const char *text_argument(call_t *call, size_t index);
const char *optional_text(call_t *call, size_t index); /* NULL for `undefined` */
uint8_t *bytes_argument(call_t *call, size_t index, size_t *size);
bool has_argument(call_t *call, size_t index);

/* The string in `room`. A NUL becomes U+FFFD, so that it cuts nothing short. */
const char *read_text(call_t *call, napi_value value, cel_buffer_t *room);

napi_value number_value(call_t *call, double number);
napi_value flag_value(call_t *call, bool flag);
napi_value text_value(call_t *call, const char *text);
napi_value numbers_value(call_t *call, const double *numbers, size_t count);

/* A Buffer with a copy of the bytes, which it frees. */
napi_value buffer_value(call_t *call, cel_bytes_t bytes);

napi_value error_value(napi_env env, const cel_error_t *error);

/* A file's bytes, or straight pixels if `width` is not 0, as an image that the caller owns. */
cel_image_t *read_image(call_t *call, napi_value value, int width);

/* The items of a list. An item that cannot be read is NULL, and fails the call. */
uint32_t list_length(call_t *call, napi_value list);
napi_value list_item(call_t *call, napi_value list, uint32_t index);
void list_append(call_t *call, napi_value list, napi_value item);

/* owner.c: handles to other objects of the library, each kind known by how it is destroyed. */

typedef void (*destroy_t)(void *object);

/* Takes over `object`, which is NULL if it could not be made. */
napi_value owner_create(call_t *call, destroy_t destroy, void *object);
void *owned_argument(call_t *call, size_t index, destroy_t destroy);

/* handle.c */

/* Takes over `object`, which is NULL if it could not be made. */
napi_value handle_create(call_t *call, handle_kind_t kind, void *object);

/* NULL, and a failure of the call, for anything but a handle. */
handle_t *handle_of(call_t *call, napi_value value);

void *handle_object(call_t *call, handle_t *handle, handle_kind_t kind);
void *object_argument(call_t *call, size_t index, handle_kind_t kind);

/* For a call that reads the pixels: a failure of an earlier draw becomes its own, once. */
cel_canvas_t *handle_for_reading(call_t *call, handle_t *handle);

/* The pixels of a bitmap or a canvas, which the caller releases. */
cel_bitmap_t *handle_to_bitmap(call_t *call, handle_t *handle);

/* Tells V8 how much memory the handle holds now. */
void handle_report_memory(napi_env env, handle_t *handle);

/* place-scene.c: as cel_canvas_draw_scene(), but as vectors under the current transform. */
cel_status_t place_scene(cel_canvas_t *canvas, cel_scene_t *scene, const char *camera, double x,
                         double y);

/* warnings.c: each distinct warning of the library goes to process.emitWarning() once. */

void warnings_init(warnings_t *warnings, cel_context_t *context);
void warnings_emit(warnings_t *warnings, napi_env env);
void warnings_finish(warnings_t *warnings);

/* attributes.c. An index that is no such attribute is ignored. */

void attribute_set_number(cel_canvas_t *canvas, double index, double value);
void attribute_set_text(cel_canvas_t *canvas, double index, const char *value);

#endif
