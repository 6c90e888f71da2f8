#include "image/deflate-runs.h"

/* Bytes are taken a word at a time, and only whole words of zeros make a run. */
enum {
    WORD = 8,
    LONGEST_MATCH = 256,
    SAMPLE_SIZE = 256,
    SAMPLE_STEP = 4099 /* a prime, which the length of a row is unlikely to share a factor with */
};

/* Up to LONGEST_MATCH. */
static unsigned
count_zeros(const uint8_t *data, size_t size)
{
    unsigned count = 0;

    while (count < LONGEST_MATCH && count + WORD <= size && cel_word_at(data + count) == 0)
        count += WORD;
    return count;
}

static void
count_symbols(const uint8_t *data, size_t size, uint32_t counts[CEL_DEFLATE_SYMBOLS])
{
    for (size_t i = 0; i + WORD <= size;) {
        unsigned zeros = count_zeros(data + i, size - i);
        if (zeros > 0) {
            counts[0]++;
            counts[cel_deflate_length(zeros - 1).symbol]++;
            i += zeros;
            continue;
        }
        for (size_t end = i + WORD; i < end; i++)
            counts[data[i]]++;
    }
}

void
cel_run_code_fit(cel_huffman_code_t *code, const uint8_t *data, size_t size)
{
    uint32_t counts[CEL_DEFLATE_SYMBOLS] = {0};

    for (size_t start = 0; start + SAMPLE_SIZE <= size; start += SAMPLE_STEP)
        count_symbols(data + start, SAMPLE_SIZE, counts);
    for (int i = 0; i < CEL_DEFLATE_SYMBOLS; i++)
        counts[i] = 2 * counts[i] + 1;
    cel_huffman_code_fit(code, counts, CEL_DEFLATE_SYMBOLS);
}

CEL_INLINE void
put_block(const cel_huffman_code_t *code, const uint8_t *data, size_t size, bool is_last,
          uint8_t **out)
{
    /* Of the two distances, the first, 1, is the bit 0. */
    static const cel_huffman_code_t distances = {.lengths = {1, 1}};
    cel_bit_writer_t writer =
        cel_deflate_open_block((cel_bit_writer_t){.out = *out}, code, &distances, is_last);
    size_t i = 0;

    while (i + WORD <= size) {
        if (cel_word_at(data + i) != 0) {
            cel_put_four(&writer, code, data + i);
            cel_put_four(&writer, code, data + i + 4);
            i += WORD;
            continue;
        }
        unsigned zeros = count_zeros(data + i, size - i);
        cel_deflate_number_t length = cel_deflate_length(zeros - 1);
        length.extra_count++;
        cel_put_symbol(&writer, code, 0);
        cel_put_number(&writer, code, length);
        i += zeros;
    }
    for (; i < size; i++)
        cel_put_symbol(&writer, code, data[i]);
    cel_put_symbol(&writer, code, CEL_DEFLATE_END);
    *out = cel_deflate_flush(writer, is_last);
}

CEL_DEFINE_TWINS(put_block,
                 (const cel_huffman_code_t *code, const uint8_t *data, size_t size, bool is_last,
                  uint8_t **out),
                 (code, data, size, is_last, out))

size_t
cel_deflate_runs(const cel_huffman_code_t *code, const uint8_t *data, size_t size, bool is_last,
                 uint8_t *out)
{
    uint8_t *end = out;

    CEL_TWIN(put_block, cel_use_avx2())(code, data, size, is_last, &end);
    return (size_t)(end - out);
}
