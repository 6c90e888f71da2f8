#include "format/cocos/files/font-face.h"

#include "base/text.h"

enum {
    FAMILY_NAME = 1,
    MACINTOSH = 1,
    US_ENGLISH = 0x409
};

/* Zero past the end. */
static size_t
read_16(const cel_bytes_t *file, size_t at)
{
    const unsigned char *data = (const unsigned char *)file->data;

    return at < file->size && file->size - at >= 2 ? (size_t)data[at] << 8 | data[at + 1] : 0;
}

static size_t
read_32(const cel_bytes_t *file, size_t at)
{
    return read_16(file, at) << 16 | read_16(file, at + 2);
}

static bool
has_tag(const cel_bytes_t *file, size_t at, const char *tag)
{
    return at < file->size && file->size - at >= 4 && memcmp(file->data + at, tag, 4) == 0;
}

/* Where a table starts; the end of the file if there is none. */
static size_t
find_table(const cel_bytes_t *file, const char *tag)
{
    size_t font = has_tag(file, 0, "ttcf") ? read_32(file, 12) : 0;

    for (size_t i = 0; i < read_16(file, font + 4); i++)
        if (has_tag(file, font + 12 + 16 * i, tag))
            return read_32(file, font + 20 + 16 * i);
    return file->size;
}

/* Macintosh names have a byte to a character; the others are UTF-16. */
static bool
read_name(const cel_bytes_t *file, size_t record, size_t strings, char *name, size_t size)
{
    size_t step = read_16(file, record) == MACINTOSH ? 1 : 2, length = read_16(file, record + 8);
    size_t start = strings + read_16(file, record + 10);
    unsigned char *out = (unsigned char *)name;

    if (length == 0 || 3 * length / step >= size)
        return false;
    for (size_t i = 0; i + step <= length; i += step) {
        size_t code = read_16(file, start + i) >> (step == 1 ? 8 : 0);
        if (code >= 0x800)
            *out++ = (unsigned char)(0xe0 | code >> 12);
        if (code >= 0x80)
            *out++ = (unsigned char)(code >= 0x800 ? 0x80 | (code >> 6 & 0x3f) : 0xc0 | code >> 6);
        *out++ = (unsigned char)(code >= 0x80 ? 0x80 | (code & 0x3f) : code);
    }
    *out = '\0';
    return *name && cel_is_utf8(name);
}

bool
cel_cocos_font_face_read(const cel_bytes_t *file, cocos_font_face_t *face)
{
    size_t names = find_table(file, "name"), metrics = find_table(file, "OS/2");
    size_t weight = read_16(file, metrics + 4);
    int best = 0;

    face->weight = weight >= 100 && weight <= 1000 ? (int)weight : 400;
    face->italic = read_16(file, metrics + 62) & 1;
    for (size_t i = 0; i < read_16(file, names + 2); i++) {
        size_t record = names + 6 + 12 * i;
        int rank = read_16(file, record) == MACINTOSH        ? 1
                   : read_16(file, record + 4) == US_ENGLISH ? 3
                                                             : 2;
        char name[sizeof face->family] = "";
        if (read_16(file, record + 6) == FAMILY_NAME && rank > best &&
            read_name(file, record, names + read_16(file, names + 4), name, sizeof name)) {
            memcpy(face->family, name, sizeof name);
            best = rank;
        }
    }
    return best > 0;
}
