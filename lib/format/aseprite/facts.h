#ifndef CEL_FORMAT_ASEPRITE_FACTS_H
#define CEL_FORMAT_ASEPRITE_FACTS_H

#include "format/aseprite/document.h"
#include "format/facts.h"

/*
 * Adds the file's facts to `count` lists: one for them all, or one for each frame. The first has
 * those of no frame, such as the tags. These functions give false or NULL when out of memory.
 */
bool cel_ase_add_facts(const cel_ase_t *ase, cel_facts_t *const *lists, size_t count);

/* An object that leads from the number of each extension to its name. */
json_t *cel_ase_list_extensions(const cel_ase_t *ase);

/* These add members to a fact's values. */
bool cel_ase_note_user_data(json_t *values, const cel_ase_note_t *note, const json_t *extensions);
bool cel_ase_note_color(json_t *values, cel_color_t color);

#endif
