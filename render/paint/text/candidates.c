#include "paint/text/candidates.h"

#include "base/sort.h"

#include <stdlib.h>

/* Past any real distance, so that one side is used up before the other is tried. */
#define OTHER_SIDE 2000.0

static double
distance_to(const double range[2], double wanted, bool prefers_less)
{
    double gap = cel_clamp(wanted, range[0], range[1]) - wanted;

    return cel_min(fabs(gap), OTHER_SIDE - 1) +
           (gap != 0 && (gap < 0) != prefers_less ? OTHER_SIDE : 0);
}

/* CSS goes by stretch, then slant, then weight. From 400 it looks up to 500 before it looks down.
 */
static double
distance(const cel_traits_t *traits, const cel_font_style_t *style)
{
    const bool is_near = style->weight >= 400 && style->weight <= 500 &&
                         traits->weight[0] > style->weight && traits->weight[0] <= 500;
    double weight = is_near ? (traits->weight[0] - style->weight) / OTHER_SIDE
                            : distance_to(traits->weight, style->weight, style->weight <= 500);

    return 1e7 * distance_to(traits->stretch, style->stretch, style->stretch <= 100) +
           1e4 * !(style->slant > 0 ? traits->italic : traits->upright) + weight;
}

static void
add(cel_candidates_t *candidates, cel_candidate_t candidate)
{
    const int64_t place = (int64_t)candidates->list.count + 1;

    candidate.distance = distance(&candidate.traits, &candidates->face->request.style);
    /* As with @font-face, the last font to be given a family wins. */
    candidate.rank = candidate.owner && candidate.owner->family ? -place : place;
    candidates->failed |= !CEL_PUSH(candidates->list, candidate);
}

static int
compare(const void *first, const void *second)
{
    const cel_candidate_t *a = first, *b = second;

    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    int by_path = a->machine.path ? strcmp(a->machine.path, b->machine.path) : 0;
    return by_path ? by_path : (a->rank > b->rank) - (a->rank < b->rank);
}

static void
sort(cel_candidates_t *candidates)
{
    if (candidates->list.count > 1)
        cel_sort(candidates->list.items, candidates->list.count, sizeof(cel_candidate_t), compare);
}

/* Adds the typefaces that their file calls `family`, or all of them if that is NULL. */
static void
add_own(cel_candidates_t *candidates, const cel_own_font_t *font, const char *family)
{
    for (size_t i = font->file->count, first = 0; first < i; first++) {
        /* Ranks fall for a renamed font, whose first typeface must still win. */
        cel_typeface_t *typeface = &font->file->typefaces[font->family ? i - 1 - first : first];
        if (!family || cel_typeface_is_named(typeface, family))
            add(candidates, (cel_candidate_t){cel_own_font_traits(font, typeface), typeface, font});
    }
}

/* A renamed font keeps its file's family, unless something else answers to that. */
static void
add_own_family(cel_candidates_t *candidates, const char *family, bool is_built_in)
{
    const cel_fonts_t *own = candidates->face->own;

    for (size_t i = 0; own && i < own->count; i++)
        if (own->items[i]->family && cel_is_same_family(own->items[i]->family, family))
            add_own(candidates, own->items[i], NULL);
    const bool is_taken =
        candidates->list.count > 0 || (is_built_in && !candidates->face->is_closed);
    for (size_t i = 0; own && i < own->count; i++)
        if (!own->items[i]->family || !is_taken)
            add_own(candidates, own->items[i], family);
}

/* Only the best is kept, since trying one means reading its file. */
static void
add_machine(cel_candidates_t *candidates, cel_machine_faces_t *faces)
{
    for (size_t i = 0; i < faces->count; i++)
        add(candidates,
            (cel_candidate_t){.traits = faces->items[i].traits, .machine = faces->items[i]});
    free(faces->items);
    sort(candidates);
    candidates->list.count = candidates->list.count > 0;
}

void
cel_candidates_of_family(cel_candidates_t *candidates, const char *family)
{
    const cel_family_alias_t *alias = cel_built_in_alias(family);
    const bool is_closed = candidates->face->is_closed;
    cel_machine_faces_t faces = {0};

    candidates->list.count = 0;
    add_own_family(candidates, family, alias);
    if (candidates->list.count > 0) {
        sort(candidates);
    } else if (alias && alias->is_generic && is_closed) {
        cel_candidates_of_own(candidates);
    } else if (alias) {
        cel_candidates_of_built_in(candidates, alias);
    } else if (!is_closed && *family) {
        candidates->failed |= !cel_machine_list(family, &faces);
        add_machine(candidates, &faces);
    }
}

void
cel_candidates_of_own(cel_candidates_t *candidates)
{
    const cel_fonts_t *own = candidates->face->own;

    candidates->list.count = 0;
    for (size_t i = 0; own && i < own->count; i++)
        add_own(candidates, own->items[i], NULL);
    /* An emoji font has digits and a space too, which ordinary text should not get. */
    for (size_t i = 0; i < candidates->list.count; i++) {
        cel_candidate_t *each = &candidates->list.items[i];
        each->distance += each->typeface->is_color ? 1e12 : 0;
        /* A font that is given a family wins a tie, and otherwise the one of the highest version.
         */
        each->rank = (int64_t)i -
                     ((int64_t)(each->owner->family ? UINT32_MAX : each->typeface->version) << 24);
    }
    sort(candidates);
}

void
cel_candidates_of_built_in(cel_candidates_t *candidates, const cel_family_alias_t *alias)
{
    candidates->list.count = 0;
    for (size_t i = 0; i < cel_built_in_count; i++) {
        const cel_built_in_face_t *face = &cel_built_in_faces[i];
        if (strcmp(face->family, alias->family) == 0 &&
            (!alias->is_condensed || face->traits.stretch[0] < 100))
            add(candidates, (cel_candidate_t){.traits = face->traits, .built_in = face});
    }
    sort(candidates);
}

void
cel_candidates_of_machine(cel_candidates_t *candidates, const char *generic, uint32_t code)
{
    const cel_face_request_t *wanted = &candidates->face->request;
    const cel_fallback_request_t request = {generic, wanted->language, wanted->style.weight >= 600,
                                            wanted->style.slant > 0};
    cel_machine_faces_t faces = {0};

    candidates->list.count = 0;
    if (!candidates->face->is_closed)
        candidates->failed |= !cel_machine_fall_back(&request, code, &faces);
    add_machine(candidates, &faces);
}

bool
cel_candidates_load(cel_candidates_t *candidates, cel_candidate_t *candidate)
{
    if (candidate->built_in) {
        candidate->typeface = cel_built_in_typeface(candidate->built_in);
        candidates->failed |= !candidate->typeface;
    } else if (!candidate->owner) {
        candidates->failed |=
            cel_machine_typeface(&candidate->machine, &candidate->typeface, NULL) != CEL_OK;
        if (candidate->typeface)
            candidate->traits = candidate->typeface->traits;
    }
    return candidate->typeface;
}
