/* What our two deflaters share: Huffman codes, and the bits of a block. */
#ifndef CEL_IMAGE_DEFLATE_CODE_H
#define CEL_IMAGE_DEFLATE_CODE_H

#include <celtree/base.h>

#include "image/twins.h"

enum {
    CEL_DEFLATE_SYMBOLS = 286, /* bytes, the end of a block, and the lengths of matches */
    CEL_DEFLATE_DISTANCES = 30,
    CEL_DEFLATE_END = 256
};

/* No code is longer than 14 bits, so four fit in a word beside the bits of an unfinished byte. */
typedef struct cel_huffman_code {
    uint32_t bits[CEL_DEFLATE_SYMBOLS];
    uint8_t lengths[CEL_DEFLATE_SYMBOLS];
} cel_huffman_code_t;

/* A symbol whose count is 0 may get no code. `counts` is changed. */
void cel_huffman_code_fit(cel_huffman_code_t *code, uint32_t *counts, int symbols);

typedef struct cel_bit_writer {
    uint8_t *out;
    uint64_t bits;
    unsigned count;
} cel_bit_writer_t;

/* These take the writer by value, so that the callers' loops can keep theirs in registers. */
cel_bit_writer_t cel_deflate_open_block(cel_bit_writer_t writer, const cel_huffman_code_t *symbols,
                                        const cel_huffman_code_t *distances, bool is_last);

/* After a block's end, reaches the end of a byte, so that another stream's blocks can follow. */
uint8_t *cel_deflate_flush(cel_bit_writer_t writer, bool is_last);

/* The room that deflating `size` bytes may need. */
static inline size_t
cel_deflate_bound(size_t size)
{
    return 2 * size + 1024;
}

CEL_INLINE uint64_t
cel_little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

CEL_INLINE uint64_t
cel_word_at(const uint8_t *place)
{
    uint64_t word;

    memcpy(&word, place, sizeof word);
    return cel_little_endian(word);
}

/* Up to 56 bits. It stores a whole word, past the bytes that are finished. */
CEL_INLINE void
cel_put_bits(cel_bit_writer_t *writer, uint64_t bits, unsigned count)
{
    writer->bits |= bits << writer->count;
    writer->count += count;
    uint64_t word = cel_little_endian(writer->bits);
    memcpy(writer->out, &word, sizeof word);
    writer->out += writer->count / 8;
    writer->bits >>= writer->count & ~7U;
    writer->count %= 8;
}

CEL_INLINE void
cel_put_symbol(cel_bit_writer_t *writer, const cel_huffman_code_t *code, unsigned symbol)
{
    cel_put_bits(writer, code->bits[symbol], code->lengths[symbol]);
}

CEL_INLINE void
cel_put_four(cel_bit_writer_t *writer, const cel_huffman_code_t *code, const uint8_t *bytes)
{
    unsigned a = code->lengths[bytes[0]], b = code->lengths[bytes[1]], c = code->lengths[bytes[2]],
             d = code->lengths[bytes[3]];
    uint64_t low = code->bits[bytes[0]] | code->bits[bytes[1]] << a,
             high = code->bits[bytes[2]] | code->bits[bytes[3]] << c;

    cel_put_bits(writer, low | high << (a + b), a + b + c + d);
}

/* A match's length or distance, as a symbol and the bits that follow it. */
typedef struct cel_deflate_number {
    unsigned symbol, extra, extra_count;
} cel_deflate_number_t;

/* From 3 to 258. */
CEL_INLINE cel_deflate_number_t
cel_deflate_length(unsigned length)
{
    unsigned rest = length - 3, extra_count = 29 - (unsigned)__builtin_clz(rest | 4);

    if (length == 258)
        return (cel_deflate_number_t){CEL_DEFLATE_SYMBOLS - 1};
    return (cel_deflate_number_t){257 + 4 * extra_count + (rest >> extra_count),
                                  rest & ((1U << extra_count) - 1), extra_count};
}

/* From 1 to 32,768. */
CEL_INLINE cel_deflate_number_t
cel_deflate_distance(unsigned distance)
{
    unsigned rest = distance - 1, extra_count = 30 - (unsigned)__builtin_clz(rest | 2);

    return (cel_deflate_number_t){2 * extra_count + (rest >> extra_count),
                                  rest & ((1U << extra_count) - 1), extra_count};
}

CEL_INLINE void
cel_put_number(cel_bit_writer_t *writer, const cel_huffman_code_t *code,
               cel_deflate_number_t number)
{
    unsigned length = code->lengths[number.symbol];

    cel_put_bits(writer, code->bits[number.symbol] | number.extra << length,
                 length + number.extra_count);
}

#endif
