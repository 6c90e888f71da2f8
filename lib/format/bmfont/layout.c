/* Lines of text in a bitmap font. */
#include "format/bmfont/bmfont.h"

#include "base/text.h"

#include <math.h>

enum {
    FIRST_IDEOGRAPH = 0x2e80
};

typedef struct line {
    const char *start, *end, *next; /* `next` is NULL after the last line */
    double width;
} line_t;

typedef struct pen {
    double x;
    uint32_t previous;
} pen_t;

/* Moves the pen past a character. Gives its glyph, if it has one, and where that starts. */
static const cel_bmglyph_t *
step(const cel_bmtext_t *text, pen_t *pen, uint32_t code, double *start)
{
    const cel_bmglyph_t *glyph = cel_bmfont_glyph(text->font, code);

    if (!glyph && code > ' ')
        glyph = cel_bmfont_glyph(text->font, CEL_BMFONT_FALLBACK);
    if (text->kerns)
        pen->x += cel_bmfont_kerning(text->font, pen->previous, code) * text->scale;
    *start = pen->x;
    pen->x += (glyph ? glyph->advance * text->scale + text->letter_spacing : 0) +
              (code == ' ' ? text->word_spacing : 0);
    pen->previous = code;
    return glyph;
}

static line_t
break_line(const cel_bmtext_t *text, const char *start)
{
    line_t line = {start, start, NULL, 0}, at_break = line;
    pen_t pen = {0};
    double right;

    for (const char *cursor = start; *cursor; line.end = cursor) {
        uint32_t code = cel_next_code(&cursor);
        bool is_space = code == '\n' || code == ' ';
        if (is_space ||
            (line.end > start && (code >= FIRST_IDEOGRAPH || pen.previous >= FIRST_IDEOGRAPH)))
            at_break = (line_t){start, line.end, is_space ? cursor : line.end, line.width};
        if (code == '\n')
            return at_break;
        const cel_bmglyph_t *glyph = step(text, &pen, code, &right);
        right += glyph ? (glyph->offset.x + glyph->source.width) * text->scale : 0;
        if (text->wrap_width > 0 && right > text->wrap_width && code != ' ' && line.end > start)
            return at_break.next ? at_break : (line_t){start, line.end, line.end, line.width};
        line.width = glyph ? right : line.width;
    }
    return line;
}

cel_point_t
cel_bmtext_measure(const cel_bmtext_t *text)
{
    cel_point_t size = {0, 0};

    for (line_t line = {.next = text->text}; line.next;) {
        line = break_line(text, line.next);
        size = (cel_point_t){fmax(size.x, line.width), size.y + text->line_height};
    }
    return size;
}

double
cel_bmtext_shrink(cel_bmtext_t *text, double full_size, cel_point_t room)
{
    const cel_bmtext_t full = *text;
    double size = full_size, less = ceil(full_size / CEL_BMTEXT_SHRINK_STEPS);

    for (cel_point_t needed = cel_bmtext_measure(text);
         size > less && (needed.x > room.x || needed.y > room.y);
         needed = cel_bmtext_measure(text)) {
        size -= less;
        text->scale = full.scale * size / full_size;
        text->line_height = full.line_height * size / full_size;
    }
    return size;
}

cel_status_t
cel_bmtext_place(const cel_bmtext_t *text, cel_point_t corner, double width, double align,
                 cel_bmglyph_visitor_t visit, void *data)
{
    for (line_t line = {.next = text->text}; line.next; corner.y += text->line_height) {
        line = break_line(text, line.next);
        pen_t pen = {.x = corner.x + (width - line.width) * align};
        for (const char *cursor = line.start; cursor < line.end;) {
            double x;
            const cel_bmglyph_t *glyph = step(text, &pen, cel_next_code(&cursor), &x);
            if (glyph && glyph->source.width > 0 && glyph->source.height > 0)
                CEL_TRY(visit(data, glyph,
                              (cel_point_t){x + glyph->offset.x * text->scale,
                                            corner.y + glyph->offset.y * text->scale}));
        }
    }
    return CEL_OK;
}
