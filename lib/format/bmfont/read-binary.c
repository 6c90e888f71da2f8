/* The binary form, version 3: blocks that each have a type, a size and little-endian fields. */
#include "format/bmfont/read.h"

enum {
    VERSION_BYTE = 3,
    FIRST_BLOCK = 4,
    BLOCK_HEADER = 5,
    CHAR_SIZE = 20,
    KERNING_SIZE = 10,
    COMMON_SIZE = 11,
    PACKED_BITS = 0x81 /* "bit 7", which tools count from either end */
};

enum {
    INFO = 1,
    COMMON,
    PAGES,
    CHARS,
    KERNINGS
};

static int
unsigned_16(const uint8_t *at)
{
    return at[0] | at[1] << 8;
}

static int
signed_16(const uint8_t *at)
{
    return (int16_t)unsigned_16(at);
}

static uint32_t
unsigned_32(const uint8_t *at)
{
    return (uint32_t)unsigned_16(at) | (uint32_t)unsigned_16(at + 2) << 16;
}

static cel_status_t
read_pages(const cel_bmfont_reader_t *reader, const char *names, size_t size)
{
    for (size_t at = 0, id = 0; at < size; at += strlen(names + at) + 1)
        CEL_TRY(cel_bmfont_add_page(reader, id++, names + at));
    return CEL_OK;
}

static bool
add_records(cel_bmfont_t *font, int type, const uint8_t *at, size_t size)
{
    for (const uint8_t *end = at + size; at < end; at += type == CHARS ? CHAR_SIZE : KERNING_SIZE) {
        if (type == KERNINGS) {
            if (!CEL_PUSH(font->kernings, (cel_bmkerning_t){unsigned_32(at), unsigned_32(at + 4),
                                                            signed_16(at + 8), 0}))
                return false;
            continue;
        }
        cel_bmglyph_t glyph = {.code = unsigned_32(at),
                               .page = at[18],
                               .source = {unsigned_16(at + 4), unsigned_16(at + 6),
                                          unsigned_16(at + 8), unsigned_16(at + 10)},
                               .offset = {signed_16(at + 12), signed_16(at + 14)},
                               .advance = signed_16(at + 16)};
        if (!CEL_PUSH(font->glyphs, glyph))
            return false;
    }
    return true;
}

static cel_status_t
read_block(const cel_bmfont_reader_t *reader, int type, const uint8_t *block, size_t size)
{
    cel_bmfont_t *font = reader->font;

    if (type == INFO && size >= 2) {
        font->size = signed_16(block);
        return CEL_OK;
    }
    if (type == COMMON && size >= COMMON_SIZE) {
        font->line_height = unsigned_16(block);
        font->base = unsigned_16(block + 2);
        return block[10] & PACKED_BITS ? cel_bmfont_refuse_packing(reader) : CEL_OK;
    }
    if (type == PAGES && size > 0 && block[size - 1] == '\0')
        return read_pages(reader, (const char *)block, size);
    if ((type == CHARS && size % CHAR_SIZE == 0) || (type == KERNINGS && size % KERNING_SIZE == 0))
        return add_records(font, type, block, size) ? CEL_OK : cel_out_of_memory(reader->error);
    return CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "no block has the type %d and %zu bytes", type,
                    size);
}

static cel_status_t
read_whole_block(const cel_bmfont_reader_t *reader, const uint8_t *header, size_t room)
{
    if (room < BLOCK_HEADER || unsigned_32(header + 1) > room - BLOCK_HEADER)
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "the file ends too soon");
    return read_block(reader, header[0], header + BLOCK_HEADER, unsigned_32(header + 1));
}

cel_status_t
cel_bmfont_read_binary(const cel_bmfont_reader_t *reader, const uint8_t *data, size_t size)
{
    if (data[VERSION_BYTE] != 3)
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                        "%s: expected version 3 of BMFont's binary form, not %d", reader->path,
                        data[VERSION_BYTE]);
    for (size_t at = FIRST_BLOCK; at < size;
         at += BLOCK_HEADER + (size_t)unsigned_32(data + at + 1)) {
        cel_status_t status = read_whole_block(reader, data + at, size - at);
        if (status != CEL_OK) {
            cel_error_prefix(reader->error, "%s: the block at byte %zu", reader->path, at);
            return status;
        }
    }
    return CEL_OK;
}
