/* Sprites' names, their natural order, and the animations that they make. */
#ifndef CEL_SHEET_NAMES_H
#define CEL_SHEET_NAMES_H

#include "sheet/packer.h"

/* Refuses what no format could hold. */
cel_status_t cel_check_name(const char *name, cel_error_t *error);

/* These name a sprite as given, as NAME.png, and as a clip's NAME_0000.png. */
cel_status_t cel_sprite_name(cel_sheet_sprite_t *sprite, const char *name, cel_error_t *error);
cel_status_t cel_sprite_name_still(cel_sheet_sprite_t *sprite, const char *name,
                                   cel_error_t *error);
cel_status_t cel_sprite_name_frame(cel_sheet_sprite_t *sprite, const char *clip, uint64_t number,
                                   cel_error_t *error);

/* Says what it is made from, and so whether it is a companion map. `file` may be NULL. */
cel_status_t cel_sprite_set_source(const cel_packer_t *packer, cel_sheet_sprite_t *sprite,
                                   const char *source, const char *file, cel_error_t *error);

/* Gives name templates its tag, in place of any earlier one, and its place there. */
cel_status_t cel_sprite_set_tag(cel_sheet_sprite_t *sprite, const char *tag, uint64_t place,
                                cel_error_t *error);

/* The length of a source without its extension. A dot in "hero.idle" starts none. */
size_t cel_source_length(const char *source);

/* Keeps it on one page with the others of `animation`. Its number then makes no animation. */
cel_status_t cel_sprite_join(cel_sheet_sprite_t *sprite, const char *animation, cel_error_t *error);

/* Gives it back the name that a skin knows it by. It then belongs to no animation. */
void cel_sprite_drop_extension(cel_sheet_sprite_t *sprite);

/*
 * Puts the packer's sprites in natural order, with each animation's together, and names them by its
 * template. Two of one name are refused.
 */
cel_status_t cel_sprites_sort(cel_packer_t *packer, cel_error_t *error);

/* The name of its frame in the sheet. */
static inline const char *
cel_sprite_label(const cel_sheet_sprite_t *sprite)
{
    return sprite->label ? sprite->label : sprite->name;
}

/* How many of `count` sorted sprites make an animation with the first; 0 if it is in none. */
size_t cel_sprites_animation_length(const cel_sheet_sprite_t *sprites, size_t count);

#endif
