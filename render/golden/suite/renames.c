/*
 * Pairs the shots that lack a golden with the goldens whose scenes are gone. It comes before any
 * shots are selected, so that shards and filtered runs make the same pairs.
 */
#include "golden/suite/drawn-shot.h"

#include "base/filename.h"
#include "base/parallel.h"
#include "base/sort.h"
#include "golden/blame/likeness.h"
#include "golden/suite/layout.h"

#include <stdlib.h>

#define LEAST_SCORE 0.6
#define SAME_NAME_SCORE 0.25

enum {
    MOST_CANDIDATES = 48 /* for one shot */
};

/* A shot without a golden, or a golden without a scene. */
typedef struct loner {
    char *golden, *scene; /* absolute; NULL once a golden has been taken */
    cel_traits_t traits;
    cel_digest_t pixels;   /* empty if it is not known */
    cel_subject_t subject; /* a shot's */
    double score;          /* of a shot with its best golden */
} loner_t;

typedef CEL_ARRAY(loner_t) loners_t;

/* The goldens that share a clue. Those before `first_free` have been taken. */
typedef struct holders {
    CEL_ARRAY(loner_t *) goldens;
    size_t first_free;
} holders_t;

typedef struct search {
    cel_test_run_t *run;
    loners_t shots, goldens;
    cel_map_t seen;       /* the goldens that have a shot, or have been looked at */
    cel_map_t clues;      /* from what clue_of() gives to a holders_t */
    cel_map_t extensions; /* those of the scenes that are gone, in lower case */
} search_t;

static void
finish_loner(loner_t *loner)
{
    free(loner->golden);
    free(loner->scene);
    free(loner->traits.items);
}

/* What the golden's name has after its scene's: ".png", or "@LABEL.png". */
static const char *
ending_of(const loner_t *loner)
{
    const char *golden = cel_filename_base(loner->golden), *scene = cel_filename_base(loner->scene);
    size_t stem = (size_t)(cel_filename_extension(scene) - scene);

    if (strncmp(golden, scene, strlen(scene)) == 0)
        return golden + strlen(scene);
    return strncmp(golden, scene, stem) == 0 ? golden + stem : golden;
}

static bool
note(loner_t *loner, const cel_manifest_t *manifest, const cel_image_t *image)
{
    loner->pixels = cel_digest_pixels(image);
    return cel_traits_list(manifest, &loner->traits);
}

static bool
add_shots(search_t *search, const cel_source_t *source)
{
    for (size_t i = 0; i < source->shots.count; i++) {
        const cel_shot_settings_t *settings = &source->shots.items[i];
        loner_t shot = {.golden = cel_source_golden(source, settings),
                        .subject = {source, settings}};
        bool noted = shot.golden &&
                     cel_map_put(&search->seen, shot.golden, strlen(shot.golden), search),
             has_golden = noted && !cel_is_absent(shot.golden);
        if (noted && !has_golden && (shot.scene = strdup(source->absolute)) &&
            CEL_PUSH(search->shots, shot))
            continue;
        free(shot.golden);
        free(shot.scene);
        if (!has_golden)
            return false;
    }
    return true;
}

/* Only a picture that celtree wrote is ever moved. */
static cel_status_t
read_golden(const search_t *search, const char *path, loner_t *loner)
{
    const cel_context_t *context = &search->run->golden_context;
    cel_image_t *image = NULL;
    cel_manifest_t manifest;

    CEL_TRY(cel_manifest_load(context, path, &manifest, NULL));
    cel_status_t status = cel_scene_of_manifest(path, &manifest, &loner->scene, NULL);
    if (status == CEL_OK && *manifest.scene_file && cel_is_absent(loner->scene))
        status = cel_image_load(context, loner->golden, &image, NULL);
    if (image && cel_manifest_describes(&manifest, image) && !note(loner, &manifest, image))
        status = CEL_ERROR_MEMORY;
    cel_image_destroy(image);
    cel_manifest_finish(&manifest);
    return status;
}

static cel_status_t
visit_file(void *data, const char *path, bool unreadable, cel_error_t *error)
{
    search_t *search = data;

    if (unreadable || strcmp(cel_filename_extension(path), CEL_MANIFEST_EXTENSION) != 0)
        return CEL_OK;
    loner_t loner = {.golden = cel_filename_with_extension(path, CEL_GOLDEN_EXTENSION)};
    bool done =
        loner.golden && (cel_map_get(&search->seen, loner.golden, strlen(loner.golden)) ||
                         (cel_map_put(&search->seen, loner.golden, strlen(loner.golden), search) &&
                          read_golden(search, path, &loner) != CEL_ERROR_MEMORY));
    if (done && *loner.pixels.text && (done = CEL_PUSH(search->goldens, loner)))
        return CEL_OK;
    finish_loner(&loner);
    return done ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
find_goldens(search_t *search, cel_error_t *error)
{
    const char *last = "";

    for (size_t i = 0; i < search->shots.count; i++) {
        const cel_source_t *source = search->shots.items[i].subject.source;
        if (source->is_named && strcmp(source->goldens, last) != 0)
            CEL_TRY(cel_walk(last = source->goldens, visit_file, search, error));
    }
    return cel_goldens_walk(search->run, visit_file, search, error);
}

static double
score_of(const loner_t *shot, const loner_t *golden)
{
    if (strcmp(ending_of(shot), ending_of(golden)) != 0)
        return 0;
    return cel_traits_likeness(&shot->traits, &golden->traits) +
           (strcmp(shot->pixels.text, golden->pixels.text) == 0) +
           SAME_NAME_SCORE *
               (strcmp(cel_filename_base(shot->scene), cel_filename_base(golden->scene)) == 0);
}

static size_t
count_clues(const loner_t *loner)
{
    return loner->traits.count + 2;
}

/* A hash of one thing that adds to a score: a trait, the pixels or the scene's name. */
static uint64_t
clue_of(const loner_t *loner, size_t index)
{
    const char *ending = ending_of(loner), *text = index == loner->traits.count
                                                       ? loner->pixels.text
                                                       : cel_filename_base(loner->scene);

    return cel_hash(ending, strlen(ending)) + (index < loner->traits.count
                                                   ? loner->traits.items[index]
                                                   : cel_hash(text, strlen(text)));
}

static bool
index_golden(search_t *search, loner_t *golden)
{
    for (size_t i = 0; i < count_clues(golden); i++) {
        uint64_t clue = clue_of(golden, i);
        holders_t *holders = cel_map_get(&search->clues, &clue, sizeof clue);
        if (!holders && (!(holders = calloc(1, sizeof *holders)) ||
                         !cel_map_put(&search->clues, &clue, sizeof clue, holders))) {
            free(holders);
            return false;
        }
        size_t count = holders->goldens.count;
        if ((count == 0 || holders->goldens.items[count - 1] != golden) &&
            !CEL_PUSH(holders->goldens, golden))
            return false;
    }
    return true;
}

static void
destroy_holders(void *holders)
{
    free(((holders_t *)holders)->goldens.items);
    free(holders);
}

/* Scores free goldens until `budget` is spent. It changes `holders` only if some are taken. */
static void
try_holders(holders_t *holders, loner_t *shot, loner_t **best, size_t *budget)
{
    loner_t **goldens = holders->goldens.items;

    for (size_t i = holders->first_free; i<holders->goldens.count && * budget> 0; i++) {
        if (!goldens[i]->golden) {
            goldens[i] = goldens[holders->first_free++];
            continue;
        }
        double score = score_of(shot, goldens[i]);
        --*budget;
        if (score > shot->score || (score == shot->score && *best && goldens[i] < *best)) {
            *best = goldens[i];
            shot->score = score;
        }
    }
}

/* Trying every pair would be quadratic, so the goldens with the rarest clues are tried first. */
static loner_t *
best_golden(const search_t *search, loner_t *shot)
{
    size_t budget = *shot->pixels.text ? MOST_CANDIDATES : 0;
    loner_t *best = NULL;

    shot->score = LEAST_SCORE;
    for (size_t least = 1; budget > 0 && least <= search->goldens.count; least *= 4) {
        for (size_t i = count_clues(shot); budget > 0 && i-- > 0;) {
            uint64_t clue = clue_of(shot, i);
            holders_t *holders = cel_map_get(&search->clues, &clue, sizeof clue);
            if (holders && holders->goldens.count >= least && holders->goldens.count < 4 * least)
                try_holders(holders, shot, &best, &budget);
        }
    }
    return best;
}

/* A shot that cannot be drawn is nobody's heir; its own check says why. */
static cel_status_t
draw_shot(void *data, size_t index, int worker, cel_error_t *error)
{
    const search_t *search = data;
    loner_t *shot = &search->shots.items[index];
    cel_manifest_t manifest = {0};
    cel_drawn_shot_t drawn;

    (void)worker;
    cel_status_t status = cel_drawn_shot_init(&drawn, search->run, shot->subject, NULL);
    if (status == CEL_OK)
        status = cel_drawn_shot_survey(&drawn, &manifest, NULL);
    if (status == CEL_OK && !note(shot, &manifest, drawn.image))
        status = CEL_ERROR_MEMORY;
    cel_manifest_finish(&manifest);
    cel_drawn_shot_finish(&drawn);
    best_golden(search, shot);
    return status == CEL_ERROR_MEMORY ? cel_out_of_memory(error) : CEL_OK;
}

static int
by_score(const void *first, const void *second)
{
    const loner_t *a = first, *b = second;

    return a->score != b->score ? (a->score > b->score ? -1 : 1) : strcmp(a->golden, b->golden);
}

static void
destroy_rename(void *data)
{
    cel_rename_t *rename = data;

    free(rename->golden);
    free(rename->scene);
    free(rename);
}

static bool
inherit(cel_test_run_t *run, const loner_t *shot, loner_t *golden)
{
    cel_source_t *source = &run->sources.items[shot->subject.source - run->sources.items];
    cel_rename_t *rename = malloc(sizeof *rename);

    if (!rename || !cel_map_put(&run->renames, shot->golden, strlen(shot->golden), rename)) {
        free(rename);
        return false;
    }
    *rename = (cel_rename_t){golden->golden, golden->scene};
    golden->golden = golden->scene = NULL;
    source->is_passed_over = false;
    return !rename->golden ||
           cel_map_put(&run->golden_owners, rename->golden, strlen(rename->golden), source);
}

/* False when out of memory. */
static bool
note_extension(search_t *search, const char *path, bool adds, bool *is_known)
{
    const char *extension = cel_filename_extension(path);
    char lower[16] = "";

    for (size_t i = 0; extension[i] && i + 1 < sizeof lower; i++)
        lower[i] = (char)(extension[i] | 0x20);
    *is_known = cel_map_get(&search->extensions, lower, sizeof lower) != NULL;
    return !adds || cel_map_put(&search->extensions, lower, sizeof lower, search);
}

/* Art files are found by their goldens, so a renamed one must be searched for here. */
static cel_status_t
try_passed_over(search_t *search, cel_error_t *error)
{
    cel_test_run_t *run = search->run;
    bool is_known;

    for (size_t i = 0; i < search->goldens.count; i++)
        if (!note_extension(search, search->goldens.items[i].scene, true, &is_known))
            return cel_out_of_memory(error);
    for (size_t i = 0; i < run->sources.count; i++) {
        cel_source_t *source = &run->sources.items[i];
        note_extension(search, source->path, false, &is_known);
        if (!source->is_passed_over || !is_known)
            continue;
        CEL_TRY(cel_source_read_tentatively(run, source, error));
        if (!add_shots(search, source))
            return cel_out_of_memory(error);
    }
    return CEL_OK;
}

static cel_status_t
find_loners(search_t *search, cel_error_t *error)
{
    cel_test_run_t *run = search->run;
    bool passes_over = false;

    for (size_t i = 0; i < run->sources.count; i++) {
        passes_over |= run->sources.items[i].is_passed_over;
        if (!add_shots(search, &run->sources.items[i]))
            return cel_out_of_memory(error);
    }
    if (search->shots.count > 0 || passes_over)
        CEL_TRY(find_goldens(search, error));
    return try_passed_over(search, error);
}

static cel_status_t
pair_up(search_t *search, cel_error_t *error)
{
    cel_test_run_t *run = search->run;

    CEL_TRY(find_loners(search, error));
    if (search->goldens.count == 0 || search->shots.count == 0)
        return CEL_OK;
    for (size_t i = 0; i < search->goldens.count; i++)
        if (!index_golden(search, &search->goldens.items[i]))
            return cel_out_of_memory(error);
    CEL_TRY(cel_parallel_for(search->shots.count, run->options.jobs, draw_shot, search, error));
    cel_sort(search->shots.items, search->shots.count, sizeof(loner_t), by_score);
    for (size_t i = 0; i < search->shots.count; i++) {
        loner_t *shot = &search->shots.items[i], *golden = best_golden(search, shot);
        if (golden && !cel_map_get(&run->renames, shot->golden, strlen(shot->golden)) &&
            !inherit(run, shot, golden))
            return cel_out_of_memory(error);
    }
    return CEL_OK;
}

static void
finish_loners(loners_t *loners)
{
    for (size_t i = 0; i < loners->count; i++)
        finish_loner(&loners->items[i]);
    free(loners->items);
}

cel_status_t
cel_renames_find(cel_test_run_t *run, cel_error_t *error)
{
    search_t search = {.run = run};
    cel_status_t status = pair_up(&search, error);

    finish_loners(&search.shots);
    finish_loners(&search.goldens);
    cel_map_finish(&search.seen, NULL);
    cel_map_finish(&search.clues, destroy_holders);
    cel_map_finish(&search.extensions, NULL);
    return status;
}

void
cel_renames_finish(cel_test_run_t *run)
{
    cel_map_finish(&run->renames, destroy_rename);
}
