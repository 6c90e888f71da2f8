/* Frames' names from a template such as "{path}/{tag}_{frame:2}". */
#ifndef CEL_SHEET_NAME_TEMPLATE_H
#define CEL_SHEET_NAME_TEMPLATE_H

#include "sheet/packer.h"

cel_status_t cel_name_template_check(const char *text, cel_error_t *error);

/* The name that a checked template gives, to free(); NULL when out of memory. */
char *cel_name_template_fill(const char *text, const cel_provenance_t *origin);

#endif
