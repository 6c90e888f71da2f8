#include "format/bmfont/read.h"

#include "base/file.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_PAGES = 4096
};

cel_status_t
cel_bmfont_add_page(const cel_bmfont_reader_t *reader, size_t id, const char *file)
{
    cel_bmfont_t *font = reader->font;

    if (id >= MAX_PAGES)
        return CEL_FAIL(reader->error, CEL_ERROR_LIMIT, "past the limit of %d pages", MAX_PAGES);
    if (!file || !*file || !cel_is_utf8(file))
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "expected the page's file name, in UTF-8");
    while (font->pages.count <= id)
        if (!CEL_PUSH(font->pages, NULL))
            return cel_out_of_memory(reader->error);
    free(font->pages.items[id]);
    font->pages.items[id] = strdup(file);
    return font->pages.items[id] ? CEL_OK : cel_out_of_memory(reader->error);
}

cel_status_t
cel_bmfont_refuse_packing(const cel_bmfont_reader_t *reader)
{
    return CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                    "its glyphs are packed into separate colour channels, which celtree does not "
                    "read; export it without packing");
}

static cel_status_t
read_any(const cel_bmfont_reader_t *reader, const char *data, size_t size)
{
    size_t mark = size >= 3 && memcmp(data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0, first = mark;

    if (size >= 4 && memcmp(data, "BMF", 3) == 0)
        return cel_bmfont_read_binary(reader, (const uint8_t *)data, size);
    if (size >= 2 && (!data[0] || !data[1] || (uint8_t)data[0] >= 0xfe))
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                        "%s: expected a BMFont description, saved as UTF-8", reader->path);
    while (first < size && cel_is_space(data[first]))
        first++;
    return first < size && data[first] == '<'
               ? cel_bmfont_read_xml(reader, data + first, size - first)
               : cel_bmfont_read_text(reader, data + mark, size - mark);
}

static cel_status_t
complete(cel_bmfont_t *font, cel_error_t *error)
{
    if (!(font->line_height > 0) || font->glyphs.count == 0)
        return CEL_FAIL(error, CEL_ERROR_FORMAT,
                        "expected a BMFont description in its text, XML or binary form, with a "
                        "lineHeight and at least one char");
    for (size_t i = 0; i < font->glyphs.count; i++) {
        const cel_bmglyph_t *glyph = &font->glyphs.items[i];
        if (glyph->source.width > 0 && glyph->source.height > 0 &&
            (glyph->page >= font->pages.count || !font->pages.items[glyph->page]))
            return CEL_FAIL(error, CEL_ERROR_FORMAT,
                            "char %" PRIu32 " is on page %" PRIu32 ", which is not listed",
                            glyph->code, glyph->page);
    }
    /* A negative size says that it was matched to the letters, not to their cells. */
    font->size = fabs(font->size) >= 1 ? fabs(font->size) : font->line_height;
    cel_bmfont_sort(font);
    return CEL_OK;
}

cel_status_t
cel_bmfont_parse(const char *data, size_t size, const char *path, const cel_bmfont_t **font,
                 cel_error_t *error)
{
    const cel_bmfont_reader_t reader = {cel_bmfont_create(), path, error};
    cel_status_t status = reader.font ? read_any(&reader, data, size) : cel_out_of_memory(error);

    if (status == CEL_OK)
        status = cel_error_in(error, complete(reader.font, error), path);
    if (status == CEL_OK)
        *font = reader.font;
    else
        cel_shared_release(reader.font);
    return status;
}

cel_status_t
cel_bmfont_load(const cel_context_t *context, const char *path, const cel_bmfont_t **font,
                cel_error_t *error)
{
    cel_bytes_t file;

    CEL_TRY(cel_file_read(context, path,
                          context->max_file_bytes < INT_MAX ? context->max_file_bytes : INT_MAX,
                          &file, error));
    cel_status_t status = cel_bmfont_parse(file.data, file.size, path, font, error);
    free(file.data);
    return status;
}
