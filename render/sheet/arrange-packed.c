/*
 * Sharing sprites out among pages. The unit is a bundle: an animation, or one other sprite. A
 * picture is stored once in a page, and again in another only for an animation that needs it there.
 */
#include "base/sort.h"
#include "sheet/arrange.h"
#include "sheet/names.h"

#include <stdlib.h>

typedef struct bundle {
    size_t first, count; /* of the sprites */
    int64_t area;
} bundle_t;

typedef struct picture_state {
    size_t draft;     /* the number of the last draft that held it */
    size_t piece;     /* its index there */
    size_t placement; /* its latest, counting from 1 */
} picture_state_t;

typedef struct pager {
    const cel_packer_t *packer;
    cel_arrangement_t *arrangement;
    picture_state_t *pictures;
    CEL_ARRAY(bundle_t) waiting, chosen;
    cel_layout_t draft; /* the pictures of the chosen bundles */
    size_t draft_number;
    cel_error_t *error;
} pager_t;

static picture_state_t *
state_of(const pager_t *pager, size_t sprite)
{
    return &pager->pictures[pager->packer->sprites.items[sprite].picture->number];
}

/* Lists the distinct pictures of `count` bundles, and gives their area with padding. */
static int64_t
make_draft(pager_t *pager, const bundle_t *bundles, size_t count)
{
    const cel_packer_t *packer = pager->packer;
    int64_t area = 0;

    pager->draft_number++;
    pager->draft.count = 0;
    for (const bundle_t *bundle = bundles; bundle < bundles + count; bundle++) {
        for (size_t i = bundle->first; i < bundle->first + bundle->count; i++) {
            picture_state_t *state = state_of(pager, i);
            if (state->draft == pager->draft_number)
                continue;
            cel_piece_t piece = cel_piece_of(packer->sprites.items[i].picture);
            state->draft = pager->draft_number;
            state->piece = pager->draft.count;
            pager->draft.pieces[pager->draft.count++] = piece;
            area += (int64_t)(piece.width + packer->rules.padding) *
                    (piece.height + packer->rules.padding);
        }
    }
    return area;
}

static cel_status_t
keep_draft(pager_t *pager, const bundle_t *bundles, size_t count)
{
    cel_arrangement_t *arrangement = pager->arrangement;
    cel_page_plan_t page = {pager->draft.width, pager->draft.height, arrangement->placements.count,
                            pager->draft.count};

    if (!CEL_RESERVE(arrangement->placements, page.placement_count) ||
        !CEL_PUSH(arrangement->pages, page))
        return cel_out_of_memory(pager->error);
    arrangement->placements.count += page.placement_count;
    for (const bundle_t *bundle = bundles; bundle < bundles + count; bundle++) {
        for (size_t i = bundle->first; i < bundle->first + bundle->count; i++) {
            picture_state_t *state = state_of(pager, i);
            size_t placement = page.first_placement + state->piece;
            arrangement->placements.items[placement] = (cel_sprite_place_t){
                pager->packer->sprites.items[i].picture, pager->draft.pieces[state->piece],
                arrangement->pages.count - 1};
            arrangement->placement_of_sprite[i] = placement;
            state->placement = placement + 1;
        }
    }
    return CEL_OK;
}

static cel_status_t
fit_quickly(pager_t *pager, const bundle_t *bundles, size_t count, bool *fits)
{
    make_draft(pager, bundles, count);
    CEL_TRY(cel_layout_search(&pager->draft, &pager->packer->rules, 0, pager->error));
    *fits = pager->draft.width > 0;
    return CEL_OK;
}

/* Makes a page of the bundles if they fit, with their share of the whole sheet's effort. */
static cel_status_t
make_page(pager_t *pager, const bundle_t *bundles, size_t count, bool *fits)
{
    make_draft(pager, bundles, count);
    size_t sprites = 0;
    for (size_t i = 0; i < count; i++)
        sprites += bundles[i].count;
    CEL_TRY(cel_layout_search(&pager->draft, &pager->packer->rules,
                              (double)sprites / (double)pager->packer->sprites.count,
                              pager->error));
    *fits = pager->draft.width > 0;
    return *fits ? keep_draft(pager, bundles, count) : CEL_OK;
}

static void
add_waiting(pager_t *pager, bundle_t bundle)
{
    bundle.area = make_draft(pager, &bundle, 1);
    pager->waiting.items[pager->waiting.count++] = bundle;
}

/* An animation that only just fits gets a page to itself, and one that does not is split up. */
static cel_status_t
add_animation(pager_t *pager, bundle_t bundle)
{
    bool fits;

    CEL_TRY(fit_quickly(pager, &bundle, 1, &fits));
    if (fits) {
        add_waiting(pager, bundle);
        return CEL_OK;
    }
    CEL_TRY(make_page(pager, &bundle, 1, &fits));
    for (size_t i = 0; !fits && i < bundle.count; i++)
        add_waiting(pager, (bundle_t){bundle.first + i, 1, 0});
    return CEL_OK;
}

static int
compare_bundles(const void *first, const void *second)
{
    const bundle_t *a = first, *b = second;

    return a->area != b->area ? (a->area < b->area) - (a->area > b->area)
                              : (a->first > b->first) - (a->first < b->first);
}

static cel_status_t
list_bundles(pager_t *pager)
{
    size_t count = pager->packer->sprites.count;

    for (size_t i = 0, length; i < count; i += MAX(length, 1)) {
        length = cel_sprites_animation_length(&pager->packer->sprites.items[i], count - i);
        if (length > 1)
            CEL_TRY(add_animation(pager, (bundle_t){i, length, 0}));
        else
            add_waiting(pager, (bundle_t){i, 1, 0});
    }
    cel_sort(pager->waiting.items, pager->waiting.count, sizeof(bundle_t), compare_bundles);
    return CEL_OK;
}

/* Moves as many waiting bundles from `start` as still fit to the chosen: doubling, then halving. */
static cel_status_t
choose_run(pager_t *pager, size_t start)
{
    bundle_t *run = pager->waiting.items + start;
    size_t available = pager->waiting.count - start, good = 0, bad = available + 1;

    while (good + 1 < bad) {
        size_t length = bad > available ? MIN(2 * good + 1, available) : (good + bad) / 2;
        bool fits;
        memcpy(pager->chosen.items + pager->chosen.count, run, length * sizeof *run);
        CEL_TRY(fit_quickly(pager, pager->chosen.items, pager->chosen.count + length, &fits));
        *(fits ? &good : &bad) = length;
    }
    pager->chosen.count += good;
    pager->waiting.count -= good;
    memmove(run, run + good, (available - good) * sizeof *run);
    return CEL_OK;
}

/* The largest bundles go first, and ever smaller ones fill what they leave. */
static cel_status_t
choose_page(pager_t *pager)
{
    pager->chosen.count = 0;
    for (size_t start = 0; start < pager->waiting.count;) {
        CEL_TRY(choose_run(pager, start));
        int64_t smaller =
            start < pager->waiting.count ? pager->waiting.items[start].area * 3 / 4 : 0;
        while (start < pager->waiting.count && pager->waiting.items[start].area > smaller)
            start++;
    }
    return CEL_OK;
}

/* A lone sprite whose picture is in a page already needs no place of its own. */
static void
drop_stored(pager_t *pager)
{
    size_t kept = 0;

    for (size_t i = 0; i < pager->waiting.count; i++) {
        bundle_t bundle = pager->waiting.items[i];
        size_t placement = state_of(pager, bundle.first)->placement;
        if (bundle.count == 1 && placement > 0)
            pager->arrangement->placement_of_sprite[bundle.first] = placement - 1;
        else
            pager->waiting.items[kept++] = bundle;
    }
    pager->waiting.count = kept;
}

static cel_status_t
make_pages(pager_t *pager)
{
    bundle_t all = {0, pager->packer->sprites.count, 0};
    bool fits;

    CEL_TRY(make_page(pager, &all, 1, &fits));
    if (fits)
        return CEL_OK;
    CEL_TRY(list_bundles(pager));
    for (drop_stored(pager); pager->waiting.count > 0; drop_stored(pager)) {
        CEL_TRY(choose_page(pager));
        CEL_TRY(make_page(pager, pager->chosen.items, pager->chosen.count, &fits));
    }
    return CEL_OK;
}

cel_status_t
cel_arrange_packed(const cel_packer_t *packer, cel_arrangement_t *arrangement, cel_error_t *error)
{
    pager_t pager = {.packer = packer, .arrangement = arrangement, .error = error};

    pager.pictures = calloc(packer->pictures.count, sizeof *pager.pictures);
    pager.draft.pieces = calloc(packer->pictures.count, sizeof *pager.draft.pieces);
    bool ready = pager.pictures && pager.draft.pieces &&
                 CEL_RESERVE(pager.waiting, packer->sprites.count) &&
                 CEL_RESERVE(pager.chosen, packer->sprites.count);
    cel_status_t status = ready ? make_pages(&pager) : cel_out_of_memory(error);
    free(pager.pictures);
    free(pager.draft.pieces);
    free(pager.waiting.items);
    free(pager.chosen.items);
    return status;
}
