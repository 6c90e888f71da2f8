/* Telling the formats apart, and following links between pages. */
#include "format/atlas/read.h"

#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/text.h"
#include "format/aseprite/document.h"
#include "format/atlas/runs.h"

#include <stdlib.h>

static bool
starts_with(const char *text, size_t size, const char *start)
{
    return size >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

static cel_status_t
refuse(const cel_atlas_reader_t *reader, const char *reason)
{
    return CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "%s: %s", reader->path, reason);
}

static cel_status_t
read_utf8(cel_atlas_reader_t *reader, const char *text, size_t size)
{
    if (starts_with(text, size, CEL_ATLAS_UNFINISHED))
        return refuse(reader, CEL_ATLAS_UNFINISHED);
    if (starts_with(text, size, "bplist"))
        return refuse(reader, "is a binary property list; expected one saved as XML");
    if (starts_with(text, size, "\xef\xbb\xbf")) {
        text += 3;
        size -= 3;
    }
    size_t start = 0;
    while (start < size && cel_is_space(text[start]))
        start++;
    if (start == size)
        return refuse(reader, "is empty; expected an atlas description");
    if (memchr(text, '\0', size))
        return refuse(
            reader,
            "is not UTF-8 text; expected an atlas description (.json, .plist, .xml or .atlas)");

    bool is_xml = text[start] == '<';
    /* Broken JSON could pass for libGDX's format, whose message would then mislead. */
    if (!is_xml && (text[start] == '{' || starts_with(text + start, size - start, "/*") ||
                    starts_with(text + start, size - start, "//") ||
                    strcmp(cel_filename_extension(reader->path), ".json") == 0))
        return cel_read_json_atlas(reader, text, size);
    reader->has_only_names = true;
    return is_xml ? cel_read_xml_atlas(reader, text, size)
                  : cel_read_libgdx_atlas(reader, text, size);
}

static uint32_t
unit_at(const char *text, size_t at)
{
    size_t high = *text == '\xff';

    return (uint32_t)(uint8_t)text[at + high] << 8 | (uint8_t)text[at + 1 - high];
}

/* Adobe Flash and Animate export UTF-16. It starts with a byte order mark. */
static cel_status_t
read_utf16(cel_atlas_reader_t *reader, const char *text, size_t size)
{
    char *converted = calloc(2, size + 1);
    bool is_valid = size % 2 == 0;
    size_t length = 0;

    if (!converted)
        return cel_out_of_memory(reader->error);
    for (size_t at = 2; is_valid && at < size; at += 2) {
        uint32_t code = unit_at(text, at);
        if (code >> 10 == 0x36 && at + 2 < size && unit_at(text, at + 2) >> 10 == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(text, at) & 0x3ff));
        }
        is_valid = code < 0xd800 || code > 0xdfff;
        length += code ? cel_write_code(converted + length, code) : 1;
    }
    cel_status_t status = is_valid
                              ? read_utf8(reader, converted, length)
                              : refuse(reader, "cannot be read as the UTF-16 that it starts as");
    free(converted);
    return status;
}

static cel_status_t
read_text(cel_atlas_reader_t *reader, const char *text, size_t size)
{
    CEL_TRY(cel_file_check_size(reader->path, size, reader->context.max_file_bytes, reader->error));
    const cel_input_t input = {.path = reader->path, .data = text, .size = size};
    /* It numbers its own pages, so no description can link to one. */
    if (cel_ase_recognises(&input) && reader->atlas->pages.count == 0)
        return cel_read_aseprite_atlas(reader, &input);
    if (starts_with(text, size, "\xff\xfe") || starts_with(text, size, "\xfe\xff"))
        return read_utf16(reader, text, size);
    return read_utf8(reader, text, size);
}

/* Pages link to each other, so `seen` holds the real paths of those already read. */
static cel_status_t
read_file(cel_atlas_reader_t *reader, const char *path, cel_map_t *seen)
{
    char real[CEL_PATH_MAX];
    cel_bytes_t text;

    CEL_TRY(cel_file_identify(&reader->context, path, real, reader->error));
    if (cel_map_get(seen, real, strlen(real)))
        return CEL_OK;
    if (!cel_map_put(seen, real, strlen(real), reader))
        return cel_out_of_memory(reader->error);
    CEL_TRY(cel_file_read(&reader->context, path, reader->context.max_file_bytes, &text,
                          reader->error));
    reader->path = path;
    cel_status_t status = read_text(reader, text.data, text.size);
    free(text.data);
    return status;
}

static cel_status_t
read_linked_files(cel_atlas_reader_t *reader, cel_map_t *seen)
{
    CEL_TRY(read_file(reader, reader->atlas->path, seen));
    for (size_t i = 0; i < reader->links.count; i++) {
        cel_status_t status = read_file(reader, reader->links.items[i], seen);
        if (status == CEL_ERROR_NOT_FOUND)
            cel_warn(&reader->context, "missing-asset", reader->atlas->path,
                     "its linked page %s is missing", reader->links.items[i]);
        else if (status != CEL_OK)
            return status;
    }
    return CEL_OK;
}

static cel_status_t
finish(cel_atlas_reader_t *reader, cel_status_t status, cel_atlas_t **atlas, cel_error_t *error)
{
    if (status == CEL_OK)
        status = cel_reader_add_repeats(reader);
    if (status == CEL_OK)
        status = cel_reader_resolve_steps(reader);
    if (status == CEL_OK && reader->has_only_names)
        status = cel_atlas_add_runs(reader->atlas, reader->error);
    for (size_t i = 0; i < reader->steps.count; i++)
        free((char *)reader->steps.items[i].frame.name);
    free(reader->steps.items);
    free(reader->listed.items);
    free(reader->repeats.items);
    for (size_t i = 0; i < reader->links.count; i++)
        free(reader->links.items[i]);
    free(reader->links.items);
    if (status == CEL_OK) {
        *atlas = reader->atlas;
        return CEL_OK;
    }
    cel_atlas_destroy(reader->atlas);
    if (error)
        *error = *reader->error;
    return status;
}

cel_status_t
cel_atlas_load(const cel_context_t *context, const char *path, cel_atlas_t **atlas,
               cel_error_t *error)
{
    cel_error_t failure;
    cel_atlas_reader_t reader = {
        .context = cel_context_resolve(context), .sees_files = true, .error = &failure};
    cel_map_t seen = {0};

    CEL_TRY(cel_atlas_create(path, &reader.atlas, error));
    cel_status_t status = read_linked_files(&reader, &seen);
    cel_map_finish(&seen, NULL);
    return finish(&reader, status, atlas, error);
}

cel_status_t
cel_atlas_parse(const cel_context_t *context, const char *text, size_t size, const char *path,
                cel_atlas_t **atlas, cel_error_t *error)
{
    cel_error_t failure;
    cel_atlas_reader_t reader = {
        .context = cel_context_resolve(context), .path = path, .error = &failure};

    CEL_TRY(cel_atlas_create(path, &reader.atlas, error));
    return finish(&reader, read_text(&reader, text, size), atlas, error);
}
