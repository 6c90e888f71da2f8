/* Describing a sheet by a user's template. */
#ifndef CEL_SHEET_TEXT_TEMPLATE_H
#define CEL_SHEET_TEXT_TEMPLATE_H

#include "sheet/packer.h"

/* A template can say everything, in one file. */
extern const cel_format_facts_t cel_template_format;

/* Gives `file` its name and its text, from the packer's template. */
cel_status_t cel_template_describe(const cel_packer_t *packer, const cel_sheet_t *sheet,
                                   cel_sheet_file_t *file, cel_error_t *error);

#endif
