/* A tile layer's numbers, in each of Tiled's encodings. */
#include "format/tiled/tiled.h"

#include "base/base64.h"
#include "base/text.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <zstd.h>
#include <zstd_errors.h>

typedef enum compression {
    NONE,
    ZLIB,
    GZIP,
    ZSTD
} compression_t;

/* Whatever size a file's chunks have, Tiled frames an infinite map by chunks of this many cells. */
enum {
    CHUNK = 16
};

/* A whole layer, or one chunk, being read. */
typedef struct block {
    map_reader_t *reader;
    const map_value_t *at;
    cel_cells_t *cells;
    cel_rect_t area;
    size_t size, count; /* the tiles that it should have, and those so far */
} block_t;

static void
add_tile(block_t *block, uint32_t tile)
{
    size_t index = block->count++, width = (size_t)block->area.width;

    if (index >= block->size || !(tile & CEL_TILE_NUMBER))
        return;
    cel_cell_run_t run = {block->area.x + (int)(index % width), 1, {.tile = tile}};
    cel_editor_check(block->reader,
                     cel_cells_put(block->cells, block->area.y + (int)(index / width), run,
                                   block->reader->error),
                     block->at, "data");
}

static void
refuse_tile(const block_t *block)
{
    size_t width = block->area.width ? (size_t)block->area.width : 1;

    cel_editor_fail(block->reader, block->at, "data", "tile %d,%d: expected a tile's number",
                    block->area.x + (int)(block->count % width),
                    block->area.y + (int)(block->count / width));
}

static void
read_list(block_t *block, const json_t *list)
{
    while (block->count < json_array_size(list) && map_ok(block->reader)) {
        const json_t *item = json_array_get(list, block->count);
        double tile = json_number_value(item);
        if (json_is_number(item) && tile >= INT32_MIN && tile <= UINT32_MAX && tile == floor(tile))
            add_tile(block, (uint32_t)(int64_t)tile);
        else
            refuse_tile(block);
    }
}

static void
read_csv(block_t *block, const char *cursor)
{
    for (cel_scan_space(&cursor); *cursor && map_ok(block->reader); cel_scan_space(&cursor)) {
        const char *start = cursor;
        uint64_t tile = 0;
        for (; cel_is_digit(*cursor) && tile <= UINT32_MAX; cursor++)
            tile = tile * 10 + (uint64_t)(*cursor - '0');
        if (cursor == start || tile > UINT32_MAX ||
            (*cursor && *cursor != ',' && !cel_is_space(*cursor)))
            refuse_tile(block);
        else
            add_tile(block, (uint32_t)tile);
        cel_scan_space(&cursor);
        cursor += *cursor == ',';
    }
}

/* CEL_ERROR_FORMAT, with no message, unless it holds at most `*size` bytes. */
static cel_status_t
decompress(compression_t compression, cel_buffer_t packed, void *bytes, size_t *size)
{
    if (compression == ZSTD) {
        *size = ZSTD_decompress(bytes, *size, packed.data, packed.size);
        if (ZSTD_getErrorCode(*size) == ZSTD_error_memory_allocation)
            return CEL_ERROR_MEMORY;
        return ZSTD_isError(*size) ? CEL_ERROR_FORMAT : CEL_OK;
    }
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        return CEL_ERROR_MEMORY;
    /* Tiled tells these two by their content, so some writers mix up their names. */
    enum libdeflate_result result =
        (*packed.data == '\x1f' ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
            inflater, packed.data, packed.size, bytes, *size, size);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS ? CEL_OK : CEL_ERROR_FORMAT;
}

static void
read_bytes(block_t *block, const uint8_t *bytes, size_t size)
{
    for (; size >= 4 && map_ok(block->reader); bytes += 4, size -= 4)
        add_tile(block,
                 (uint32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16) | (uint32_t)bytes[3] << 24);
}

static void
read_compressed(block_t *block, compression_t compression, cel_buffer_t packed)
{
    size_t size = 4 * block->size;
    uint8_t *bytes = malloc(size + 1);
    cel_status_t status = bytes ? decompress(compression, packed, bytes, &size) : CEL_ERROR_MEMORY;

    if (status == CEL_OK)
        read_bytes(block, bytes, size);
    else if (cel_editor_allocated(block->reader, status != CEL_ERROR_MEMORY))
        cel_editor_fail(block->reader, block->at, "data",
                        "the compressed tiles are damaged, or more than %dx%d", block->area.width,
                        block->area.height);
    free(bytes);
}

static void
read_base64(block_t *block, compression_t compression, const char *text)
{
    cel_buffer_t bytes = {0};

    if (!cel_base64_decode(&bytes, text))
        cel_editor_fail(block->reader, block->at, "data", "expected base64");
    if (cel_editor_allocated(block->reader, !bytes.failed) && bytes.size > 0) {
        if (compression == NONE)
            read_bytes(block, (const uint8_t *)bytes.data, bytes.size);
        else
            read_compressed(block, compression, bytes);
    }
    cel_buffer_finish(&bytes);
}

static cel_rect_t
area_of(map_reader_t *reader, const map_value_t *at, cel_rect_t fallback)
{
    const int most = CEL_FURTHEST_CELL;

    return (cel_rect_t){fallback.x + cel_editor_whole(reader, at, "x", 0, -most, most),
                        fallback.y + cel_editor_whole(reader, at, "y", 0, -most, most),
                        cel_editor_whole(reader, at, "width", fallback.width, 0, most),
                        cel_editor_whole(reader, at, "height", fallback.height, 0, most)};
}

static void
read_block(block_t block, const map_value_t *layer)
{
    static const char *const encodings[] = {"csv", "base64", NULL}, *const compressions[] = {
                                                                        "", "zlib", "gzip", "zstd",
                                                                        NULL};
    map_reader_t *reader = block.reader;
    const json_t *data = cel_editor_member(block.at, "data").json;
    bool is_base64 = cel_editor_word(reader, layer, "encoding", encodings);
    compression_t compression =
        (compression_t)cel_editor_word(reader, layer, "compression", compressions);
    cel_rect_t before = block.cells->area;

    if (!cel_editor_reserve(reader, block.at, (double)block.area.width * block.area.height,
                            cel_rect_union(before, block.area).height - before.height) ||
        !cel_editor_check(reader, cel_cells_cover(block.cells, block.area, reader->error), block.at,
                          NULL))
        return;
    block.size = (size_t)block.area.width * (size_t)block.area.height;
    if (json_is_array(data))
        read_list(&block, data);
    else if (is_base64)
        read_base64(&block, compression, cel_editor_text(reader, block.at, "data"));
    else
        read_csv(&block, cel_editor_text(reader, block.at, "data"));
    /* A layer with no data at all is empty. */
    if (block.count != block.size && block.count > 0)
        cel_editor_fail(reader, block.at, "data", "expected %dx%d tiles, not %zu", block.area.width,
                        block.area.height, block.count);
}

static cel_rect_t
whole_chunks(cel_rect_t used)
{
    cel_box_t box = cel_rect_box(used);

    return cel_box_pixels(
        (cel_box_t){floor(box.left / CHUNK) * CHUNK, floor(box.top / CHUNK) * CHUNK,
                    ceil(box.right / CHUNK) * CHUNK, ceil(box.bottom / CHUNK) * CHUNK});
}

cel_cells_t *
cel_tiled_read_cells(tiled_t *tiled, const map_value_t *layer)
{
    map_reader_t *reader = &tiled->reader;
    cel_rect_t map = area_of(reader, &tiled->map.top, (cel_rect_t){0});
    block_t whole = {.reader = reader,
                     .at = layer,
                     .cells = cel_cells_create(NULL),
                     .area = area_of(reader, layer, (cel_rect_t){0, 0, map.width, map.height})};
    const map_value_t chunks = cel_editor_list(reader, layer, "chunks");

    if (cel_editor_allocated(reader, whole.cells) && !chunks.json)
        read_block(whole, layer);
    MAP_FOR_EACH (chunk, reader, &chunks) {
        block_t part = whole;
        part.at = &chunk;
        part.area = area_of(reader, &chunk, (cel_rect_t){whole.area.x, whole.area.y, -1, -1});
        read_block(part, layer);
    }
    if (whole.cells && map_ok(reader)) {
        tiled->chunks = cel_rect_union(tiled->chunks, whole_chunks(whole.cells->used));
        return whole.cells;
    }
    cel_shared_release(whole.cells);
    return NULL;
}
