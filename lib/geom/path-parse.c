/* SVG path data. */
#include "geom/path.h"

#include "base/buffer.h"
#include "base/text.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct parser {
    const char *at;
    cel_path_t builder;
    cel_point_t control; /* the last curve's, which S and T mirror */
    int previous;        /* the last command, in lower case */
} parser_t;

static void
skip_separator(parser_t *parser)
{
    cel_scan_space(&parser->at);
    if (cel_scan_word(&parser->at, ","))
        cel_scan_space(&parser->at);
}

/* One letter for each argument: a coordinate on an axis, a plain number, or a flag. */
static const char *
arguments_of(int command)
{
    switch (command) {
    case 'm':
    case 'l':
    case 't':
        return "xy";
    case 'h':
        return "x";
    case 'v':
        return "y";
    case 'c':
        return "xyxyxy";
    case 's':
    case 'q':
        return "xyxy";
    case 'a':
        return "nnnffxy";
    case 'z':
        return "";
    default:
        return NULL;
    }
}

static bool
scan_arguments(parser_t *parser, const char *letters, bool relative, double *values)
{
    for (; *letters; letters++, values++) {
        if (*letters == 'f') {
            if (*parser->at != '0' && *parser->at != '1')
                return false;
            *values = *parser->at++ - '0';
        } else if (!cel_scan_number(&parser->at, values)) {
            return false;
        }
        if (relative && *letters == 'x')
            *values += parser->builder.current.x;
        if (relative && *letters == 'y')
            *values += parser->builder.current.y;
        skip_separator(parser);
    }
    return true;
}

/* Works on the unit circle that the ellipse is an image of. */
static void
add_arc(cel_path_t *builder, const double values[7])
{
    cel_point_t from = builder->current, to = {values[5], values[6]},
                middle = cel_point_mix(from, to, 0.5);
    cel_matrix_t ellipse = cel_matrix_from_trs(middle.x, middle.y, values[2] * M_PI / 180,
                                               fabs(values[0]), fabs(values[1])),
                 inverse;
    bool large = values[3] != 0, clockwise = values[4] != 0;
    cel_point_t start = cel_matrix_invert(ellipse, &inverse) ? cel_matrix_apply(inverse, from)
                                                             : (cel_point_t){0, 0};
    double half_chord = cel_hypot(start.x, start.y);

    if (!isnormal(half_chord) || (from.x == to.x && from.y == to.y)) {
        cel_path_line(builder, to);
        return;
    }
    double growth = cel_max(1, half_chord);
    start = (cel_point_t){start.x / growth, start.y / growth};
    half_chord /= growth;
    double rise = sqrt(1 - half_chord * half_chord) / half_chord * (large == clockwise ? -1 : 1);
    cel_point_t centre = {rise * start.y, -rise * start.x};
    ellipse = cel_matrix_multiply(
        ellipse, (cel_matrix_t){growth, 0, 0, growth, centre.x * growth, centre.y * growth});

    double angle = cel_atan2(start.y - centre.y, start.x - centre.x);
    double sweep = large ? 2 * M_PI - 2 * cel_asin(half_chord) : 2 * cel_asin(half_chord);
    int pieces = (int)ceil(sweep / M_PI_4);
    double step = (clockwise ? sweep : -sweep) / pieces;
    for (int i = 1; i <= pieces; i++) {
        double before = angle + step * (i - 1), after = angle + step * i;
        cel_segment_t arc = cel_arc_segment(ellipse, cel_direction(before), cel_direction(after));
        cel_path_curve(builder, arc.controls[0], arc.controls[1], i == pieces ? to : arc.to);
    }
}

static void
add_cubic(parser_t *parser, cel_point_t first, cel_point_t second, cel_point_t to)
{
    cel_path_curve(&parser->builder, first, second, to);
    parser->control = second;
}

static void
add_quadratic(parser_t *parser, cel_point_t control, cel_point_t to)
{
    cel_path_curve(&parser->builder, cel_point_mix(parser->builder.current, control, 2.0 / 3),
                   cel_point_mix(to, control, 2.0 / 3), to);
    parser->control = control;
}

static cel_point_t
mirrored_control(const parser_t *parser, const char *after)
{
    cel_point_t current = parser->builder.current;

    return strchr(after, parser->previous) ? cel_point_mix(parser->control, current, 2) : current;
}

static void
run_command(parser_t *parser, int command, const double values[7])
{
    cel_path_t *builder = &parser->builder;
    cel_point_t first = {values[0], values[1]}, second = {values[2], values[3]},
                third = {values[4], values[5]};

    switch (command) {
    case 'm':
        cel_path_move(builder, first);
        break;
    case 'l':
        cel_path_line(builder, first);
        break;
    case 'h':
        cel_path_line(builder, (cel_point_t){values[0], builder->current.y});
        break;
    case 'v':
        cel_path_line(builder, (cel_point_t){builder->current.x, values[0]});
        break;
    case 'c':
        add_cubic(parser, first, second, third);
        break;
    case 's':
        add_cubic(parser, mirrored_control(parser, "cs"), first, second);
        break;
    case 'q':
        add_quadratic(parser, first, second);
        break;
    case 't':
        add_quadratic(parser, mirrored_control(parser, "qt"), first);
        break;
    case 'a':
        add_arc(builder, values);
        break;
    default:
        cel_path_close(builder);
        break;
    }
    parser->previous = command;
}

/* Returns what was expected where it stopped, or NULL at the end. */
static const char *
run_commands(parser_t *parser)
{
    bool relative = false;

    cel_scan_space(&parser->at);
    if (*parser->at && cel_to_lower(*parser->at) != 'm')
        return "\"M\"";
    while (*parser->at) {
        int command = cel_to_lower(*parser->at);
        double values[7] = {0};
        if (arguments_of(command)) {
            relative = command == *parser->at++;
            cel_scan_space(&parser->at);
        } else if (parser->previous == 'z' || !strchr("+-.0123456789", command)) {
            return "a command";
        } else {
            command = parser->previous == 'm' ? 'l' : parser->previous;
        }
        if (!scan_arguments(parser, arguments_of(command), relative, values))
            return command == 'a' ? "a number, or an arc flag of 0 or 1," : "a number";
        run_command(parser, command, values);
    }
    return NULL;
}

/* `builder` gets what comes before a mistake too. */
static cel_status_t
parse(const char *data, cel_path_t *builder, cel_error_t *error)
{
    parser_t parser = {.at = data, .previous = 'z'};
    const char *expected = run_commands(&parser);

    *builder = parser.builder;
    if (expected)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected %s at character %td of the path data",
                        expected, parser.at - data + 1);
    return builder->failed ? cel_out_of_memory(error) : CEL_OK;
}

cel_status_t
cel_outline_parse(const char *data, const cel_outline_t **path, cel_error_t *error)
{
    cel_path_t builder;
    cel_status_t status = parse(data, &builder, error);
    const cel_outline_t *built = status == CEL_OK ? cel_path_outline(&builder, data) : NULL;

    free(builder.segments.items);
    if (built)
        *path = built;
    return status == CEL_OK && !built ? cel_out_of_memory(error) : status;
}

cel_status_t
cel_path_add_svg(cel_path_t *path, const char *data, cel_error_t *error)
{
    cel_path_t parsed;
    cel_status_t status = parse(data, &parsed, error);

    cel_path_add_path(path, &parsed, cel_matrix_identity());
    free(parsed.segments.items);
    return status;
}

static void
add_point(cel_buffer_t *text, const char *before, cel_point_t point)
{
    cel_buffer_text(text, before);
    cel_buffer_number(text, point.x);
    cel_buffer_text(text, " ");
    cel_buffer_number(text, point.y);
}

const char *
cel_outline_data(const cel_outline_t *outline)
{
    char *known = outline->written;
    cel_buffer_t text = {0};

    if (outline->source || known)
        return outline->source ? outline->source : known;
    cel_buffer_text(&text, "");
    for (const cel_segment_t *each = outline->segments; each < outline->segments + outline->count;
         each++) {
        if (each->verb == CEL_CURVE) {
            add_point(&text, "C", each->controls[0]);
            add_point(&text, " ", each->controls[1]);
        }
        if (each->verb == CEL_CLOSE)
            cel_buffer_text(&text, "Z");
        else
            add_point(&text,
                      each->verb == CEL_MOVE   ? "M"
                      : each->verb == CEL_LINE ? "L"
                                               : " ",
                      each->to);
    }
    /* Clones on other threads may share the outline. */
    char *written = cel_buffer_take_text(&text);
    if (atomic_compare_exchange_strong(&((cel_outline_t *)outline)->written, &known, written))
        return written;
    free(written);
    return known;
}
