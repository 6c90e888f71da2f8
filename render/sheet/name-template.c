#include "sheet/name-template.h"

#include "base/filename.h"
#include "base/text.h"
#include "sheet/names.h"

#include <inttypes.h>

#define SEPARATORS "_-./ "

typedef enum field {
    PATH,
    STEM,
    DIR,
    EXT,
    EXTENSION,
    TAG,
    LAYER,
    SLICE,
    FRAME,
    TAG_FRAME,
    LETTER, /* one that stands for itself */
    MISTAKE
} field_t;

static const char *const field_names[] = {"path", "stem",  "dir",   "ext",   "extension",
                                          "tag",  "layer", "slice", "frame", "tagframe"};

typedef struct piece {
    field_t field;
    int width, first; /* of a number: its least digits, and that of the first frame */
} piece_t;

/* A number's format is ":WIDTH", or as in Aseprite what the first frame looks like, as "001". */
static bool
scan_format(const char **cursor, piece_t *piece)
{
    bool has_colon = **cursor == ':';
    int digits = 0, number = 0;

    for (*cursor += has_colon; cel_is_digit(**cursor) && digits < 6; digits++)
        number = 10 * number + *(*cursor)++ - '0';
    piece->width = has_colon ? number : digits;
    piece->first = has_colon ? 0 : number;
    return piece->width <= 20 && (digits > 0 || !has_colon);
}

/* Moves past one piece. A letter is then the byte before the cursor. */
static piece_t
scan_piece(const char **cursor)
{
    const char *at = *cursor;
    piece_t piece = {PATH};

    if ((*at != '{' && *at != '}') || at[1] == *at) {
        *cursor += *at == '{' || *at == '}' ? 2 : 1;
        return (piece_t){LETTER};
    }
    size_t length = strspn(++at, "abcdefghijklmnopqrstuvwxyz");
    while (piece.field < LETTER && !(strlen(field_names[piece.field]) == length &&
                                     strncmp(field_names[piece.field], at, length) == 0))
        piece.field++;
    at += length;
    if (**cursor == '}' || piece.field == LETTER ||
        (piece.field >= FRAME && !scan_format(&at, &piece)) || *at != '}')
        return (piece_t){MISTAKE};
    *cursor = at + 1;
    return piece;
}

cel_status_t
cel_name_template_check(const char *text, cel_error_t *error)
{
    CEL_TRY(cel_check_name(text, error));
    for (const char *at = text; *at;)
        if (scan_piece(&at).field == MISTAKE)
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                            "the name template \"%s\": at \"%s\", expected {path}, {stem}, {dir}, "
                            "{ext}, {tag}, {layer}, {slice}, {frame} or {tagframe}",
                            text, at);
    return CEL_OK;
}

/* Whatever tells the sprites of one source apart follows its path, unless the template `has` it. */
static void
add_path(cel_buffer_t *name, const char *start, const cel_provenance_t *origin, const bool *has)
{
    cel_buffer_add(name, start,
                   (size_t)(origin->source + cel_source_length(origin->source) - start));
    if (origin->needs_tag && !has[TAG])
        cel_buffer_printf(name, "/%s", origin->tag);
    if (origin->layer && !has[LAYER])
        cel_buffer_printf(name, "/%s", origin->layer);
    if (origin->slice && !has[SLICE])
        cel_buffer_printf(name, "/%s", origin->slice);
    if (origin->needs_frame && !has[FRAME] && !has[TAG_FRAME])
        cel_buffer_printf(name, "_%04" PRIu64, origin->frame);
}

static void
add_field(cel_buffer_t *name, piece_t piece, const cel_provenance_t *origin, const bool *has)
{
    const char *source = origin->source, *base = cel_filename_base(source),
               *extension = source + cel_source_length(source);
    const char *const words[MISTAKE + 1] = {[EXT] = extension + (*extension != '\0'),
                                            [EXTENSION] = extension + (*extension != '\0'),
                                            [TAG] = origin->tag,
                                            [LAYER] = origin->layer,
                                            [SLICE] = origin->slice};
    uint64_t number = piece.field == TAG_FRAME && origin->tag ? origin->tag_frame : origin->frame;

    if (piece.field == PATH || piece.field == STEM)
        add_path(name, piece.field == PATH ? source : base, origin, has);
    else if (piece.field == DIR)
        cel_buffer_add(name, source, (size_t)(base - source) - (base > source));
    else if (piece.field >= FRAME &&
             (origin->has_frame || (piece.field == TAG_FRAME && origin->tag)))
        cel_buffer_printf(name, "%0*" PRIu64, piece.width, number + (uint64_t)piece.first);
    else if (words[piece.field])
        cel_buffer_text(name, words[piece.field]);
}

char *
cel_name_template_fill(const char *text, const cel_provenance_t *origin)
{
    bool has[MISTAKE + 1] = {0};
    cel_buffer_t name = {0};
    size_t kept = 0; /* the name's size without the template's separators at its end */

    for (const char *at = text; *at;)
        has[scan_piece(&at).field] = true;
    cel_buffer_text(&name, "");
    while (*text && !name.failed) {
        const piece_t piece = scan_piece(&text);
        size_t before = name.size;
        if (piece.field == LETTER)
            cel_buffer_add(&name, text - 1, 1);
        else
            add_field(&name, piece, origin, has);
        /* An empty field takes with it the separators before it or, at the start, after it. */
        if (name.size == before) {
            cel_buffer_truncate(&name, kept);
            text += kept == 0 ? strspn(text, SEPARATORS) : 0;
        } else if (piece.field != LETTER || !strchr(SEPARATORS, text[-1])) {
            kept = name.size;
        }
    }
    return cel_buffer_take_text(&name);
}
