#include "format/xml.h"

#include "base/file.h"
#include "base/text.h"

#include <expat.h>

typedef struct run {
    XML_Parser parser;
    const cel_xml_handlers_t *handlers;
    void *data;
    size_t lines_skipped;
    cel_status_t status;
} run_t;

static size_t
line_of(const run_t *run)
{
    return XML_GetCurrentLineNumber(run->parser) + run->lines_skipped;
}

static void
note_outcome(run_t *run, cel_status_t status)
{
    run->status = status;
    if (status != CEL_OK)
        XML_StopParser(run->parser, XML_FALSE);
}

static void
on_start(void *data, const char *name, const char **attributes)
{
    run_t *run = data;

    if (run->status == CEL_OK)
        note_outcome(run, run->handlers->open(run->data, name, attributes, line_of(run)));
}

static void
on_end(void *data, const char *name)
{
    run_t *run = data;

    if (run->status == CEL_OK && run->handlers->close)
        note_outcome(run, run->handlers->close(run->data, name));
}

static void
on_text(void *data, const char *text, int size)
{
    run_t *run = data;

    if (run->status == CEL_OK && run->handlers->text)
        note_outcome(run, run->handlers->text(run->data, text, (size_t)size));
}

static void
on_instruction(void *data, const char *target, const char *content)
{
    const run_t *run = data;

    if (run->status == CEL_OK && run->handlers->instruction)
        run->handlers->instruction(run->data, target, content);
}

/* XML allows nothing before its declaration, but some packers put blank lines or a comment there.
 */
static size_t
preamble_size(const char *text, size_t size)
{
    size_t at = 0;

    for (;;) {
        while (at < size && cel_is_space(text[at]))
            at++;
        if (size - at >= 5 && memcmp(text + at, "<?xml", 5) == 0)
            return at;
        const char *end = size - at >= 4 && memcmp(text + at, "<!--", 4) == 0
                              ? cel_find_word(text + at, size - at, "-->")
                              : NULL;
        if (!end)
            return 0;
        at = (size_t)(end - text) + 3;
    }
}

/* The text has bytes, not 16-bit units, whatever a declaration from before its conversion says. */
static const char *
true_encoding(const char *text, size_t size)
{
    const char *end = cel_find_word(text, size, "?>");
    size_t length = end ? (size_t)(end - text) : 0;

    return cel_find_word(text, length, "UTF-16") || cel_find_word(text, length, "utf-16") ? "UTF-8"
                                                                                          : NULL;
}

static cel_status_t
explain(const run_t *run, const char *path, cel_error_t *error)
{
    enum XML_Error code = XML_GetErrorCode(run->parser);
    cel_status_t status = run->status;

    if (code == XML_ERROR_NO_MEMORY)
        return cel_out_of_memory(error);
    if (status == CEL_OK)
        status = CEL_FAIL(
            error, CEL_ERROR_FORMAT, "expected XML%s: %s",
            code == XML_ERROR_INVALID_TOKEN ? " in UTF-8 or the encoding that it declares" : "",
            XML_ErrorString(code));
    if (path && run->status == CEL_OK)
        cel_error_prefix(error, "%s:%zu:%lu", path, line_of(run),
                         XML_GetCurrentColumnNumber(run->parser) + 1);
    else if (path)
        cel_error_prefix(error, "%s:%zu", path, line_of(run));
    return status;
}

cel_status_t
cel_xml_parse(const char *text, size_t size, const char *path, const cel_xml_handlers_t *handlers,
              void *data, cel_error_t *error)
{
    size_t skipped = preamble_size(text, size);

    CEL_TRY(cel_file_check_size(path ? path : "XML", size, INT_MAX, error));
    run_t run = {XML_ParserCreate(true_encoding(text, size)), handlers, data, 0, CEL_OK};
    if (!run.parser)
        return cel_out_of_memory(error);
    for (size_t i = 0; i < skipped; i++)
        run.lines_skipped += text[i] == '\n';
    XML_SetUserData(run.parser, &run);
    XML_SetElementHandler(run.parser, on_start, on_end);
    XML_SetCharacterDataHandler(run.parser, on_text);
    XML_SetProcessingInstructionHandler(run.parser, on_instruction);
    cel_status_t status =
        XML_Parse(run.parser, text + skipped, (int)(size - skipped), XML_TRUE) == XML_STATUS_OK
            ? CEL_OK
            : explain(&run, path, error);
    XML_ParserFree(run.parser);
    return status;
}
