/* Each kind of chunk in a frame. */
#include "format/aseprite/chunks.h"

#include "base/buffer.h"
#include "base/text.h"

#include <stdlib.h>

enum {
    LONGEST_KEY = 400
};

#define DAMAGED(reader, ...) CEL_FAIL((reader)->error, CEL_ERROR_FORMAT, __VA_ARGS__)
#define UNSUPPORTED(reader, ...)                                                                   \
    cel_warn((reader)->context, "not-shown", (reader)->path, __VA_ARGS__)

static uint32_t
read_byte(cel_ase_bytes_t *bytes)
{
    return cel_ase_number(bytes, 1);
}

static uint32_t
read_word(cel_ase_bytes_t *bytes)
{
    return cel_ase_number(bytes, 2);
}

static uint32_t
read_long(cel_ase_bytes_t *bytes)
{
    return cel_ase_number(bytes, 4);
}

/* Kept far enough from the ends of an int to be added to others. */
static int
read_pixels(cel_ase_bytes_t *bytes)
{
    return (int)cel_clamp((int32_t)read_long(bytes), -1e6, 1e6);
}

char *
cel_ase_name(cel_ase_bytes_t *bytes)
{
    cel_ase_bytes_t text = cel_ase_take(bytes, read_word(bytes));
    char *name = strndup((const char *)text.at, text.left);

    if (name && !cel_is_utf8(name))
        for (char *at = name; *at; at++)
            *at = (char)(*at & 0x80 ? '?' : *at);
    return name;
}

/* Makes `name` one that `taken` lacks, and enters it there. */
static char *
claim_name(cel_map_t *taken, cel_buffer_t *name, size_t *next_suffix, void *value)
{
    size_t length = name->size;

    /* A few tries keep the numbers small, and the shared counter keeps many repeats quick. */
    for (size_t i = 2; !name->failed && cel_map_get(taken, name->data, name->size); i++) {
        cel_buffer_truncate(name, length);
        cel_buffer_printf(name, "~%zu", i < 100 ? i : 100 + (*next_suffix)++);
    }
    name->failed = name->failed || !cel_map_put(taken, name->data, name->size, value);
    return cel_buffer_take_text(name);
}

/* Its groups' names and its own. They are part of a file name, which loses backslashes. */
static char *
make_layer_key(cel_ase_reader_t *reader, const cel_ase_layer_t *layer)
{
    cel_ase_t *ase = reader->ase;
    const cel_ase_layer_t *group = layer;
    cel_buffer_t key = {0};

    while (layer->level > 0 && group->level >= layer->level)
        group--;
    /* Long names in deep groups would otherwise add up. */
    bool has_group = group != layer && strlen(group->key) < LONGEST_KEY;
    cel_buffer_printf(&key, "%s%s", has_group ? group->key : "", has_group ? ">" : "");
    for (const char *at = layer->name; *at; at++)
        cel_buffer_add(&key, *at == '/' || *at == '\\' ? "_" : at, 1);
    return claim_name(&ase->layer_keys, &key, &reader->next_suffix, ase);
}

static cel_status_t
read_layer(cel_ase_reader_t *reader, cel_ase_bytes_t *bytes)
{
    cel_ase_t *ase = reader->ase;
    uint32_t flags = read_word(bytes), type = read_word(bytes), level = read_word(bytes);

    cel_ase_take(bytes, 4);
    uint32_t mix = read_word(bytes), opacity = read_byte(bytes);
    cel_ase_take(bytes, 3);
    size_t last = ase->layers.count - 1;
    if ((int)level >
        (ase->layers.count ? ase->layers.items[last].level + ase->layers.items[last].is_group : 0))
        return DAMAGED(reader, "layer %zu is %u deep, but follows no such group", ase->layers.count,
                       level);
    CEL_TRY(cel_check_depth(reader->context, level + 2, reader->error));
    CEL_TRY(cel_check_nodes(reader->context, ase->layers.count + 2, reader->error));
    if (!CEL_RESERVE(ase->layers, 1))
        return cel_out_of_memory(reader->error);
    reader->next_note = (cel_ase_note_t){.owner = CEL_ASE_OF_LAYER, .index = ase->layers.count};
    cel_ase_layer_t *layer = &ase->layers.items[ase->layers.count++];
    *layer = (cel_ase_layer_t){.name = cel_ase_name(bytes),
                               .level = (int)level,
                               /* Reference layers are not exported. */
                               .is_visible = flags & 1 && !(flags & 64),
                               .is_background = flags & 8,
                               .is_group = type == 1,
                               .is_tilemap = type == 2,
                               .is_unknown = type > 2,
                               .mix = mix <= CEL_MIX_DIVIDE ? (cel_mix_t)mix : CEL_MIX_NORMAL,
                               .opacity = ase->has_layer_opacity ? (int)opacity : 255};
    layer->tileset = layer->is_tilemap ? read_long(bytes) : 0;
    layer->key = layer->name ? make_layer_key(reader, layer) : NULL;
    if (!layer->key)
        return cel_out_of_memory(reader->error);
    if (layer->is_unknown)
        UNSUPPORTED(reader, "layer \"%s\" is of the unknown type %u, and is not drawn", layer->key,
                    type);
    else if (mix != layer->mix)
        UNSUPPORTED(reader, "layer \"%s\" has the unknown blend mode %u, and is drawn as normal",
                    layer->key, mix);
    return CEL_OK;
}

/* The rest of `bytes` holds the grid, whose sides and item size are set. */
static cel_status_t
read_grid(const cel_ase_reader_t *reader, cel_ase_bytes_t *bytes, cel_ase_grid_t *grid)
{
    const double best_compression = 1032;
    double size = (double)grid->width * (double)grid->height * grid->item_size;

    CEL_TRY(cel_check_memory(reader->context, size, reader->error));
    if (size > (double)bytes->left * (grid->is_compressed ? best_compression : 1))
        return DAMAGED(reader, "%zu bytes are too few for %.0fx%.0f", bytes->left,
                       (double)grid->width, (double)grid->height);
    grid->data = size > 0 ? bytes->at : NULL;
    grid->size = bytes->left;
    return CEL_OK;
}

static cel_status_t
read_tile_bits(const cel_ase_reader_t *reader, cel_ase_bytes_t *bytes, cel_ase_cel_t *cel)
{
    uint32_t bits = read_word(bytes);

    if (bits != 8 && bits != 16 && bits != 32)
        return DAMAGED(reader, "expected tiles of 8, 16 or 32 bits, not %u", bits);
    cel->grid.item_size = (int)bits / 8;
    cel->id_mask = read_long(bytes);
    cel->flip_x = read_long(bytes);
    cel->flip_y = read_long(bytes);
    cel->flip_diagonal = read_long(bytes);
    cel_ase_take(bytes, 10);
    return CEL_OK;
}

static cel_status_t
read_cel_content(cel_ase_reader_t *reader, cel_ase_bytes_t *bytes, size_t layer, uint32_t type,
                 cel_ase_cel_t *cel)
{
    enum {
        RAW,
        LINKED,
        COMPRESSED,
        TILES
    };
    const cel_ase_layer_t *owner = &reader->ase->layers.items[layer];

    if (type == LINKED) {
        uint32_t frame = read_word(bytes);
        const cel_ase_cel_t *linked = cel_ase_cel(reader->ase, frame, layer);
        if (!linked)
            return DAMAGED(reader, "links to frame %u, which has no cel before it", frame);
        *cel = *linked;
        return CEL_OK;
    }
    if (type > TILES) {
        UNSUPPORTED(reader, "layer \"%s\" has a cel of the unknown type %u, which is not drawn",
                    owner->key, type);
        return CEL_OK;
    }
    if (owner->is_group || owner->is_tilemap != (type == TILES))
        return DAMAGED(reader, "cannot hold %s", type == TILES ? "tiles" : "pixels");
    cel->grid.width = read_word(bytes);
    cel->grid.height = read_word(bytes);
    cel->grid.item_size = reader->ase->pixel_size;
    cel->grid.is_compressed = type != RAW;
    if (type == TILES)
        CEL_TRY(read_tile_bits(reader, bytes, cel));
    return read_grid(reader, bytes, &cel->grid);
}

static cel_status_t
read_cel(cel_ase_reader_t *reader, cel_ase_bytes_t *bytes)
{
    cel_ase_t *ase = reader->ase;
    size_t layer = read_word(bytes);
    int x = (int16_t)read_word(bytes), y = (int16_t)read_word(bytes);
    uint32_t opacity = read_byte(bytes), type = read_word(bytes);
    int z_index = (int16_t)read_word(bytes);
    const size_t key[] = {reader->frame, layer};

    cel_ase_take(bytes, 5);
    if (layer >= ase->layers.count)
        return DAMAGED(reader, "is on layer %zu, but there are %zu", layer, ase->layers.count);
    reader->next_note =
        (cel_ase_note_t){.owner = CEL_ASE_OF_CEL, .frame = reader->frame, .index = layer};
    if (ase->layers.items[layer].is_unknown)
        return CEL_OK;
    cel_ase_cel_t content = {0}, *cel = cel_map_get(&ase->cels, key, sizeof key);
    cel_status_t status = read_cel_content(reader, bytes, layer, type, &content);
    if (status != CEL_OK) {
        cel_error_prefix(reader->error, "layer \"%s\"", ase->layers.items[layer].key);
        return status;
    }
    if (!cel) {
        cel = malloc(sizeof *cel);
        if (!cel || !cel_map_put(&ase->cels, key, sizeof key, cel)) {
            free(cel);
            return cel_out_of_memory(reader->error);
        }
    }
    *cel = content;
    cel->x = x;
    cel->y = y;
    cel->opacity = (int)opacity;
    cel->z_index = z_index;
    ase->has_z_index |= z_index != 0;
    return CEL_OK;
}

/* This frame's palette, which starts as the one before; NULL when out of memory. */
static cel_ase_palette_t *
edit_palette(const cel_ase_reader_t *reader)
{
    cel_ase_t *ase = reader->ase;
    cel_ase_frame_t *frame = &ase->frames.items[reader->frame];

    if (reader->frame > 0 && frame->palette == frame[-1].palette) {
        if (!CEL_PUSH(ase->palettes, ase->palettes.items[frame->palette]))
            return NULL;
        frame->palette++;
    }
    return &ase->palettes.items[frame->palette];
}

static cel_status_t
read_palette(cel_ase_reader_t *reader, cel_ase_bytes_t *bytes)
{
    cel_ase_palette_t *palette = edit_palette(reader);

    if (!palette)
        return cel_out_of_memory(reader->error);
    reader->has_new_palette = true;
    reader->next_note = (cel_ase_note_t){.owner = CEL_ASE_OF_SPRITE};
    palette->size = read_long(bytes);
    uint64_t first = read_long(bytes), last = read_long(bytes);
    cel_ase_take(bytes, 8);
    for (uint64_t i = first; i <= last && !bytes->is_short; i++) {
        bool has_name = read_word(bytes) & 1;
        cel_ase_bytes_t rgba = cel_ase_take(bytes, 4);
        if (i < CEL_COUNT(palette->rgba))
            memcpy(palette->rgba[i], rgba.at, rgba.left);
        if (has_name)
            cel_ase_take(bytes, read_word(bytes));
    }
    return CEL_OK;
}

static cel_status_t
read_packets(cel_ase_reader_t *reader, cel_ase_bytes_t *bytes, bool has_six_bits)
{
    reader->next_note = (cel_ase_note_t){.owner = CEL_ASE_OF_SPRITE};
    if (reader->has_new_palette)
        return CEL_OK;
    cel_ase_palette_t *palette = edit_palette(reader);
    if (!palette)
        return cel_out_of_memory(reader->error);
    for (uint32_t packets = read_word(bytes), i = 0; packets > 0 && !bytes->is_short; packets--) {
        i += read_byte(bytes);
        for (uint32_t end = i + 1 + ((read_byte(bytes) + 255) & 255); i < end; i++) {
            uint8_t rgba[4] = {[3] = 255};
            for (int channel = 0; channel < 3; channel++) {
                uint32_t level = read_byte(bytes);
                rgba[channel] = (uint8_t)(has_six_bits ? level << 2 | level >> 4 : level);
            }
            if (i < CEL_COUNT(palette->rgba))
                memcpy(palette->rgba[i], rgba, 4);
        }
        palette->size = i > palette->size ? i : palette->size;
    }
    return CEL_OK;
}

static cel_status_t
read_old_palette(cel_ase_reader_t *reader, cel_ase_bytes_t *bytes)
{
    return read_packets(reader, bytes, false);
}

static cel_status_t
read_oldest_palette(cel_ase_reader_t *reader, cel_ase_bytes_t *bytes)
{
    return read_packets(reader, bytes, true);
}

/* Aseprite keeps a tag that reaches past the last frame, and plays what there is of it. */
static cel_status_t
read_tag(cel_ase_reader_t *reader, cel_ase_bytes_t *bytes)
{
    cel_ase_t *ase = reader->ase;
    double end = (double)ase->frames.count - 1, first = cel_min(read_word(bytes), end),
           last = cel_clamp(read_word(bytes), first, end);
    uint32_t direction = read_byte(bytes);
    cel_ase_tag_t tag = {.first = (size_t)first,
                         .count = (size_t)(last - first) + 1,
                         .playback = cel_playback(direction, read_word(bytes))};
    cel_buffer_t unique = {0};

    cel_ase_take(bytes, 6);
    uint32_t rgb = read_long(bytes);
    tag.color = cel_rgb((uint8_t)rgb, (uint8_t)(rgb >> 8), (uint8_t)(rgb >> 16));
    char *name = cel_ase_name(bytes);
    unique.failed = !name || !CEL_RESERVE(ase->tags, 1);
    cel_buffer_text(&unique, name && *name ? name : "tag");
    free(name);
    tag.name = claim_name(&ase->tag_names, &unique, &reader->next_suffix, ase);
    if (!tag.name)
        return cel_out_of_memory(reader->error);
    ase->tags.items[ase->tags.count++] = tag;
    if (direction > 3)
        UNSUPPORTED(reader, "tag \"%s\" has the unknown direction %u, and plays forwards", tag.name,
                    direction);
    return CEL_OK;
}

static cel_status_t
read_tags(cel_ase_reader_t *reader, cel_ase_bytes_t *bytes)
{
    uint32_t count = read_word(bytes);

    cel_ase_take(bytes, 8);
    reader->next_note = (cel_ase_note_t){.owner = CEL_ASE_OF_TAG, .index = reader->ase->tags.count};
    for (; count > 0 && !bytes->is_short; count--)
        CEL_TRY(read_tag(reader, bytes));
    return CEL_OK;
}

static void
read_rect(cel_ase_bytes_t *bytes, cel_rect_t *rect)
{
    rect->x = read_pixels(bytes);
    rect->y = read_pixels(bytes);
    rect->width = read_pixels(bytes);
    rect->height = read_pixels(bytes);
}

static cel_status_t
read_slice(cel_ase_reader_t *reader, cel_ase_bytes_t *bytes)
{
    uint32_t count = read_long(bytes), flags = read_long(bytes);

    cel_ase_take(bytes, 4);
    if (!CEL_RESERVE(reader->ase->slices, 1))
        return cel_out_of_memory(reader->error);
    reader->next_note =
        (cel_ase_note_t){.owner = CEL_ASE_OF_SLICE, .index = reader->ase->slices.count};
    cel_ase_slice_t *slice = &reader->ase->slices.items[reader->ase->slices.count++];
    *slice = (cel_ase_slice_t){
        .name = cel_ase_name(bytes), .has_center = flags & 1, .has_pivot = flags & 2};
    for (; count > 0 && !bytes->is_short; count--) {
        cel_ase_slice_key_t key = {.frame = read_long(bytes)};
        read_rect(bytes, &key.bounds);
        if (slice->has_center)
            read_rect(bytes, &key.center);
        if (slice->has_pivot) {
            key.pivot.x = read_pixels(bytes);
            key.pivot.y = read_pixels(bytes);
        }
        if (!CEL_PUSH(slice->keys, key))
            return cel_out_of_memory(reader->error);
    }
    return slice->name ? CEL_OK : cel_out_of_memory(reader->error);
}

static cel_status_t
read_tileset(cel_ase_reader_t *reader, cel_ase_bytes_t *bytes)
{
    cel_ase_tileset_t tileset = {.id = read_long(bytes)};
    uint32_t flags = read_long(bytes);

    reader->next_note = (cel_ase_note_t){.owner = CEL_ASE_OF_TILESET, .index = tileset.id};
    tileset.first_is_empty = flags & 4;
    tileset.count = read_long(bytes);
    tileset.width = (int)read_word(bytes);
    tileset.height = (int)read_word(bytes);
    cel_ase_take(bytes, 16);
    cel_ase_take(bytes, read_word(bytes) + (flags & 1 ? 8 : 0));
    tileset.pixels = (cel_ase_grid_t){.width = (uint64_t)tileset.width,
                                      .height = (uint64_t)tileset.height * tileset.count,
                                      .item_size = reader->ase->pixel_size,
                                      .is_compressed = true};
    if (flags & 2) {
        cel_ase_bytes_t pixels = cel_ase_take(bytes, read_long(bytes));
        CEL_TRY(read_grid(reader, &pixels, &tileset.pixels));
    } else if (tileset.count > 0 && !bytes->is_short) {
        UNSUPPORTED(reader, "tileset %u lies in another file, so its tiles are not drawn",
                    tileset.id);
    }
    return CEL_PUSH(reader->ase->tilesets, tileset) ? CEL_OK : cel_out_of_memory(reader->error);
}

/* It belongs to what the chunk before it made. Those after a list of tags go to each in turn. */
static cel_status_t
read_user_data(cel_ase_reader_t *reader, cel_ase_bytes_t *bytes)
{
    cel_ase_t *ase = reader->ase;
    cel_ase_note_t note = reader->next_note;

    note.data = bytes->at;
    note.size = bytes->left;
    reader->next_note.rank++;
    if (note.owner == CEL_ASE_OF_SLICE)
        ase->slices.items[note.index].user_data = note;
    else if (note.owner == CEL_ASE_OF_TAG && note.index + note.rank < ase->tags.count)
        ase->tags.items[note.index + note.rank].user_data = note;
    else if (note.owner != CEL_ASE_OF_TAG && !CEL_PUSH(ase->notes, note))
        return cel_out_of_memory(reader->error);
    return CEL_OK;
}

static cel_status_t
read_external_files(cel_ase_reader_t *reader, cel_ase_bytes_t *bytes)
{
    reader->ase->external_files = (cel_ase_note_t){.data = bytes->at, .size = bytes->left};
    return CEL_OK;
}

cel_status_t
cel_ase_read_chunk(cel_ase_reader_t *reader, unsigned type, cel_ase_bytes_t bytes)
{
    /* Those without a reader do not change the exported pixels. */
    static const struct {
        unsigned type;
        const char *name;
        cel_status_t (*read)(cel_ase_reader_t *reader, cel_ase_bytes_t *bytes);
    } kinds[] = {
        {0x0004, "palette", read_old_palette},
        {0x0011, "palette", read_oldest_palette},
        {0x2004, "layer", read_layer},
        {0x2005, "cel", read_cel},
        {0x2006, "cel extra", NULL},
        {0x2007, "colour profile", NULL},
        {0x2008, "external files", read_external_files},
        {0x2016, "mask", NULL},
        {0x2017, "path", NULL},
        {0x2018, "tags", read_tags},
        {0x2019, "palette", read_palette},
        {0x2020, "user data", read_user_data},
        {0x2021, "old slices", NULL},
        {0x2022, "slice", read_slice},
        {0x2023, "tileset", read_tileset},
    };

    for (size_t i = 0; i < CEL_COUNT(kinds); i++) {
        if (kinds[i].type != type)
            continue;
        cel_status_t status = kinds[i].read ? kinds[i].read(reader, &bytes) : CEL_OK;
        if (bytes.is_short && status != CEL_ERROR_MEMORY)
            status = DAMAGED(reader, "ends too soon");
        return cel_error_in(reader->error, status, kinds[i].name);
    }
    UNSUPPORTED(reader, "chunks of the unknown type 0x%04x are ignored", type);
    return CEL_OK;
}
