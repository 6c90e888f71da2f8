/*
 * Deflate with no search for repeats: Huffman codes, and runs of zeros. Most filtered pictures have
 * little else to gain, and this is several times as quick.
 */
#ifndef CEL_IMAGE_DEFLATE_RUNS_H
#define CEL_IMAGE_DEFLATE_RUNS_H

#include <celtree/base.h>

enum {
    CEL_RUN_SYMBOLS = 286
};

/* For each symbol of deflate's first alphabet. */
typedef struct cel_run_code {
    uint32_t bits[CEL_RUN_SYMBOLS];
    uint8_t lengths[CEL_RUN_SYMBOLS];
} cel_run_code_t;

/* From a sample of `data`; the code can hold any bytes. */
void cel_run_code_fit(cel_run_code_t *code, const uint8_t *data, size_t size);

/* The room that the result may need. */
static inline size_t
cel_deflate_runs_bound(size_t size)
{
    return 2 * size + 1024;
}

/* Writes a block that ends on a whole byte, and returns its size. */
size_t cel_deflate_runs(const cel_run_code_t *code, const uint8_t *data, size_t size, bool is_last,
                        uint8_t *out);

#endif
