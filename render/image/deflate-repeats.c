#include "image/deflate-repeats.h"

enum {
    WORD = 8,
    STRIDE = 32,
    SHORTEST_MATCH = 7,
    LONGEST_MATCH = 258,
    WINDOW = 32768,
    PATIENCE = 8 /* after so many bytes without a match, the search takes longer steps */
};

typedef struct block {
    size_t start, end; /* in the data; the bytes after the last repeat are literals */
    size_t count;      /* of repeats */
    uint32_t symbols[CEL_DEFLATE_SYMBOLS], distances[CEL_DEFLATE_DISTANCES];
} block_t;

/* The first SHORTEST_MATCH bytes, in the high end of a word. */
CEL_INLINE uint64_t
key_at(const uint8_t *place)
{
    return cel_word_at(place) << 8 * (WORD - SHORTEST_MATCH);
}

CEL_INLINE uint16_t *
last_place(cel_repeat_finder_t *finder, uint64_t key)
{
    return &finder->places[key * 0x9e3779b185ebca87 >> (64 - CEL_REPEAT_HASH_BITS)];
}

CEL_INLINE bool
is_stride_alike(const uint8_t *a, const uint8_t *b)
{
    uint64_t __attribute__((vector_size(16))) first[2], second[2], difference;

    memcpy(first, a, STRIDE);
    memcpy(second, b, STRIDE);
    difference = (first[0] ^ second[0]) | (first[1] ^ second[1]);
    return !(difference[0] | difference[1]);
}

/* How many bytes from `at` on, short of the last word of the data, repeat those `distance` before.
 */
CEL_INLINE size_t
count_alike(const uint8_t *at, size_t distance, const uint8_t *last_word)
{
    const uint8_t *end = at;

    while (last_word - end >= STRIDE && is_stride_alike(end, end - distance))
        end += STRIDE;
    for (; end <= last_word; end += WORD) {
        uint64_t difference = cel_word_at(end) ^ cel_word_at(end - distance);
        if (difference)
            return (size_t)(end - at) + (size_t)__builtin_ctzll(difference) / 8;
    }
    return (size_t)(end - at);
}

/* A long match is written in parts, and what is too short for a last part is left off. */
CEL_INLINE size_t
add_match(cel_repeat_finder_t *finder, block_t *block, size_t literals, size_t length,
          size_t distance)
{
    unsigned whole = (unsigned)length / LONGEST_MATCH, rest = (unsigned)length % LONGEST_MATCH;
    bool has_rest = rest >= SHORTEST_MATCH;

    length -= has_rest ? 0 : rest;
    finder->repeats[block->count++] =
        (cel_found_repeat_t){(uint32_t)literals, (uint32_t)length, (uint32_t)distance};
    block->symbols[cel_deflate_length(LONGEST_MATCH).symbol] += whole;
    if (has_rest)
        block->symbols[cel_deflate_length(rest).symbol]++;
    block->distances[cel_deflate_distance((unsigned)distance).symbol] += whole + has_rest;
    return length;
}

CEL_INLINE void
count_literals(block_t *block, const uint8_t *data, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++)
        block->symbols[data[i]]++;
}

CEL_INLINE void
find_repeats(cel_repeat_finder_t *finder, const uint8_t *data, size_t size, block_t *block)
{
    size_t done = block->start;

    for (size_t i = done + !done; i + WORD <= size && block->count < CEL_REPEATS_IN_BLOCK;) {
        uint64_t key = key_at(data + i);
        uint16_t *place = last_place(finder, key);
        size_t distance = (uint16_t)(i - *place);
        *place = (uint16_t)i;
        if (key == key_at(data + i - 1)) {
            distance = 1;
        } else if (key != key_at(data + i - distance) || distance - 1 >= WINDOW) {
            i += 1 + (i - done) / PATIENCE;
            continue;
        }
        size_t length = count_alike(data + i, distance, data + size - WORD);
        for (; i > done && i > distance && data[i - 1] == data[i - 1 - distance]; i--)
            length++;
        count_literals(block, data, done, i);
        done = i += add_match(finder, block, i - done, length, distance);
    }
    block->end = block->count < CEL_REPEATS_IN_BLOCK ? size : done;
    count_literals(block, data, done, block->end);
}

CEL_INLINE void
put_literals(cel_bit_writer_t *writer, const cel_huffman_code_t *code, const uint8_t *at,
             size_t count)
{
    for (; count >= 4; count -= 4, at += 4)
        cel_put_four(writer, code, at);
    for (; count > 0; count--)
        cel_put_symbol(writer, code, *at++);
}

CEL_INLINE void
put_block(cel_bit_writer_t *writer, const cel_found_repeat_t *repeats, const uint8_t *data,
          block_t *block, bool is_last)
{
    cel_huffman_code_t symbols, distances;
    const uint8_t *at = data + block->start;

    block->symbols[CEL_DEFLATE_END] = 1;
    cel_huffman_code_fit(&symbols, block->symbols, CEL_DEFLATE_SYMBOLS);
    cel_huffman_code_fit(&distances, block->distances, CEL_DEFLATE_DISTANCES);
    *writer = cel_deflate_open_block(*writer, &symbols, &distances, is_last);
    for (const cel_found_repeat_t *repeat = repeats, *end = repeats + block->count; repeat < end;
         repeat++) {
        put_literals(writer, &symbols, at, repeat->literals);
        const cel_deflate_number_t distance = cel_deflate_distance(repeat->distance);
        unsigned left = repeat->length;
        for (; left > LONGEST_MATCH; left -= LONGEST_MATCH) {
            cel_put_number(writer, &symbols, cel_deflate_length(LONGEST_MATCH));
            cel_put_number(writer, &distances, distance);
        }
        cel_put_number(writer, &symbols, cel_deflate_length(left));
        cel_put_number(writer, &distances, distance);
        at += repeat->literals + repeat->length;
    }
    put_literals(writer, &symbols, at, (size_t)(data + block->end - at));
    cel_put_symbol(writer, &symbols, CEL_DEFLATE_END);
}

CEL_INLINE void
put_blocks(cel_repeat_finder_t *finder, const uint8_t *data, size_t size, bool is_last,
           uint8_t **out)
{
    cel_bit_writer_t writer = {.out = *out};
    block_t block = {0};

    do {
        block = (block_t){.start = block.end};
        find_repeats(finder, data, size, &block);
        put_block(&writer, finder->repeats, data, &block, is_last && block.end == size);
    } while (block.end < size);
    *out = cel_deflate_flush(writer, is_last);
}

CEL_DEFINE_TWINS(put_blocks,
                 (cel_repeat_finder_t * finder, const uint8_t *data, size_t size, bool is_last,
                  uint8_t **out),
                 (finder, data, size, is_last, out))

size_t
cel_deflate_repeats(cel_repeat_finder_t *finder, const uint8_t *data, size_t size, bool is_last,
                    uint8_t *out)
{
    uint8_t *end = out;

    memset(finder->places, 0, sizeof finder->places);
    CEL_TWIN(put_blocks, cel_use_avx2())(finder, data, size, is_last, &end);
    return (size_t)(end - out);
}
