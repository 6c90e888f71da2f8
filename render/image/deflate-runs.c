#include "image/deflate-runs.h"

#include "image/twins.h"

#include <endian.h>
#include <stdlib.h>

/* Bytes are taken a word at a time, and only whole words of zeros make a run. */
enum {
    WORD = 8,
    END_OF_BLOCK = 256,
    LONGEST_CODE = 14, /* so that four fit in a word, beside the bits of an unfinished byte */
    LONGEST_MATCH = 256,
    SAMPLE_SIZE = 256,
    SAMPLE_STEP = 4099 /* a prime, which the length of a row is unlikely to share a factor with */
};

typedef struct bit_writer {
    uint8_t *out;
    uint64_t bits;
    unsigned count;
} bit_writer_t;

typedef struct match {
    unsigned symbol, extra, extra_count;
} match_t;

static uint64_t
word_at(const uint8_t *place)
{
    uint64_t word;

    memcpy(&word, place, sizeof word);
    return word;
}

/* Of 7 to LONGEST_MATCH bytes. */
static match_t
match_of(size_t length)
{
    unsigned rest = (unsigned)length - 3, extra_count = 29 - (unsigned)__builtin_clz(rest);

    return (match_t){257 + 4 * extra_count + (rest >> extra_count),
                     rest & ((1U << extra_count) - 1), extra_count};
}

/* Up to LONGEST_MATCH. */
static size_t
count_zeros(const uint8_t *data, size_t size)
{
    size_t count = 0;

    while (count < LONGEST_MATCH && count + WORD <= size && word_at(data + count) == 0)
        count += WORD;
    return count;
}

static void
count_symbols(const uint8_t *data, size_t size, uint32_t counts[CEL_RUN_SYMBOLS])
{
    for (size_t i = 0; i + WORD <= size;) {
        size_t zeros = count_zeros(data + i, size - i);
        if (zeros > 0) {
            counts[0]++;
            counts[match_of(zeros - 1).symbol]++;
            i += zeros;
            continue;
        }
        for (size_t end = i + WORD; i < end; i++)
            counts[data[i]]++;
    }
}

/* Shannon's lengths, which always fit; then the room left shortens the codes that gain most. */
static void
choose_lengths(const uint32_t counts[CEL_RUN_SYMBOLS], uint8_t lengths[CEL_RUN_SYMBOLS])
{
    const uint64_t shared = (1 << LONGEST_CODE) - CEL_RUN_SYMBOLS;
    uint32_t room = 1 << LONGEST_CODE;
    uint64_t total = 1;

    for (int i = 0; i < CEL_RUN_SYMBOLS; i++)
        total += counts[i];
    for (int i = 0; i < CEL_RUN_SYMBOLS; i++) {
        int power = 31 - __builtin_clz((unsigned)(1 + counts[i] * shared / total));
        lengths[i] = (uint8_t)(LONGEST_CODE - power);
        room -= 1U << power;
    }
    /* Inflaters refuse a code with room to spare. The longest code always fits what is left. */
    for (uint64_t least = UINT64_MAX; room > 0;) {
        uint64_t most = 0;
        for (int i = 0; i < CEL_RUN_SYMBOLS; i++) {
            uint64_t gain = (uint64_t)(2 * counts[i] + 1) << lengths[i];
            if (lengths[i] <= 1 || 1U << (LONGEST_CODE - lengths[i]) > room)
                continue;
            if (gain >= least) {
                room -= 1U << (LONGEST_CODE - lengths[i]--);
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
    uint32_t reversed = 0;

    for (; count > 0; count--, bits >>= 1)
        reversed = reversed << 1 | (bits & 1);
    return reversed;
}

void
cel_run_code_fit(cel_run_code_t *code, const uint8_t *data, size_t size)
{
    uint32_t counts[CEL_RUN_SYMBOLS] = {0}, next[LONGEST_CODE + 2] = {0};

    for (size_t start = 0; start + SAMPLE_SIZE <= size; start += SAMPLE_STEP)
        count_symbols(data + start, SAMPLE_SIZE, counts);
    choose_lengths(counts, code->lengths);
    for (int i = 0; i < CEL_RUN_SYMBOLS; i++)
        next[code->lengths[i] + 1]++;
    for (int length = 2; length <= LONGEST_CODE; length++)
        next[length] = (next[length - 1] + next[length]) << 1;
    for (int i = 0; i < CEL_RUN_SYMBOLS; i++)
        code->bits[i] = reverse(next[code->lengths[i]]++, code->lengths[i]);
}

/* Up to 56 bits. It stores a whole word, past the bytes that are finished. */
CEL_INLINE void
put(bit_writer_t *writer, uint64_t bits, unsigned count)
{
    writer->bits |= bits << writer->count;
    writer->count += count;
    uint64_t word = htole64(writer->bits);
    memcpy(writer->out, &word, sizeof word);
    writer->out += writer->count / 8;
    writer->bits >>= writer->count & ~7U;
    writer->count %= 8;
}

CEL_INLINE void
put_symbol(bit_writer_t *writer, const cel_run_code_t *code, unsigned symbol)
{
    put(writer, code->bits[symbol], code->lengths[symbol]);
}

CEL_INLINE void
put_four(bit_writer_t *writer, const cel_run_code_t *code, const uint8_t *bytes)
{
    unsigned a = code->lengths[bytes[0]], b = code->lengths[bytes[1]], c = code->lengths[bytes[2]],
             d = code->lengths[bytes[3]];
    uint64_t low = code->bits[bytes[0]] | code->bits[bytes[1]] << a,
             high = code->bits[bytes[2]] | code->bits[bytes[3]] << c;

    put(writer, low | high << (a + b), a + b + c + d);
}

/* Every length is written in four bits. Of the two distances, the first, 1, is the bit 0. */
CEL_INLINE void
put_header(bit_writer_t *writer, const cel_run_code_t *code, bool is_last)
{
    const unsigned has_own_codes = 2, repeat_symbols = 3, length_symbols = 16, distances = 2;

    put(writer, is_last, 1);
    put(writer, has_own_codes, 2);
    put(writer, CEL_RUN_SYMBOLS - 257, 5);
    put(writer, distances - 1, 5);
    put(writer, repeat_symbols + length_symbols - 4, 4);
    put(writer, 0, 3 * repeat_symbols);
    for (unsigned i = 0; i < length_symbols; i++)
        put(writer, 4, 3);
    for (unsigned i = 0; i < CEL_RUN_SYMBOLS + distances; i++)
        put(writer, reverse(i < CEL_RUN_SYMBOLS ? code->lengths[i] : 1, 4), 4);
}

CEL_INLINE void
put_block(const cel_run_code_t *code, const uint8_t *data, size_t size, bool is_last, uint8_t **out)
{
    bit_writer_t writer = {.out = *out};
    size_t i = 0;

    put_header(&writer, code, is_last);
    while (i + WORD <= size) {
        if (word_at(data + i) != 0) {
            put_four(&writer, code, data + i);
            put_four(&writer, code, data + i + 4);
            i += WORD;
            continue;
        }
        size_t zeros = count_zeros(data + i, size - i);
        match_t match = match_of(zeros - 1);
        put_symbol(&writer, code, 0);
        put_symbol(&writer, code, match.symbol);
        put(&writer, match.extra, match.extra_count + 1);
        i += zeros;
    }
    for (; i < size; i++)
        put_symbol(&writer, code, data[i]);
    put_symbol(&writer, code, END_OF_BLOCK);
    /* An empty stored block reaches the end of a byte. */
    put(&writer, 0, is_last ? 0 : 3);
    put(&writer, 0, -writer.count % 8);
    put(&writer, is_last ? 0 : 0xffff0000, is_last ? 0 : 32);
    *out = writer.out;
}

CEL_DEFINE_TWINS(put_block,
                 (const cel_run_code_t *code, const uint8_t *data, size_t size, bool is_last,
                  uint8_t **out),
                 (code, data, size, is_last, out))

size_t
cel_deflate_runs(const cel_run_code_t *code, const uint8_t *data, size_t size, bool is_last,
                 uint8_t *out)
{
    uint8_t *end = out;

    CEL_TWIN(put_block, cel_use_avx2())(code, data, size, is_last, &end);
    return (size_t)(end - out);
}
