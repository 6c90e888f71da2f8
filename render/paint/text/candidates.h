/* The typefaces that a family's name may mean, in the order in which CSS would try them. */
#ifndef CEL_PAINT_TEXT_CANDIDATES_H
#define CEL_PAINT_TEXT_CANDIDATES_H

#include "paint/text/built-in.h"
#include "paint/text/face.h"
#include "paint/text/machine.h"

/* One of `owner`, `built_in` and `machine.path` is set. Only an own font has `typeface` at once. */
typedef struct cel_candidate {
    cel_traits_t traits;
    cel_typeface_t *typeface;
    const cel_own_font_t *owner;
    const cel_built_in_face_t *built_in;
    cel_machine_face_t machine;
    double distance; /* from the style that is wanted */
    int64_t rank;    /* the lower wins a tie */
} cel_candidate_t;

/* Each function below replaces the list. Running out of memory sticks. */
typedef struct cel_candidates {
    const cel_face_t *face;
    CEL_ARRAY(cel_candidate_t) list;
    bool failed;
} cel_candidates_t;

/* The list is empty if the family is missing. */
void cel_candidates_of_family(cel_candidates_t *candidates, const char *family);

void cel_candidates_of_own(cel_candidates_t *candidates);
void cel_candidates_of_built_in(cel_candidates_t *candidates, const cel_family_alias_t *alias);

/* What the machine offers for a character, in the look of a `generic` family. */
void cel_candidates_of_machine(cel_candidates_t *candidates, const char *generic, uint32_t code);

/* Sets the candidate's `typeface`. False if it cannot be used. */
bool cel_candidates_load(cel_candidates_t *candidates, cel_candidate_t *candidate);

#endif
