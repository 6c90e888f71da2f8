/*
 * Deflate with no search for repeats: Huffman codes, and runs of zeros. Most filtered pictures have
 * little else to gain, and this is several times as quick.
 */
#ifndef CEL_IMAGE_DEFLATE_RUNS_H
#define CEL_IMAGE_DEFLATE_RUNS_H

#include "image/deflate-code.h"

/* From a sample of `data`; the code can hold any bytes. */
void cel_run_code_fit(cel_huffman_code_t *code, const uint8_t *data, size_t size);

/* Writes a block that ends on a whole byte, and returns its size. */
size_t cel_deflate_runs(const cel_huffman_code_t *code, const uint8_t *data, size_t size,
                        bool is_last, uint8_t *out);

#endif
