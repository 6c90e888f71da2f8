/*
 * Text. librsvg takes one position for each span, has no baselines and drops spaces between spans.
 * So we collapse the white space, and start a span wherever a character has a place of its own.
 */
#include "paint/text/text.h"
#include "paint/text/unicode.h"
#include "svg/node.h"

enum {
    X,
    Y,
    DX,
    DY,
    LISTS
};

enum {
    LARGEST_FONT = 20000 /* FreeType draws nothing of a font that is some times larger */
};

/* In ems. */
typedef struct metrics {
    double ascent, descent, x_height, advance;
} metrics_t;

typedef struct span {
    struct span *outer;
    const cel_svg_node_t *node;
    const char *lists[LISTS]; /* what is left of each */
    double shift, spacing;    /* down from the baseline, and between letters */
} span_t;

typedef struct line {
    double shift, gap; /* that the pen has now, and that the last space is owed */
    bool follows_space;
    size_t last_space; /* its place in the output, if it may yet turn out to end the text; or 0 */
} line_t;

static metrics_t
measure(const cel_svg_node_t *node, const char *text)
{
    const char *const *values = node->style.values;
    const char *family = values[CEL_SVG_FONT_FAMILY], *weight = values[CEL_SVG_FONT_WEIGHT];
    cel_buffer_t font = {0};
    cel_face_metrics_t face = {0};
    cel_error_t error;
    double width = 0;

    cel_svg_spend(node->job, 2000);
    cel_buffer_printf(
        &font, "%s %g 16px %s",
        cel_svg_is_among(values[CEL_SVG_FONT_STYLE], "italic oblique") ? "italic" : "",
        cel_clamp(cel_svg_pixels(weight, 0, 0, weight && *weight == 'b' ? 700 : 400), 1, 1000),
        family ? family : "Times New Roman");
    if (cel_svg_require(node->job, !font.failed) &&
        cel_measure_line(font.data, text, &face, &width, &error) != CEL_OK)
        cel_svg_fail(node->job, error.status, "%s", error.message);
    cel_buffer_finish(&font);
    return (metrics_t){face.ascent, face.descent, fmax(face.heights[CEL_SMALL_LETTERS].flat, 0),
                       width};
}

/* How far down the named baseline puts the alphabetic one. */
static double
baseline_offset(const cel_svg_node_t *node)
{
    const char *name = node->style.values[CEL_SVG_ALIGNMENT_BASELINE];

    if (!name || cel_svg_is_among(name, "auto baseline normal"))
        name = node->style.values[CEL_SVG_DOMINANT_BASELINE];
    if (!name || cel_svg_is_among(name, "auto alphabetic normal") ||
        cel_svg_is_among(node->style.values[CEL_SVG_WRITING_MODE],
                         "vertical-rl vertical-lr tb tb-rl"))
        return 0;
    metrics_t font = measure(node, "");
    double size = node->style.font_size, ascent = font.ascent * size, descent = font.descent * size;
    return cel_svg_equal(name, "middle")         ? font.x_height * size / 2
           : cel_svg_equal(name, "central")      ? (ascent - descent) / 2
           : cel_svg_equal(name, "hanging")      ? 0.8 * ascent
           : cel_svg_equal(name, "mathematical") ? ascent / 2
           : cel_svg_is_among(name, "text-before-edge before-edge text-top")              ? ascent
           : cel_svg_is_among(name, "text-after-edge after-edge ideographic text-bottom") ? -descent
                                                                                          : 0;
}

static double
baseline_shift(const cel_svg_node_t *node)
{
    const char *shift = node->style.values[CEL_SVG_BASELINE_SHIFT];
    double size = node->style.font_size;

    if (!cel_svg_is_among(shift, "sub super"))
        return -cel_svg_pixels(shift, size, size, 0);
    metrics_t font = measure(node, "");
    return (cel_svg_equal(shift, "sub") ? size : -size) * (font.ascent + font.descent) / 2;
}

/* The element's characters with their white space collapsed, or NULL if it has spans. */
static const char *
sole_run(const cel_svg_node_t *node)
{
    cel_buffer_t run = {0};

    if (node->element->last || !node->element->first)
        return node->element->last ? NULL : "";
    for (const char *at = node->element->first->text; cel_scan_space(&at), *at;) {
        size_t length = strcspn(at, " \t\r\n");
        cel_buffer_text(&run, run.size ? " " : "");
        cel_buffer_add(&run, at, length);
        at += length;
    }
    return cel_svg_keep(node->job, &run);
}

bool
cel_svg_text_box(const cel_svg_node_t *node, cel_box_t *box)
{
    const char *run = sole_run(node), *anchor = node->style.values[CEL_SVG_TEXT_ANCHOR];

    if (!run)
        return false;
    metrics_t font = measure(node, run);
    double size = node->style.font_size, width = font.advance * size;
    double x = cel_svg_length(node, CEL_SVG_LEFT, 'x', 0) +
               cel_svg_pixels(cel_svg_attribute(node->element, "dx"), size, node->viewport.x, 0) -
               width * (cel_svg_equal(anchor, "end") + cel_svg_equal(anchor, "middle") / 2.0),
           y = cel_svg_length(node, CEL_SVG_TOP, 'y', 0) + baseline_offset(node) +
               cel_svg_pixels(cel_svg_attribute(node->element, "dy"), size, node->viewport.y, 0);
    *box = (cel_box_t){x, y - font.ascent * size, x + width, y + font.descent * size};
    return true;
}

/* What textLength adds between letters. */
static double
stretch(const cel_svg_node_t *node)
{
    double size = node->style.font_size,
           wanted = cel_svg_pixels(cel_svg_attribute(node->element, "textLength"), size,
                                   node->viewport.x, 0);
    const char *run = wanted > 0 ? sole_run(node) : "";

    if (!run)
        cel_svg_refuse(node, "textLength on text with spans");
    if (!run || cel_count_codes(run) < 2)
        return 0;
    double spacing =
        (wanted - measure(node, run).advance * size) / (double)(cel_count_codes(run) - 1);
    if (cel_svg_equal(cel_svg_attribute(node->element, "lengthAdjust"), "spacingAndGlyphs") &&
        fabs(spacing) > size / 16)
        cel_svg_refuse(node, "lengthAdjust=\"spacingAndGlyphs\"");
    return spacing;
}

/* The next character's x, y, dx and dy, each from the innermost span that has one left; or NaN. */
static bool
take_place(span_t *span, double place[LISTS])
{
    bool has_any = false;

    for (int i = 0; i < LISTS; i++) {
        place[i] = NAN;
        for (span_t *each = span; each; each = each->outer) {
            const cel_svg_node_t *node = each->node;
            double value;
            if (each->lists[i] &&
                cel_svg_scan_length(&each->lists[i], node->style.font_size,
                                    i % 2 ? node->viewport.y : node->viewport.x, &value) &&
                isnan(place[i]))
                place[i] = value;
        }
        has_any |= !isnan(place[i]);
    }
    return has_any;
}

static void
start_piece(const span_t *span, line_t *line, double place[LISTS], double shift)
{
    static const char *const names[] = {"x", "y", "dx", "dy"};
    const cel_svg_node_t *node = span->node;

    place[DX] = (isnan(place[DX]) ? 0 : place[DX]) + (isnan(place[X]) ? line->gap : 0);
    place[DY] = (isnan(place[DY]) ? 0 : place[DY]) + shift - (isnan(place[Y]) ? line->shift : 0);
    line->shift = shift;
    line->gap = 0;
    node->job->weight++;
    cel_buffer_text(node->out, "<tspan");
    if (span->spacing != 0)
        cel_buffer_printf(node->out, " letter-spacing='%.9g'", span->spacing);
    for (int i = 0; i < LISTS; i++)
        if (i < DX ? !isnan(place[i]) : place[i] != 0)
            cel_buffer_printf(node->out, " %s='%.9g'", names[i], place[i]);
    cel_svg_is_in_range(
        node,
        cel_box_add_point(CEL_BOX_EMPTY, (cel_point_t){fmax(fabs(place[X]), fabs(place[DX])),
                                                       fmax(fabs(place[Y]), fabs(place[DY]))}));
    cel_svg_write_attribute(node->out, "unicode-bidi", node->style.values[CEL_SVG_UNICODE_BIDI]);
    cel_svg_write_attribute(node->out, "text-decoration",
                            node->style.values[CEL_SVG_TEXT_DECORATION]);
    cel_buffer_text(node->out, ">");
}

static bool
keeps_spaces(const cel_svg_node_t *node)
{
    const char *rule = node->style.values[CEL_SVG_WHITE_SPACE];

    for (const cel_svg_element_t *each = node->element; each && !rule; each = each->parent)
        rule = cel_svg_attribute(each, "xml:space");
    return cel_svg_is_among(rule, "preserve pre pre-wrap break-spaces");
}

static void
write_character(const cel_svg_node_t *node, uint32_t code, bool starts_word)
{
    const char *rule = node->style.values[CEL_SVG_TEXT_TRANSFORM];
    char bytes[CEL_CODE_SIZE];

    if (cel_svg_equal(rule, "uppercase") || (starts_word && cel_svg_equal(rule, "capitalize")))
        code = cel_upper_case(code);
    else if (cel_svg_equal(rule, "lowercase"))
        code = cel_lower_case(code);
    cel_svg_write_text(node->out, bytes, cel_write_code(bytes, code));
}

static void
write_characters(span_t *span, line_t *line, const char *text)
{
    const cel_svg_node_t *node = span->node;
    const bool keeps = keeps_spaces(node);
    const double shift = span->shift + baseline_offset(node);
    bool is_open = false;

    while (*text && cel_svg_spend(node->job, 4)) {
        bool is_space = cel_is_space(*text);
        uint32_t code = cel_next_code(&text);
        double place[LISTS];
        if (is_space && line->follows_space && !keeps)
            continue;
        if (take_place(span, place) || !is_open || line->gap != 0) {
            cel_buffer_text(node->out, is_open ? "</tspan>" : "");
            start_piece(span, line, place, shift);
            is_open = true;
        }
        line->last_space = is_space && !keeps ? node->out->size : 0;
        write_character(node, is_space ? ' ' : code, line->follows_space);
        line->follows_space = is_space;
        line->gap = is_space ? cel_svg_length(node, CEL_SVG_WORD_SPACING, 0, 0) : 0;
    }
    cel_buffer_text(node->out, is_open ? "</tspan>" : "");
}

static void
refuse_the_undrawable(const cel_svg_node_t *node)
{
    const char *turns = cel_svg_attribute(node->element, "rotate"),
               *families = node->style.values[CEL_SVG_FONT_FAMILY];
    const char *family =
        families ? cel_css_unquote(node->job, families, cel_css_skip(families, ",")) : "";

    if (node->style.font_size * cel_matrix_stretch(node->matrix) > LARGEST_FONT)
        cel_svg_fail(node->job, CEL_ERROR_LIMIT, "text is past the limit of %d px", LARGEST_FONT);
    if (turns && turns[strspn(turns, "0., ")])
        cel_svg_refuse(node, "the rotate attribute of text");
    if (cel_map_get(&node->tree->faces, family, strlen(family)))
        cel_svg_refuse(node, "text in a font from @font-face");
}

/* NOLINTBEGIN(misc-no-recursion): cel_svg_descend() bounds it. */
static void
write_span(const cel_svg_node_t *node, span_t *outer, line_t *line)
{
    const cel_svg_element_t *element = node->element;
    const char *name = outer ? "tspan" : "text";
    double extra = stretch(node);
    span_t span = {outer,
                   node,
                   {cel_svg_attribute(element, "x"), cel_svg_attribute(element, "y"),
                    cel_svg_attribute(element, "dx"), cel_svg_attribute(element, "dy")},
                   outer ? outer->shift + baseline_shift(node) : baseline_shift(node),
                   extra != 0 ? extra : cel_svg_length(node, CEL_SVG_LETTER_SPACING, 0, 0)};
    cel_svg_node_t child;

    if (!cel_svg_is_in_range(
            node, cel_box_grow((cel_box_t){0}, fabs(span.spacing) + node->style.font_size)) ||
        !cel_svg_descend(node->job, 1))
        return;
    cel_svg_write_start(node, name);
    cel_svg_copy_attributes(node, "xml:lang", CEL_SVG_ANY);
    cel_buffer_text(node->out, ">");
    for (cel_svg_element_t *each = element->first; each; each = each->next) {
        if (each->text) {
            if (!cel_svg_is_hidden(&node->style))
                refuse_the_undrawable(node);
            write_characters(&span, line, each->text);
        } else if (cel_svg_is_among(each->name, "tspan a textPath") &&
                   cel_svg_enter(&child, node, each)) {
            if (!cel_svg_equal(each->name, "textPath"))
                write_span(&child, &span, line);
            else if (each->first && !cel_svg_is_hidden(&child.style))
                cel_svg_refuse(&child, "<textPath>");
        }
    }
    cel_buffer_printf(node->out, "</%s>", name);
    node->job->depth--;
}
/* NOLINTEND(misc-no-recursion) */

void
cel_svg_write_text_element(cel_svg_node_t *node)
{
    line_t line = {.follows_space = true};
    cel_buffer_t *out = node->out;

    node->job->text->has_text = node->job->varies = true;
    write_span(node, NULL, &line);
    if (line.last_space > 0 && !out->failed) {
        memmove(out->data + line.last_space, out->data + line.last_space + 1,
                out->size - line.last_space - 1);
        cel_buffer_truncate(out, out->size - 1);
    }
}
