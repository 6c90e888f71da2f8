#include "paint/text/match.h"

#include "paint/text/candidates.h"
#include "paint/text/text.h"

#include <stdlib.h>

/* Which typefaces may draw a cluster. */
typedef enum filter {
    ANY,
    COLOR,
    PICTURES, /* colour fonts, and those without letters, such as icon fonts */
    OWN
} filter_t;

typedef struct search {
    cel_candidates_t candidates;
    const uint32_t *codes;
    size_t count;
    const cel_candidate_t *found;
} search_t;

bool
cel_typeface_has(const cel_typeface_t *typeface, const cel_own_font_t *owner, uint32_t code)
{
    hb_codepoint_t glyph;

    return (!owner || owner->ranges.count == 0 ||
            cel_ranges_hold(owner->ranges.items, owner->ranges.count, code)) &&
           hb_font_get_nominal_glyph(typeface->font, code, &glyph);
}

/* HarfBuzz builds a missing letter from its parts, and a missing space or hyphen from another. */
static bool
can_draw(const cel_candidate_t *candidate, uint32_t code)
{
    enum {
        HYPHEN = 0x2010,
        FIXED_HYPHEN = 0x2011
    };
    const cel_typeface_t *typeface = candidate->typeface;
    hb_codepoint_t mark;

    while (!cel_is_ignorable(code) && !cel_typeface_has(typeface, candidate->owner, code)) {
        if (code == FIXED_HYPHEN)
            code = HYPHEN;
        else if (code != ' ' &&
                 cel_category_of(code) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR)
            code = ' ';
        else if (!hb_unicode_decompose(hb_unicode_funcs_get_default(), code, &code, &mark) ||
                 (mark && !cel_typeface_has(typeface, candidate->owner, mark)))
            return false;
    }
    return true;
}

static bool
covers(const cel_candidate_t *candidate, const uint32_t *codes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hb_codepoint_t code = codes[i], whole;
        for (; i + 1 < count &&
               hb_unicode_compose(hb_unicode_funcs_get_default(), code, codes[i + 1], &whole);
             i++)
            code = whole;
        if (!can_draw(candidate, code))
            return false;
    }
    return true;
}

static bool
passes(const cel_candidate_t *candidate, filter_t filter)
{
    switch (filter) {
    case COLOR:
        return candidate->typeface->is_color;
    case PICTURES:
        return candidate->typeface->is_color || !cel_typeface_has(candidate->typeface, NULL, 'a');
    case OWN:
        return candidate->owner;
    case ANY:
        break;
    }
    return true;
}

/* Like each try_ function, it is true once the search is over. */
static bool
try_list(search_t *search, filter_t filter)
{
    cel_candidates_t *candidates = &search->candidates;

    for (size_t i = 0; i < candidates->list.count && !search->found && !candidates->failed; i++) {
        cel_candidate_t *each = &candidates->list.items[i];
        if ((filter == ANY || !each->built_in) && cel_candidates_load(candidates, each) &&
            passes(each, filter) && covers(each, search->codes, search->count))
            search->found = each;
    }
    return search->found || candidates->failed;
}

static bool
try_family(search_t *search, const char *family, filter_t filter)
{
    cel_candidates_of_family(&search->candidates, family);
    return try_list(search, filter);
}

static bool
try_named(search_t *search, filter_t filter)
{
    const char *families = search->candidates.face->request.families;
    char family[CEL_FAMILY_SIZE];

    while (cel_font_next_family(&families, family))
        if (try_family(search, family, filter))
            return true;
    return false;
}

static bool
try_own(search_t *search, filter_t filter)
{
    cel_candidates_of_own(&search->candidates);
    return try_list(search, filter);
}

static bool
try_built_in(search_t *search)
{
    const char *family = search->candidates.face->generic;

    for (size_t next = 0;; family = cel_built_in_faces[next++].family) {
        cel_candidates_of_built_in(&search->candidates, cel_built_in_alias(family));
        if (try_list(search, ANY))
            return true;
        while (next < cel_built_in_count && strcmp(cel_built_in_faces[next].family, family) == 0)
            next++;
        if (next == cel_built_in_count)
            return false;
    }
}

/* The font that has a cluster's mark most often has its letter too. */
static bool
try_machine(search_t *search, const char *generic, filter_t filter)
{
    for (size_t i = 0; i < search->count; i++) {
        if (cel_is_ignorable(search->codes[i]))
            continue;
        cel_candidates_of_machine(&search->candidates, generic, search->codes[i]);
        if (try_list(search, filter))
            return true;
    }
    return false;
}

static bool
try_as_text(search_t *search)
{
    const cel_face_t *face = search->candidates.face;

    return try_named(search, ANY) || (face->is_closed && try_own(search, ANY)) ||
           try_built_in(search) || try_own(search, ANY) || try_machine(search, face->generic, ANY);
}

/* DejaVu has outlines of some emoji, which are the last resort. */
static bool
try_as_emoji(search_t *search)
{
    return try_named(search, PICTURES) || try_own(search, COLOR) ||
           (search->count == 1 && try_named(search, OWN)) || try_own(search, PICTURES) ||
           try_machine(search, "emoji", COLOR);
}

static bool
wants_emoji(const uint32_t *codes, size_t count)
{
    enum {
        KEYCAP = 0x20e3
    };

    if (count == 1 || codes[1] == CEL_AS_TEXT)
        return count == 1 && cel_is_emoji(codes[0]);
    return codes[1] == CEL_AS_EMOJI || codes[1] == KEYCAP || cel_is_emoji(codes[0]) ||
           (cel_is_pictograph(codes[0]) && (codes[1] == CEL_JOINER || cel_is_emoji(codes[1])));
}

/* Finishes the search. If it found nothing, the instance is the face's first. */
static cel_status_t
take_instance(search_t *search, cel_instance_t **instance, cel_error_t *error)
{
    const cel_face_t *face = search->candidates.face;
    const cel_candidate_t *found = search->found;

    if (search->candidates.failed)
        *instance = NULL;
    else if (found)
        *instance = cel_typeface_instance(found->typeface, &found->traits, &face->request.style);
    else
        cel_instance_retain(*instance = face->first);
    free(search->candidates.list.items);
    return *instance ? CEL_OK : cel_out_of_memory(error);
}

cel_status_t
cel_match_cluster(const cel_face_t *face, const uint32_t *codes, size_t count,
                  cel_instance_t **instance, cel_error_t *error)
{
    search_t search = {{face}, codes, count};

    if (!(wants_emoji(codes, count) && try_as_emoji(&search)) && !try_as_text(&search) &&
        count > 1) {
        search.count = 1;
        try_as_text(&search);
    }
    return take_instance(&search, instance, error);
}

static const char *
generic_of(const char *families)
{
    char family[CEL_FAMILY_SIZE];

    while (cel_font_next_family(&families, family))
        if (cel_built_in_alias(family))
            return cel_built_in_alias(family)->generic;
    return "sans-serif";
}

cel_status_t
cel_match_first(cel_face_t *face, cel_error_t *error)
{
    const char *families = face->request.families;
    search_t search = {{face}};
    char family[CEL_FAMILY_SIZE];

    face->generic = generic_of(families);
    while (cel_font_next_family(&families, family) && !try_family(&search, family, ANY))
        CEL_LAYOUT_WARN(&face->warnings, "font-stand-in",
                        "the font family \"%s\" is missing, so another is used", family);
    if (!search.found)
        try_family(&search, face->generic, ANY);
    face->first_owner = search.found ? search.found->owner : NULL;
    return take_instance(&search, &face->first, error);
}
