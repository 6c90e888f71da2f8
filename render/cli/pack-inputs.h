/* What `pack` reads: its operands sorted into scenes, sheets and images, with folders walked. */
#ifndef CEL_CLI_PACK_INPUTS_H
#define CEL_CLI_PACK_INPUTS_H

#include "files.h"
#include "options.h"

/* It starts as all zeros. Every string is its own. */
typedef struct cli_pack_inputs {
    const char *also;          /* the formats that a search takes besides; the caller's */
    cli_words_t scenes, stems; /* for a scene found in a folder, its path there; otherwise "" */
    cli_words_t sheets;        /* their descriptions */
    cli_words_t images, names; /* a frame name for each image */
    size_t unread;             /* how many pictures in folders were left out, each with a warning */
    size_t passed_over;        /* how many files in folders `also` could have taken */
} cli_pack_inputs_t;

/* `output` is the sheet's path, which a folder may hold from an earlier run. */
int cli_pack_inputs_find(cli_pack_inputs_t *inputs, cli_words_t operands, const char *output,
                         const char *root);

/* Adds the sheets to each packer. Their pages stop being images to pack. */
int cli_pack_inputs_add_sheets(cli_pack_inputs_t *inputs, const cel_context_t *context,
                               cel_packer_t *const *packers, size_t packer_count);

void cli_pack_inputs_finish(cli_pack_inputs_t *inputs);

#endif
