/*
 * Calls that return nothing arrive in batches: a Float64Array in which each command's code is
 * followed by its numbers, and an array of the strings and handles that those numbers index.
 */
#include "node/addon/addon.h"

#include <stdlib.h>

/* The code, JavaScript's name, and how many numbers follow. Up to ARC_TO, they suit a Path2D too.
 */
#define COMMANDS(X)                                                                                \
    X(SELECT, "select", 1)                                                                         \
    X(CLOSE_PATH, "closePath", 0)                                                                  \
    X(MOVE_TO, "moveTo", 2)                                                                        \
    X(LINE_TO, "lineTo", 2)                                                                        \
    X(QUADRATIC_CURVE_TO, "quadraticCurveTo", 4)                                                   \
    X(BEZIER_CURVE_TO, "bezierCurveTo", 6)                                                         \
    X(RECT, "rect", 4)                                                                             \
    X(ROUND_RECT, "roundRect", 13)                                                                 \
    X(ARC, "arc", 6)                                                                               \
    X(ELLIPSE, "ellipse", 8)                                                                       \
    X(ARC_TO, "arcTo", 5)                                                                          \
    X(BEGIN_PATH, "beginPath", 0)                                                                  \
    X(SAVE, "save", 0)                                                                             \
    X(RESTORE, "restore", 0)                                                                       \
    X(RESET, "reset", 0)                                                                           \
    X(SCALE, "scale", 2)                                                                           \
    X(ROTATE, "rotate", 1)                                                                         \
    X(TRANSLATE, "translate", 2)                                                                   \
    X(TRANSFORM, "transform", 6)                                                                   \
    X(SET_TRANSFORM, "setTransform", 6)                                                            \
    X(SET_NUMBER, "setNumber", 2)                                                                  \
    X(SET_TEXT, "setText", 2)                                                                      \
    X(SET_FILL_PAINT, "setFillPaint", 1)                                                           \
    X(SET_STROKE_PAINT, "setStrokePaint", 1)                                                       \
    X(SET_SMOOTHING, "setSmoothing", 1)                                                            \
    X(SET_LINE_DASH, "setLineDash", 1) /* and as many more as that says */                         \
    X(SET_LABEL, "setLabel", 1)                                                                    \
    X(CLEAR_RECT, "clearRect", 4)                                                                  \
    X(FILL_RECT, "fillRect", 4)                                                                    \
    X(STROKE_RECT, "strokeRect", 4)                                                                \
    X(FILL, "fill", 2)                                                                             \
    X(STROKE, "stroke", 1)                                                                         \
    X(CLIP, "clip", 2)                                                                             \
    X(DRAW_FOCUS, "drawFocus", 1)                                                                  \
    X(FILL_TEXT, "fillText", 4)                                                                    \
    X(STROKE_TEXT, "strokeText", 4)                                                                \
    X(DRAW_IMAGE, "drawImage", 3)                                                                  \
    X(DRAW_IMAGE_SCALED, "drawImageScaled", 5)                                                     \
    X(DRAW_IMAGE_PART, "drawImagePart", 9)

#define AS_CODE(code, name, count) code,
#define AS_ROW(code, name, count) {name, count},

typedef enum command {
    COMMANDS(AS_CODE) COMMAND_COUNT
} command_t;

static const struct {
    const char *name;
    size_t count;
} commands[] = {COMMANDS(AS_ROW)};

typedef struct replay {
    call_t *call;
    napi_value values;
    handle_t *target;
    handle_t *last_handle; /* most draws of an image draw the last one again */
    double last_index;
} replay_t;

static napi_value
value_at(replay_t *replay, double index)
{
    napi_value value = NULL;

    if (index >= 0 && index < UINT32_MAX)
        napi_get_element(replay->call->env, replay->values, (uint32_t)index, &value);
    return value;
}

static const char *
text_at(replay_t *replay, double index)
{
    return read_text(replay->call, value_at(replay, index), &replay->call->texts[0]);
}

static handle_t *
handle_at(replay_t *replay, double index)
{
    if (!replay->last_handle || index != replay->last_index) {
        replay->last_handle = handle_of(replay->call, value_at(replay, index));
        replay->last_index = index;
    }
    return replay->last_handle;
}

static void *
object_at(replay_t *replay, double index, handle_kind_t kind)
{
    return handle_object(replay->call, handle_at(replay, index), kind);
}

/* The radii follow the box and their count. */
static size_t
read_radii(const double *n, cel_point_t radii[4])
{
    for (int i = 0; i < 4; i++)
        radii[i] = (cel_point_t){n[5 + 2 * i], n[6 + 2 * i]};
    return n[4] >= 1 && n[4] <= 4 ? (size_t)n[4] : 0;
}

/* JavaScript has refused negative radii already. */
static void
run_on_path(cel_path_t *path, command_t command, const double *n)
{
    cel_point_t radii[4];

    if (command == CLOSE_PATH)
        cel_path_close(path);
    else if (command == MOVE_TO)
        cel_path_move_to(path, n[0], n[1]);
    else if (command == LINE_TO)
        cel_path_line_to(path, n[0], n[1]);
    else if (command == QUADRATIC_CURVE_TO)
        cel_path_quadratic_curve_to(path, n[0], n[1], n[2], n[3]);
    else if (command == BEZIER_CURVE_TO)
        cel_path_bezier_curve_to(path, n[0], n[1], n[2], n[3], n[4], n[5]);
    else if (command == RECT)
        cel_path_rect(path, n[0], n[1], n[2], n[3]);
    else if (command == ROUND_RECT)
        cel_path_round_rect(path, n[0], n[1], n[2], n[3], radii, read_radii(n, radii));
    else if (command == ARC)
        cel_path_arc(path, n[0], n[1], n[2], n[3], n[4], n[5] != 0);
    else if (command == ELLIPSE)
        cel_path_ellipse(path, n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7] != 0);
    else if (command == ARC_TO)
        cel_path_arc_to(path, n[0], n[1], n[2], n[3], n[4]);
}

static cel_status_t
build_path(cel_canvas_t *canvas, command_t command, const double *n)
{
    cel_point_t radii[4];

    if (command == LINE_TO)
        cel_canvas_line_to(canvas, n[0], n[1]);
    else if (command == MOVE_TO)
        cel_canvas_move_to(canvas, n[0], n[1]);
    else if (command == BEGIN_PATH)
        cel_canvas_begin_path(canvas);
    else if (command == CLOSE_PATH)
        cel_canvas_close_path(canvas);
    else if (command == QUADRATIC_CURVE_TO)
        cel_canvas_quadratic_curve_to(canvas, n[0], n[1], n[2], n[3]);
    else if (command == BEZIER_CURVE_TO)
        cel_canvas_bezier_curve_to(canvas, n[0], n[1], n[2], n[3], n[4], n[5]);
    else if (command == RECT)
        cel_canvas_rect(canvas, n[0], n[1], n[2], n[3]);
    else if (command == ROUND_RECT)
        return cel_canvas_round_rect(canvas, n[0], n[1], n[2], n[3], radii, read_radii(n, radii));
    else if (command == ARC)
        return cel_canvas_arc(canvas, n[0], n[1], n[2], n[3], n[4], n[5] != 0);
    else if (command == ELLIPSE)
        return cel_canvas_ellipse(canvas, n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7] != 0);
    else if (command == ARC_TO)
        return cel_canvas_arc_to(canvas, n[0], n[1], n[2], n[3], n[4]);
    return CEL_OK;
}

static void
set_paint(replay_t *replay, cel_canvas_t *canvas, command_t command, double index)
{
    cel_canvas_paint_t *paint = object_at(replay, index, HANDLE_PAINT);

    if (paint)
        (command == SET_FILL_PAINT ? cel_canvas_set_fill_paint
                                   : cel_canvas_set_stroke_paint)(canvas, paint);
}

static cel_status_t
change_state(replay_t *replay, cel_canvas_t *canvas, command_t command, const double *n)
{
    if (command == SAVE)
        return cel_canvas_save(canvas);
    if (command == SET_LINE_DASH)
        return cel_canvas_set_line_dash(canvas, n + 1, (size_t)n[0]);
    if (command == RESTORE)
        cel_canvas_restore(canvas);
    else if (command == RESET)
        cel_canvas_reset(canvas);
    else if (command == SCALE)
        cel_canvas_scale(canvas, n[0], n[1]);
    else if (command == ROTATE)
        cel_canvas_rotate(canvas, n[0]);
    else if (command == TRANSLATE)
        cel_canvas_translate(canvas, n[0], n[1]);
    else if (command == TRANSFORM)
        cel_canvas_transform(canvas, n[0], n[1], n[2], n[3], n[4], n[5]);
    else if (command == SET_TRANSFORM)
        cel_canvas_set_transform(canvas, n[0], n[1], n[2], n[3], n[4], n[5]);
    else if (command == SET_NUMBER)
        attribute_set_number(canvas, n[0], n[1]);
    else if (command == SET_TEXT)
        attribute_set_text(canvas, n[1], text_at(replay, n[0]));
    else if (command == SET_SMOOTHING)
        cel_canvas_set_image_smoothing_enabled(canvas, n[0] != 0);
    else if (command == SET_LABEL)
        cel_canvas_set_label(canvas, text_at(replay, n[0]));
    else
        set_paint(replay, canvas, command, n[0]);
    return CEL_OK;
}

/* The first number is a Path2D's index, or -1 for the current path. */
static cel_status_t
draw_path(replay_t *replay, cel_canvas_t *canvas, command_t command, const double *n)
{
    const cel_path_t *path = n[0] < 0 ? NULL : object_at(replay, n[0], HANDLE_PATH);

    if (!call_is_ok(replay->call))
        return CEL_OK;
    if (command == STROKE)
        return cel_canvas_stroke(canvas, path);
    if (command == DRAW_FOCUS)
        return cel_canvas_draw_focus_if_needed(canvas, path, true);
    return (command == FILL ? cel_canvas_fill
                            : cel_canvas_clip)(canvas, path, n[1] != 0 ? CEL_EVENODD : CEL_NONZERO);
}

static cel_status_t
draw_image(replay_t *replay, cel_canvas_t *canvas, command_t command, const double *n)
{
    cel_bitmap_t *bitmap = handle_to_bitmap(replay->call, handle_at(replay, n[0]));
    cel_status_t status;

    if (!bitmap)
        return CEL_OK;
    if (command == DRAW_IMAGE)
        status = cel_canvas_draw_image(canvas, bitmap, n[1], n[2]);
    else if (command == DRAW_IMAGE_SCALED)
        status = cel_canvas_draw_image_scaled(canvas, bitmap, n[1], n[2], n[3], n[4]);
    else
        status = cel_canvas_draw_image_part(canvas, bitmap, n[1], n[2], n[3], n[4], n[5], n[6],
                                            n[7], n[8]);
    cel_bitmap_release(bitmap);
    return status;
}

static cel_status_t
run_on_canvas(replay_t *replay, cel_canvas_t *canvas, command_t command, const double *n)
{
    if (command <= BEGIN_PATH)
        return build_path(canvas, command, n);
    if (command <= SET_LABEL)
        return change_state(replay, canvas, command, n);
    if (command == CLEAR_RECT)
        return cel_canvas_clear_rect(canvas, n[0], n[1], n[2], n[3]);
    if (command == FILL_RECT)
        return cel_canvas_fill_rect(canvas, n[0], n[1], n[2], n[3]);
    if (command == STROKE_RECT)
        return cel_canvas_stroke_rect(canvas, n[0], n[1], n[2], n[3]);
    if (command <= DRAW_FOCUS)
        return draw_path(replay, canvas, command, n);
    if (command == FILL_TEXT)
        return cel_canvas_fill_text(canvas, text_at(replay, n[0]), n[1], n[2], n[3]);
    if (command == STROKE_TEXT)
        return cel_canvas_stroke_text(canvas, text_at(replay, n[0]), n[1], n[2], n[3]);
    return draw_image(replay, canvas, command, n);
}

static void
select_target(replay_t *replay, handle_t *target)
{
    if (replay->target)
        handle_report_memory(replay->call->env, replay->target);
    replay->target = target;
}

/* A batch has commands for many canvases, so a failure waits for the next read of its own. */
static void
defer_failure(call_t *call, handle_t *target)
{
    if (!target->failure && (target->failure = malloc(sizeof *target->failure)))
        *target->failure = call->error;
    if (target->failure)
        call->error.status = CEL_OK;
}

static void
run(replay_t *replay, command_t command, const double *n)
{
    handle_t *target = replay->target;

    if (command == SELECT) {
        select_target(replay, handle_at(replay, n[0]));
    } else if (target && target->kind == HANDLE_PATH) {
        run_on_path(target->object, command, n);
    } else if (target && target->kind == HANDLE_CANVAS) {
        cel_status_t status = run_on_canvas(replay, target->object, command, n);
        if ((status != CEL_OK || !call_is_ok(replay->call)) &&
            !call_check_canvas(replay->call, target->object, status))
            defer_failure(replay->call, target);
    }
}

/* How many numbers the command at `at` takes with its code, or 0 if it is none or is cut short. */
static size_t
length_of(const double *at, size_t left)
{
    if (!(at[0] >= 0 && at[0] < COMMAND_COUNT))
        return 0;
    size_t length = 1 + commands[(size_t)at[0]].count;
    if (length > left)
        return 0;
    if ((command_t)at[0] != SET_LINE_DASH)
        return length;
    return at[1] >= 0 && at[1] <= (double)(left - length) ? length + (size_t)at[1] : 0;
}

/* (numbers, count, values) */
static napi_value
run_commands(call_t *call)
{
    replay_t replay = {.call = call, .values = call->arguments[2]};
    size_t count = (size_t)int_argument(call, 1), capacity = 0;
    napi_typedarray_type type = napi_int8_array;
    void *data = NULL;

    napi_get_typedarray_info(call->env, call->arguments[0], &type, &capacity, &data, NULL, NULL);
    call_check(call, type == napi_float64_array && count <= capacity ? napi_ok : napi_invalid_arg);
    for (size_t at = 0, length; at < count && call_is_ok(call); at += length) {
        const double *command = (const double *)data + at;
        length = length_of(command, count - at);
        if (length > 0)
            run(&replay, (command_t)command[0], command + 1);
        else
            call_check(call, napi_invalid_arg);
    }
    select_target(&replay, NULL);
    return NULL;
}

/* An object with each command's code. */
static napi_value
list_commands(call_t *call)
{
    napi_value list = NULL;

    call_check(call, napi_create_object(call->env, &list));
    for (size_t i = 0; i < CEL_COUNT(commands) && call_is_ok(call); i++)
        call_check(call, napi_set_named_property(call->env, list, commands[i].name,
                                                 number_value(call, (double)i)));
    return list;
}

const function_t command_functions[] = {
    {"listCommands", list_commands},
    {"runCommands", run_commands},
    {NULL},
};
