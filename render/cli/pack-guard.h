/* What `pack` may replace. */
#ifndef CEL_CLI_PACK_GUARD_H
#define CEL_CLI_PACK_GUARD_H

#include "pack-inputs.h"

/* Refuses a sheet, whose first page goes to `path`, that would replace one of its inputs. */
int cli_sheet_guard_inputs(const cel_sheet_t *sheet, const char *path,
                           const cli_pack_inputs_t *inputs);

/* Refuses one that would replace what is not an earlier version of it. */
int cli_sheet_guard_others(const cel_sheet_t *sheet, const char *path,
                           const cli_pack_inputs_t *inputs);

#endif
