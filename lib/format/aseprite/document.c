/* The header and the frames, and what can be asked of the result. */
#include "format/aseprite/chunks.h"

#include <stdlib.h>

enum {
    HEADER_SIZE = 128,
    FRAME_HEADER_SIZE = 16,
    CHUNK_HEADER_SIZE = 6,
    FRAME_MAGIC = 0xf1fa
};

bool
cel_ase_recognises(const cel_input_t *input)
{
    return input->size >= 6 && memcmp(input->data + 4, "\xe0\xa5", 2) == 0;
}

static void
finish(void *block)
{
    cel_ase_t *ase = block;

    for (size_t i = 0; i < ase->layers.count; i++) {
        free(ase->layers.items[i].name);
        free(ase->layers.items[i].key);
    }
    for (size_t i = 0; i < ase->tags.count; i++)
        free(ase->tags.items[i].name);
    for (size_t i = 0; i < ase->slices.count; i++) {
        free(ase->slices.items[i].name);
        free(ase->slices.items[i].keys.items);
    }
    free(ase->frames.items);
    free(ase->layers.items);
    free(ase->tilesets.items);
    free(ase->palettes.items);
    free(ase->tags.items);
    free(ase->slices.items);
    free(ase->notes.items);
    cel_map_finish(&ase->cels, free);
    cel_map_finish(&ase->layer_keys, NULL);
    cel_map_finish(&ase->tag_names, NULL);
}

static cel_status_t
read_header(const cel_ase_reader_t *reader, cel_ase_bytes_t bytes)
{
    cel_ase_t *ase = reader->ase;
    cel_ase_palette_t palette = {0};

    cel_ase_take(&bytes, 6);
    uint32_t count = cel_ase_number(&bytes, 2);
    ase->width = (int)cel_ase_number(&bytes, 2);
    ase->height = (int)cel_ase_number(&bytes, 2);
    uint32_t bits = cel_ase_number(&bytes, 2), flags = cel_ase_number(&bytes, 4),
             speed = cel_ase_number(&bytes, 2);
    cel_ase_take(&bytes, 8);
    ase->clear_index = (uint8_t)cel_ase_number(&bytes, 4);
    palette.size = cel_ase_number(&bytes, 2);
    palette.size = palette.size ? palette.size : 256;
    ase->pixel_size = (int)bits / 8;
    ase->has_layer_opacity = flags & 1;
    ase->merges_groups = flags & 2;
    if (bits != 8 && bits != 16 && bits != 32)
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                        "expected 8, 16 or 32 bits a pixel, not %u", bits);
    if (count == 0 || ase->width == 0 || ase->height == 0)
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "expected pixels, not %u frames of %dx%d",
                        count, ase->width, ase->height);
    CEL_TRY(cel_check_size(reader->context, "canvas", ase->width, ase->height, reader->error));
    CEL_TRY(cel_check_frames(reader->context, count, reader->error));
    for (size_t i = 0; i < CEL_COUNT(palette.rgba); i++)
        palette.rgba[i][3] = 255;
    if (!CEL_PUSH(ase->palettes, palette) || !CEL_RESERVE(ase->frames, count))
        return cel_out_of_memory(reader->error);
    while (ase->frames.count < count)
        ase->frames.items[ase->frames.count++] = (cel_ase_frame_t){speed ? (int)speed : 1, 0};
    return CEL_OK;
}

/* Takes a frame or a chunk, which starts with its whole size, and gives what follows that. */
static cel_status_t
take_sized(cel_ase_bytes_t *bytes, const char *what, size_t least, cel_ase_bytes_t *part,
           cel_error_t *error)
{
    size_t left = bytes->left, size = cel_ase_number(bytes, 4);

    if (left < least || size > left)
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "the %s is cut short: %zu of %zu bytes are there",
                        what, left, left < least ? least : size);
    if (size < least)
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "a %s cannot be %zu bytes long", what, size);
    *part = cel_ase_take(bytes, size - 4);
    return CEL_OK;
}

/* `place` follows the start of what is being read. */
static cel_status_t
read_frame(cel_ase_reader_t *reader, cel_ase_bytes_t *file, const uint8_t **place)
{
    cel_ase_frame_t *frame = &reader->ase->frames.items[reader->frame];
    cel_ase_bytes_t bytes, chunk;

    CEL_TRY(take_sized(file, "frame", FRAME_HEADER_SIZE, &bytes, reader->error));
    if (cel_ase_number(&bytes, 2) != FRAME_MAGIC)
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "expected the start of a frame");
    uint32_t few = cel_ase_number(&bytes, 2), milliseconds = cel_ase_number(&bytes, 4) & 0xffff,
             many = cel_ase_number(&bytes, 4);
    frame->milliseconds = milliseconds ? (int)milliseconds : frame->milliseconds;
    frame->palette = reader->ase->palettes.count - 1;
    for (uint32_t count = few == 0xffff || few == 0 ? (many ? many : few) : few; count > 0;
         count--) {
        *place = bytes.at;
        CEL_TRY(take_sized(&bytes, "chunk", CHUNK_HEADER_SIZE, &chunk, reader->error));
        uint32_t type = cel_ase_number(&chunk, 2);
        CEL_TRY(cel_ase_read_chunk(reader, type, chunk));
    }
    return CEL_OK;
}

static bool
has_translucent_colors(const cel_ase_t *ase)
{
    for (size_t i = 0; i < ase->palettes.count; i++)
        for (size_t color = 0; color < CEL_COUNT(ase->palettes.items->rgba); color++)
            if (color != ase->clear_index && ase->palettes.items[i].rgba[color][3] < 255)
                return true;
    return false;
}

static cel_status_t
read_all(cel_ase_reader_t *reader, cel_ase_bytes_t bytes)
{
    cel_ase_t *ase = reader->ase;

    CEL_TRY(cel_error_in(reader->error, read_header(reader, cel_ase_take(&bytes, HEADER_SIZE)),
                         "header"));
    for (; reader->frame < ase->frames.count; reader->frame++) {
        const uint8_t *place = bytes.at;
        cel_status_t status = read_frame(reader, &bytes, &place);
        if (status != CEL_OK) {
            cel_error_prefix(reader->error, "frame %zu, byte %td", reader->frame,
                             place - ase->bytes);
            return status;
        }
    }
    ase->has_translucent_colors = cel_ase_is_indexed(ase) && has_translucent_colors(ase);
    for (size_t i = 0; i < ase->layers.count; i++) {
        cel_ase_layer_t *layer = &ase->layers.items[i];
        if (!cel_map_put(&ase->layer_keys, layer->key, strlen(layer->key), layer))
            return cel_out_of_memory(reader->error);
        if (layer->is_tilemap && !cel_ase_tileset(ase, layer))
            return CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "layer \"%s\": there is no tileset %u",
                            layer->key, layer->tileset);
    }
    return CEL_OK;
}

cel_status_t
cel_ase_read(const cel_context_t *context, const cel_input_t *input, const cel_ase_t **ase,
             cel_error_t *error)
{
    if (input->size >= 4 && memcmp(input->data, "ASEF", 4) == 0)
        return CEL_FAIL(error, CEL_ERROR_FORMAT,
                        "%s: is a palette of Adobe swatches, not an Aseprite file", input->path);
    if (!cel_ase_recognises(input) || input->size < HEADER_SIZE) {
        CEL_TRY(cel_input_refuse_known(input, error));
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "%s: header: %s", input->path,
                        input->size < HEADER_SIZE ? "is cut short"
                                                  : "lacks the mark of an Aseprite file at byte 4");
    }
    cel_ase_t *read = cel_shared_create(sizeof *read + input->size, finish);
    if (!read)
        return cel_out_of_memory(error);
    memcpy(read->bytes, input->data, input->size);
    cel_ase_reader_t reader = {
        .context = context, .path = input->path, .ase = read, .error = error};
    cel_status_t status = read_all(&reader, (cel_ase_bytes_t){read->bytes, input->size, false});
    if (status == CEL_OK)
        *ase = read;
    else
        cel_shared_release(read);
    return cel_error_in(error, status, input->path);
}

const cel_ase_cel_t *
cel_ase_cel(const cel_ase_t *ase, size_t frame, size_t layer)
{
    const size_t key[] = {frame, layer};

    return cel_map_get(&ase->cels, key, sizeof key);
}

const cel_ase_tileset_t *
cel_ase_tileset(const cel_ase_t *ase, const cel_ase_layer_t *layer)
{
    const cel_ase_tileset_t *tilesets = ase->tilesets.items;

    if (layer->tileset < ase->tilesets.count && tilesets[layer->tileset].id == layer->tileset)
        return &tilesets[layer->tileset];
    for (size_t i = 0; i < ase->tilesets.count; i++)
        if (tilesets[i].id == layer->tileset)
            return &tilesets[i];
    return NULL;
}
