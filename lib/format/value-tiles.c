#include "format/value-tiles.h"

#include "base/base64.h"
#include "base/file.h"
#include "base/text.h"
#include "format/json-write.h"
#include "format/value-json.h"

#include <stdlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define PACKED "zstd:"

enum {
    LONGEST_UNPACKED = 600,
    PACKING_LEVEL = 7
};

static cel_status_t
inflate_cells(cel_buffer_t packed, uint64_t limit, cel_buffer_t *text, cel_error_t *error)
{
    unsigned long long size = ZSTD_getFrameContentSize(packed.data, packed.size);

    if (size >= ZSTD_CONTENTSIZE_ERROR)
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "the packed cells are damaged");
    CEL_TRY(cel_file_check_size("unpacked", size, limit, error));
    char *room = cel_buffer_reserve(text, size + 1);
    size_t made = room ? ZSTD_decompress(room, size, packed.data, packed.size) : 0;
    if (!room || ZSTD_getErrorCode(made) == ZSTD_error_memory_allocation)
        return cel_out_of_memory(error);
    if (made != size)
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "the packed cells are damaged");
    room[size] = '\0';
    text->size += size;
    return CEL_OK;
}

static cel_status_t
unpack(const char *digits, uint64_t limit, cel_buffer_t *text, cel_error_t *error)
{
    cel_buffer_t packed = {0};

    if (!cel_base64_decode(&packed, digits))
        packed.size = 0;
    cel_status_t status =
        packed.failed ? cel_out_of_memory(error) : inflate_cells(packed, limit, text, error);
    cel_buffer_finish(&packed);
    return status;
}

static cel_status_t
add_row(cel_buffer_t *text, const json_t *row, const cel_place_t *place, cel_error_t *error)
{
    if (json_is_string(row))
        cel_buffer_text(text, json_string_value(row));
    else if (!json_is_array(row))
        return cel_json_expected(row, place, "a row, as a string or a list of tiles", error);
    for (size_t i = 0; i < json_array_size(row); i++) {
        const json_t *cell = json_array_get(row, i);
        if (json_is_number(cell))
            cel_buffer_number(text, json_number_value(cell));
        else if (json_is_string(cell))
            cel_buffer_text(text, json_string_value(cell));
        else
            return cel_json_expected(cell, CEL_PLACE_ITEM(place, i), "a tile", error);
        cel_buffer_text(text, " ");
    }
    cel_buffer_text(text, "\n");
    return CEL_OK;
}

cel_status_t
cel_cells_from_json(const json_t *json, const cel_place_t *place, uint64_t limit, char **cells,
                    cel_error_t *error)
{
    const char *string = json_string_value(json);
    cel_buffer_t text = {0};
    cel_status_t status = CEL_OK;

    if (string && cel_scan_word(&string, PACKED))
        status = cel_error_at(error, unpack(string, limit, &text, error), place);
    else if (string)
        cel_buffer_text(&text, string);
    for (size_t i = 0; i < json_array_size(json) && status == CEL_OK; i++)
        status = add_row(&text, json_array_get(json, i), CEL_PLACE_ITEM(place, i), error);
    *cells = cel_buffer_take_text(&text);
    return status == CEL_OK && !*cells ? cel_out_of_memory(error) : status;
}

static void
add_packed(cel_buffer_t *text, const char *cells)
{
    size_t length = strlen(cells), room = ZSTD_compressBound(length);
    void *packed = malloc(room);
    size_t size = packed ? ZSTD_compress(packed, room, cells, length, PACKING_LEVEL) : 0;

    text->failed |= !packed || ZSTD_isError(size);
    cel_buffer_text(text, "\"" PACKED);
    if (!text->failed)
        cel_base64_encode(text, packed, size);
    cel_buffer_text(text, "\"");
    free(packed);
}

void
cel_json_add_cells(cel_buffer_t *text, const char *cells, bool may_pack)
{
    text->failed |= strcmp(cells, CEL_CELLS_LOST) == 0;
    if (may_pack && strlen(cells) > LONGEST_UNPACKED) {
        add_packed(text, cells);
        return;
    }
    cel_buffer_text(text, "[");
    for (const char *row = cells, *end; *row; row = end + (*end != '\0')) {
        end = row + strcspn(row, "\n");
        cel_buffer_printf(text, "%s\"%.*s\"", row > cells ? ", " : "", (int)(end - row), row);
    }
    cel_buffer_text(text, "]");
}

static void
add_tileset(cel_buffer_t *text, json_t *set, const char *folder)
{
    const char *key;
    json_t *value;

    cel_buffer_text(text, "{");
    json_object_foreach (set, key, value) {
        if (cel_json_is_note(key))
            continue;
        cel_json_add_key(text, key);
        if (strcmp(key, "image") == 0 && json_string_length(value) > 0)
            cel_json_add_file(text, json_string_value(value), folder);
        else
            cel_json_add(text, value);
    }
    cel_buffer_text(text, "}");
}

char *
cel_tilesets_from_json(const json_t *json, const char *folder)
{
    cel_buffer_t text = {0};

    cel_buffer_text(&text, "[");
    for (size_t i = 0; i < json_array_size(json); i++) {
        cel_buffer_text(&text, i ? ", " : "");
        add_tileset(&text, json_array_get(json, i), folder);
    }
    cel_buffer_text(&text, "]");
    return cel_buffer_take_text(&text);
}

char *
cel_tilesets_moved(const char *tilesets, const char *folder)
{
    json_t *json = NULL;
    char *moved = cel_json_parse(tilesets, strlen(tilesets), "", &json, NULL) == CEL_OK
                      ? cel_tilesets_from_json(json, folder)
                      : NULL;

    json_decref(json);
    return moved;
}
