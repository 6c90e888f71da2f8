#include "image/deflate-code.h"

enum {
    LONGEST_CODE = 14,
    /* A block's header gives the lengths of its codes in a code of their own. */
    HEADER_SYMBOLS = 19,
    LONGEST_HEADER_CODE = 7,
    FEW_ZEROS = 17,
    MANY_ZEROS = 18
};

/* Shannon's lengths, which always fit. Returns the room that is left. */
static uint32_t
estimate_lengths(const uint32_t *counts, int symbols, int longest, uint8_t *lengths)
{
    uint32_t room = 1U << longest;
    const uint64_t shared = room - (uint32_t)symbols;
    uint64_t total = 0;

    for (int i = 0; i < symbols; i++)
        total += counts[i];
    for (int i = 0; i < symbols; i++) {
        int power = counts[i] ? 31 - __builtin_clz((unsigned)(1 + counts[i] * shared / total)) : 0;
        lengths[i] = (uint8_t)(counts[i] ? longest - power : 0);
        room -= counts[i] ? 1U << power : 0;
    }
    return room;
}

/* Inflaters refuse a code with room to spare, so that shortens the codes that gain most. */
static void
choose_lengths(const uint32_t *counts, int symbols, int longest, uint8_t *lengths)
{
    uint32_t room = estimate_lengths(counts, symbols, longest, lengths);

    /* The longest code always fits what is left. */
    for (uint64_t least = UINT64_MAX; room > 0;) {
        uint64_t most = 0;
        for (int i = 0; i < symbols; i++) {
            uint64_t gain = (uint64_t)counts[i] << lengths[i];
            if (lengths[i] <= 1 || 1U << (longest - lengths[i]) > room)
                continue;
            if (gain >= least) {
                room -= 1U << (longest - lengths[i]--);
                gain /= 2;
            }
            most = gain > most ? gain : most;
        }
        least = most - most / 8;
    }
}

static uint32_t
reverse(uint32_t bits, int count)
{
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    bits = (bits & 0x0f0f) << 4 | (bits >> 4 & 0x0f0f);
    return (uint32_t)__builtin_bswap16((uint16_t)bits) >> (16 - count);
}

static void
fit(cel_huffman_code_t *code, uint32_t *counts, int symbols, int longest)
{
    uint32_t next[LONGEST_CODE + 2] = {0};

    /* A code needs two symbols. */
    counts[0] += !counts[0];
    counts[1] += !counts[1];
    memset(code->lengths, 0, sizeof code->lengths);
    choose_lengths(counts, symbols, longest, code->lengths);
    for (int i = 0; i < symbols; i++)
        next[code->lengths[i] + 1] += code->lengths[i] > 0;
    for (int length = 2; length <= longest; length++)
        next[length] = (next[length - 1] + next[length]) << 1;
    for (int i = 0; i < symbols; i++)
        code->bits[i] = reverse(next[code->lengths[i]]++, code->lengths[i]);
}

void
cel_huffman_code_fit(cel_huffman_code_t *code, uint32_t *counts, int symbols)
{
    fit(code, counts, symbols, LONGEST_CODE);
}

/* Adds the header's symbols for `lengths` to `list`, and returns its new end. */
static cel_deflate_number_t *
list_lengths(const uint8_t *lengths, unsigned count, cel_deflate_number_t *list)
{
    for (unsigned i = 0; i < count;) {
        unsigned zeros = 0;
        while (i + zeros < count && zeros < 138 && lengths[i + zeros] == 0)
            zeros++;
        *list++ = zeros >= 11  ? (cel_deflate_number_t){MANY_ZEROS, zeros - 11, 7}
                  : zeros >= 3 ? (cel_deflate_number_t){FEW_ZEROS, zeros - 3, 3}
                               : (cel_deflate_number_t){lengths[i]};
        i += zeros >= 3 ? zeros : 1;
    }
    return list;
}

cel_bit_writer_t
cel_deflate_open_block(cel_bit_writer_t writer, const cel_huffman_code_t *symbols,
                       const cel_huffman_code_t *distances, bool is_last)
{
    static const uint8_t order[HEADER_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    const unsigned has_own_codes = 2;
    cel_deflate_number_t list[CEL_DEFLATE_SYMBOLS + CEL_DEFLATE_DISTANCES];
    cel_deflate_number_t *end = list_lengths(symbols->lengths, CEL_DEFLATE_SYMBOLS, list);
    uint32_t counts[HEADER_SYMBOLS] = {0};
    cel_huffman_code_t code;

    end = list_lengths(distances->lengths, CEL_DEFLATE_DISTANCES, end);
    for (const cel_deflate_number_t *number = list; number < end; number++)
        counts[number->symbol]++;
    fit(&code, counts, HEADER_SYMBOLS, LONGEST_HEADER_CODE);
    cel_put_bits(&writer, is_last, 1);
    cel_put_bits(&writer, has_own_codes, 2);
    cel_put_bits(&writer, CEL_DEFLATE_SYMBOLS - 257, 5);
    cel_put_bits(&writer, CEL_DEFLATE_DISTANCES - 1, 5);
    cel_put_bits(&writer, HEADER_SYMBOLS - 4, 4);
    for (int i = 0; i < HEADER_SYMBOLS; i++)
        cel_put_bits(&writer, code.lengths[order[i]], 3);
    for (const cel_deflate_number_t *number = list; number < end; number++)
        cel_put_number(&writer, &code, *number);
    return writer;
}

uint8_t *
cel_deflate_flush(cel_bit_writer_t writer, bool is_last)
{
    /* An empty stored block reaches the end of a byte. */
    cel_put_bits(&writer, 0, is_last ? 0 : 3);
    cel_put_bits(&writer, 0, -writer.count % 8);
    cel_put_bits(&writer, is_last ? 0 : 0xffff0000, is_last ? 0 : 32);
    return writer.out;
}
