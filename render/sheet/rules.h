/* What a packer's rules, and its caller, say of each sprite. */
#ifndef CEL_SHEET_RULES_H
#define CEL_SHEET_RULES_H

#include "sheet/packer.h"

/* Copies a caller's options, which may be NULL, and refuses any that are out of range. */
cel_status_t cel_sprite_options_read(const cel_sprite_options_t *given,
                                     cel_sprite_options_t *options, cel_error_t *error);

/*
 * The rules that match a sprite's source, file or name, and then `own`, which may be NULL. Threads
 * may ask at once.
 */
cel_sprite_options_t cel_packer_options_for(cel_packer_t *packer, const cel_sheet_sprite_t *sprite,
                                            const cel_sprite_options_t *own);

/* Lets the options replace the details of `image`, which they must fit. */
cel_status_t cel_sprite_options_apply(const cel_sprite_options_t *options, const cel_image_t *image,
                                      cel_sprite_details_t *details, cel_error_t *error);

/* Whether `glob` selects `file` as a path from `folder`, which is NULL or ends in a slash. */
bool cel_glob_selects_file(const char *glob, const char *folder, const char *file);

#endif
