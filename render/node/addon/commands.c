/*
 * Calls that return nothing arrive in batches: a Float64Array in which each command's code is
 * followed by its numbers, and the handles and strings that those numbers index.
 */
#include "node/addon/addon.h"

#include <stdlib.h>

typedef enum first {
    NUMBER,
    COUNT, /* of the numbers that follow it */
    TEXT,
    PAINT,
    PATH, /* a Path2D, or -1 for the current path */
    IMAGE
} first_t;

typedef struct replay {
    call_t *call;
    napi_value values;
    CEL_ARRAY(const char *) texts;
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

static handle_t *
handle_at(replay_t *replay, double index)
{
    if (!replay->last_handle || index != replay->last_index) {
        replay->last_handle = handle_of(replay->call, value_at(replay, index));
        replay->last_index = index;
    }
    return replay->last_handle;
}

/* The caller releases an image. */
static void *
look_up(replay_t *replay, first_t kind, double index)
{
    call_t *call = replay->call;

    if (kind == TEXT)
        return index >= 0 && index < (double)replay->texts.count
                   ? (void *)replay->texts.items[(size_t)index]
                   : "";
    if (kind == IMAGE)
        return handle_to_bitmap(call, handle_at(replay, index));
    if (kind == PATH && index < 0)
        return NULL;
    return handle_object(call, handle_at(replay, index), kind == PATH ? HANDLE_PATH : HANDLE_PAINT);
}

/* A rounded rectangle's radii follow its box and their count. */
#define RADII                                                                                      \
    (cel_point_t[]){{n[5], n[6]}, {n[7], n[8]}, {n[9], n[10]}, {n[11], n[12]}},                    \
        n[4] >= 1 && n[4] <= 4 ? (size_t)n[4] : 0
#define TWO n[0], n[1]
#define FOUR TWO, n[2], n[3]
#define SIX FOUR, n[4], n[5]
#define RULE n[1] != 0 ? CEL_EVENODD : CEL_NONZERO

/*
 * JavaScript's name, how many numbers `n` follow, what the first of them stands for, the function
 * after "cel_canvas_", and its arguments. An X function gives a status, and a V function nothing.
 * PX and PV are the same, and have a twin after "cel_path_" for a Path2D.
 */
/* clang-format off */
#define COMMANDS(X, V, PX, PV) \
    PV(moveTo, 2, NUMBER, move_to, (to, TWO)) \
    PV(lineTo, 2, NUMBER, line_to, (to, TWO)) \
    PV(quadraticCurveTo, 4, NUMBER, quadratic_curve_to, (to, FOUR)) \
    PV(bezierCurveTo, 6, NUMBER, bezier_curve_to, (to, SIX)) \
    PV(rect, 4, NUMBER, rect, (to, FOUR)) \
    PV(closePath, 0, NUMBER, close_path, (to)) \
    PX(roundRect, 13, NUMBER, round_rect, (to, FOUR, RADII)) \
    PX(arc, 6, NUMBER, arc, (to, FOUR, n[4], n[5] != 0)) \
    PX(ellipse, 8, NUMBER, ellipse, (to, SIX, n[6], n[7] != 0)) \
    PX(arcTo, 5, NUMBER, arc_to, (to, FOUR, n[4])) \
    V(beginPath, 0, NUMBER, begin_path, (to)) \
    X(save, 0, NUMBER, save, (to)) \
    V(restore, 0, NUMBER, restore, (to)) \
    V(reset, 0, NUMBER, reset, (to)) \
    V(scale, 2, NUMBER, scale, (to, TWO)) \
    V(rotate, 1, NUMBER, rotate, (to, n[0])) \
    V(translate, 2, NUMBER, translate, (to, TWO)) \
    V(transform, 6, NUMBER, transform, (to, SIX)) \
    V(setTransform, 6, NUMBER, set_transform, (to, SIX)) \
    V(setNumber, 2, NUMBER, set_number, (to, TWO)) \
    V(setText, 2, TEXT, set_text, (to, n[1], first)) \
    V(setFillPaint, 1, PAINT, set_fill_paint, (to, first)) \
    V(setStrokePaint, 1, PAINT, set_stroke_paint, (to, first)) \
    V(setSmoothing, 1, NUMBER, set_image_smoothing_enabled, (to, n[0] != 0)) \
    X(setLineDash, 1, COUNT, set_line_dash, (to, n + 1, (size_t)n[0])) \
    V(setLabel, 1, TEXT, set_label, (to, first)) \
    X(clearRect, 4, NUMBER, clear_rect, (to, FOUR)) \
    X(fillRect, 4, NUMBER, fill_rect, (to, FOUR)) \
    X(strokeRect, 4, NUMBER, stroke_rect, (to, FOUR)) \
    X(fill, 2, PATH, fill, (to, first, RULE)) \
    X(stroke, 1, PATH, stroke, (to, first)) \
    X(clip, 2, PATH, clip, (to, first, RULE)) \
    X(drawFocus, 1, PATH, draw_focus_if_needed, (to, first, true)) \
    X(fillText, 4, TEXT, fill_text, (to, first, n[1], n[2], n[3])) \
    X(strokeText, 4, TEXT, stroke_text, (to, first, n[1], n[2], n[3])) \
    X(drawImage, 3, IMAGE, draw_image, (to, first, n[1], n[2])) \
    X(drawImageScaled, 5, IMAGE, draw_image_scaled, (to, first, n[1], n[2], n[3], n[4])) \
    X(drawImagePart, 9, IMAGE, draw_image_part, (to, first, n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8]))

/* The three functions whose names do not follow the rule. */
#define cel_path_close_path cel_path_close
#define cel_canvas_set_number attribute_set_number
#define cel_canvas_set_text attribute_set_text

#define AS_CODE(name, ...) COMMAND_##name,
#define AS_ROW(name, count, kind, ...) {#name, count, kind},
#define AS_X(name, count, kind, function, arguments) case COMMAND_##name: return cel_canvas_##function arguments;
#define AS_V(name, count, kind, function, arguments) case COMMAND_##name: cel_canvas_##function arguments; break;
#define ON_PATH(name, count, kind, function, arguments) case COMMAND_##name: cel_path_##function arguments; break;
#define NOTHING(...)

/* SELECT chooses the canvas or path that the commands after it are for. */
typedef enum command { SELECT, COMMANDS(AS_CODE, AS_CODE, AS_CODE, AS_CODE) } command_t;

static const struct {
    const char *name;
    size_t count;
    first_t first;
} commands[] = {{"select", 1}, COMMANDS(AS_ROW, AS_ROW, AS_ROW, AS_ROW)};

static cel_status_t
run_on_canvas(cel_canvas_t *to, command_t command, const double *n, void *first)
{
    switch (command) {
    COMMANDS(AS_X, AS_V, AS_X, AS_V)
    case SELECT:
        break;
    }
    return CEL_OK;
}

/* JavaScript has refused negative radii already, so no status matters. */
static void
run_on_path(cel_path_t *to, command_t command, const double *n)
{
    switch (command) {
    COMMANDS(NOTHING, NOTHING, ON_PATH, ON_PATH)
    default:
        break;
    }
}
/* clang-format on */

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
    first_t kind = commands[command].first;

    if (command == SELECT) {
        select_target(replay, handle_at(replay, n[0]));
    } else if (target && target->kind == HANDLE_CANVAS) {
        void *first = kind > COUNT ? look_up(replay, kind, n[0]) : NULL;
        cel_status_t status = kind <= COUNT || call_is_ok(replay->call)
                                  ? run_on_canvas(target->object, command, n, first)
                                  : CEL_OK;
        if (kind == IMAGE)
            cel_bitmap_release(first);
        if ((status != CEL_OK || !call_is_ok(replay->call)) &&
            !call_check_canvas(replay->call, target->object, status))
            defer_failure(replay->call, target);
    } else if (target && target->kind == HANDLE_PATH) {
        run_on_path(target->object, command, n);
    }
}

/* How many numbers the command at `at` takes with its code, or 0 if it is none or is cut short. */
static size_t
length_of(const double *at, size_t left)
{
    if (!(at[0] >= 0 && at[0] < (int)CEL_COUNT(commands)))
        return 0;
    size_t length = 1 + commands[(size_t)at[0]].count;
    if (length > left)
        return 0;
    if (commands[(size_t)at[0]].first != COUNT)
        return length;
    return at[1] >= 0 && at[1] <= (double)(left - length) ? length + (size_t)at[1] : 0;
}

/* Splits the string `index` at its NULs. */
static void
read_texts(replay_t *replay, size_t index)
{
    call_t *call = replay->call;
    cel_buffer_t *room = &call->texts[index];
    size_t units = 0, size = 0;

    if (!call_check(
            call, napi_get_value_string_utf16(call->env, call->arguments[index], NULL, 0, &units)))
        return;
    bool has_room = cel_buffer_reserve(room, 3 * units + 1);
    if (has_room)
        napi_get_value_string_utf8(call->env, call->arguments[index], room->data, 3 * units + 1,
                                   &size);
    for (size_t at = 0; has_room && at <= size; at += strlen(room->data + at) + 1)
        has_room = CEL_PUSH(replay->texts, room->data + at);
    if (!has_room)
        cel_out_of_memory(&call->error);
}

/*
 * (numbers, count, handles, strings joined by NULs, how many strings): false, with nothing done, if
 * a string has a NUL of its own.
 */
static napi_value
run_commands(call_t *call)
{
    replay_t replay = {.call = call, .values = call->arguments[2]};
    size_t count = (size_t)int_argument(call, 1), capacity = 0;
    napi_typedarray_type type = napi_int8_array;
    void *data = NULL;

    napi_get_typedarray_info(call->env, call->arguments[0], &type, &capacity, &data, NULL, NULL);
    call_check(call, type == napi_float64_array && count <= capacity ? napi_ok : napi_invalid_arg);
    size_t text_count = (size_t)int_argument(call, 4);
    if (text_count > 0)
        read_texts(&replay, 3);
    bool is_split = replay.texts.count == text_count;
    for (size_t at = 0, length; is_split && at < count && call_is_ok(call); at += length) {
        const double *command = (const double *)data + at;
        length = length_of(command, count - at);
        if (length > 0)
            run(&replay, (command_t)command[0], command + 1);
        else
            call_check(call, napi_invalid_arg);
    }
    select_target(&replay, NULL);
    free((void *)replay.texts.items);
    return flag_value(call, is_split);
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
