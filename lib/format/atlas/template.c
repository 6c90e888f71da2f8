#include "format/atlas/template.h"

#include "base/text.h"
#include "format/atlas/write.h"

#include <stdlib.h>

enum {
    DEEPEST = 16,
    LONGEST_NAME = 63,
    TAG_COST = 8 /* in bytes of the limit */
};

/* Some text, and the tag that follows it. */
typedef struct piece {
    const char *text, *tag;
    size_t size;
    char kind;  /* '#', '^', '/', '!', ' ' for a value, or 0 at the end */
    char quote; /* that is open on the template's line, or 0 */
    bool is_raw, is_identifier;
    size_t close; /* the piece that ends its section */
    char name[LONGEST_NAME + 1];
} piece_t;

typedef struct scope {
    const json_t *value;
    const struct scope *outer;
    size_t index, count; /* in a list; the count is 0 for any other section */
} scope_t;

typedef struct filler {
    const cel_template_t *source;
    CEL_ARRAY(piece_t) pieces;
    cel_buffer_t *text;
    uint64_t work;
    bool is_markup, doubles_quotes;
    cel_error_t *error;
} filler_t;

static cel_status_t
refuse(const filler_t *filler, const piece_t *piece, const char *reason)
{
    size_t line = 1;

    for (const char *at = filler->source->text; at < piece->tag; at++)
        line += *at == '\n';
    return CEL_FAIL(filler->error, CEL_ERROR_FORMAT, "%s:%zu: %.*s: %s", filler->source->path, line,
                    (int)strcspn(piece->tag, "}\r\n") +
                        2 * (piece->tag[strcspn(piece->tag, "}\r\n")] == '}'),
                    piece->tag, reason);
}

/* Reads what is between the braces, from `at` to `end`. */
static cel_status_t
read_tag(const filler_t *filler, piece_t *piece, const char *at, const char *end)
{
    at += strspn(at, " ");
    piece->kind = strchr("#^/!", *at) ? *at++ : ' ';
    if (piece->kind == '!')
        return CEL_OK;
    at += strspn(at, " ");
    size_t length = strcspn(at, " |}");
    if (length == 0 || length > LONGEST_NAME)
        return refuse(filler, piece, "expected the name of a field");
    memcpy(piece->name, at, length);
    at += length + strspn(at + length, " ");
    if (piece->kind == ' ' && *at == '|') {
        at += 1 + strspn(at + 1, " ");
        piece->is_raw = cel_scan_word(&at, "raw");
        piece->is_identifier = !piece->is_raw && cel_scan_word(&at, "id");
        at += strspn(at, " ");
    }
    return at == end ? CEL_OK : refuse(filler, piece, "expected }}, |raw or |id after the name");
}

static char
follow_quotes(char quote, const char *at, const char *end)
{
    for (; at < end; at++) {
        if (*at == '\n' || *at == quote)
            quote = '\0';
        else if (quote && *at == '\\' && at + 1 < end)
            at++;
        else if (!quote && strchr("\"'`", *at))
            quote = *at;
    }
    return quote;
}

/* A tag that writes nothing takes its line away, if it is alone there. Gives where text goes on. */
static const char *
drop_lone_line(piece_t *piece, const char *start, const char *after)
{
    const char *before = piece->tag, *rest = after + strspn(after, " \t\r");

    while (before > piece->text && (before[-1] == ' ' || before[-1] == '\t'))
        before--;
    if (piece->kind == ' ' || (before > start && before[-1] != '\n') || (*rest && *rest != '\n'))
        return after;
    piece->size = (size_t)(before - piece->text);
    return rest + (*rest != '\0');
}

/* Pairs the newest piece with the section that it closes, or adds it to those that are `open`. */
static cel_status_t
nest(filler_t *filler, size_t open[DEEPEST], size_t *depth)
{
    piece_t *pieces = filler->pieces.items, *piece = &pieces[filler->pieces.count - 1];

    if (piece->kind == '#' || piece->kind == '^') {
        if (*depth == DEEPEST)
            return refuse(filler, piece, "is past the limit of 16 nested sections");
        open[(*depth)++] = filler->pieces.count - 1;
    } else if (piece->kind == '/') {
        if (*depth == 0 || strcmp(pieces[open[*depth - 1]].name, piece->name) != 0)
            return refuse(filler, piece, "is not the section that is open here");
        pieces[open[--*depth]].close = filler->pieces.count - 1;
    }
    return CEL_OK;
}

static cel_status_t
parse(filler_t *filler, const char *start)
{
    size_t open[DEEPEST], depth = 0;
    const char *at = start;
    char quote = '\0';

    for (const char *tag; (tag = strstr(at, "{{"));) {
        /* In "{{{x}}", the first brace opens a table of the language being written. */
        tag += strspn(tag, "{") - 2;
        const char *end = strstr(tag, "}}");
        quote = follow_quotes(quote, at, tag);
        piece_t piece = {at, tag, (size_t)(tag - at), .quote = quote};
        if (!end)
            return refuse(filler, &piece, "expected }}");
        CEL_TRY(read_tag(filler, &piece, tag + 2, end));
        at = drop_lone_line(&piece, start, end + 2);
        if (!CEL_PUSH(filler->pieces, piece))
            return cel_out_of_memory(filler->error);
        CEL_TRY(nest(filler, open, &depth));
    }
    if (depth > 0)
        return refuse(filler, &filler->pieces.items[open[depth - 1]], "is never closed");
    return CEL_PUSH(filler->pieces, (piece_t){at, at, strlen(at)})
               ? CEL_OK
               : cel_out_of_memory(filler->error);
}

/* NULL if no scope has the name. */
static const json_t *
look_up(const scope_t *scope, const char *name)
{
    for (; scope; scope = scope->outer) {
        if (scope->count > 0 && (strcmp(name, "first") == 0 || strcmp(name, "last") == 0))
            return json_boolean(scope->index == (*name == 'f' ? 0 : scope->count - 1));
        if (json_object_get(scope->value, name))
            return json_object_get(scope->value, name);
    }
    return NULL;
}

static void
add_identifier(cel_buffer_t *text, const char *string)
{
    cel_buffer_text(text, cel_is_digit(*string) ? "_" : "");
    for (; *string; string++) {
        int lower = cel_to_lower(*string);
        cel_buffer_add(text, cel_is_digit(*string) || (lower >= 'a' && lower <= 'z') ? string : "_",
                       1);
    }
}

static void
add_escaped(const filler_t *filler, char quote, const char *string)
{
    static const char controls[] = "\n\r\t", letters[] = "nrt";

    for (; *string; string++) {
        const char letter[] = {*string, '\0'}, *control = strchr(controls, *string);
        if (filler->is_markup && *string == '\'')
            cel_buffer_text(filler->text, "&#39;");
        else if (filler->is_markup)
            cel_xml_add_escaped(filler->text,
                                (unsigned char)*string < ' ' && !control ? " " : letter);
        else if (filler->doubles_quotes)
            cel_buffer_printf(filler->text, "%s%s", *string == quote ? letter : "", letter);
        else if (control)
            cel_buffer_printf(filler->text, "\\%c", letters[control - controls]);
        else if (quote && (*string == quote || *string == '\\' || (quote == '`' && *string == '$')))
            cel_buffer_printf(filler->text, "\\%s", letter);
        else
            cel_buffer_text(filler->text, (unsigned char)*string < ' ' ? " " : letter);
    }
}

static cel_status_t
add_value(const filler_t *filler, const piece_t *piece, const json_t *value)
{
    const char *string = json_string_value(value);

    if (json_is_array(value) || json_is_object(value))
        return refuse(filler, piece, "has parts, so it needs a section: {{#NAME}} ... {{/NAME}}");
    if (json_is_number(value))
        cel_buffer_printf(filler->text, "%.9g", json_number_value(value));
    else if (json_is_boolean(value))
        cel_buffer_text(filler->text, json_is_true(value) ? "true" : "false");
    else if (string && piece->is_identifier)
        add_identifier(filler->text, string);
    else if (string && piece->is_raw)
        cel_buffer_text(filler->text, string);
    else if (string)
        add_escaped(filler, piece->quote, string);
    return CEL_OK;
}

static cel_status_t fill(filler_t *filler, size_t first, const scope_t *scope);

static cel_status_t
fill_section(filler_t *filler, size_t opening, const json_t *value, const scope_t *outer)
{
    size_t count = json_array_size(value);
    bool is_empty = json_is_array(value) ? count == 0 : json_is_false(value) || json_is_null(value);

    if (is_empty != (filler->pieces.items[opening].kind == '^'))
        return CEL_OK;
    if (count == 0)
        return fill(filler, opening + 1, &(scope_t){value, outer});
    for (size_t i = 0; i < count; i++)
        CEL_TRY(fill(filler, opening + 1, &(scope_t){json_array_get(value, i), outer, i, count}));
    return CEL_OK;
}

/* Goes on to the end of the section that `first` is in. */
static cel_status_t
fill(filler_t *filler, size_t first, const scope_t *scope)
{
    for (size_t i = first;; i++) {
        const piece_t *piece = &filler->pieces.items[i];
        cel_buffer_add(filler->text, piece->text, piece->size);
        filler->work += TAG_COST;
        if (filler->work + filler->text->size > filler->source->limit)
            return CEL_FAIL(filler->error, CEL_ERROR_LIMIT,
                            "%s: writes past the file size limit of %.6g MB", filler->source->path,
                            (double)filler->source->limit / (1 << 20));
        if (piece->kind == '/' || piece->kind == '\0')
            return CEL_OK;
        if (piece->kind == '!')
            continue;
        const json_t *value = look_up(scope, piece->name);
        if (!value)
            return refuse(filler, piece, "there is no such field here");
        CEL_TRY(piece->kind == ' ' ? add_value(filler, piece, value)
                                   : fill_section(filler, i, value, scope));
        i = piece->kind == ' ' ? i : piece->close;
    }
}

cel_status_t
cel_template_fill(const cel_template_t *source, const json_t *values, cel_buffer_t *text,
                  cel_error_t *error)
{
    static const char *const markup[] = {".xml", ".html", ".htm", ".svg", ".plist", ".tsx", NULL};
    filler_t filler = {.source = source,
                       .text = text,
                       .is_markup = cel_word_index(markup, source->extension) >= 0,
                       .doubles_quotes = strcmp(source->extension, ".csv") == 0,
                       .error = error};

    if (strlen(source->text) != source->size || !cel_is_utf8(source->text))
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "%s: expected a template saved as UTF-8",
                        source->path);
    cel_status_t status =
        parse(&filler, source->text + (strncmp(source->text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0));
    if (status == CEL_OK)
        status = fill(&filler, 0, &(scope_t){values});
    free(filler.pieces.items);
    return status;
}
