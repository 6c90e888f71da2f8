/*
 * Pairs the shots that lack a golden with the goldens whose scenes are gone. It comes before any
 * shots are selected, so that shards and filtered runs make the same pairs.
 */
#include "golden/suite/drawn-shot.h"

#include "base/filename.h"
#include "base/parallel.h"
#include "golden/blame/likeness.h"
#include "golden/suite/layout.h"

#include <stdlib.h>
#include <strings.h>

#define LEAST_SCORE 0.6
#define SAME_NAME_SCORE 0.25

/* A shot without a golden, or a golden without a scene. */
typedef struct loner {
    char *golden, *scene; /* absolute; NULL once a golden has been taken */
    cel_traits_t traits;
    cel_digest_t pixels;    /* empty if it is not known */
    cel_shot_entry_t entry; /* a shot's, with no more than it takes to draw it */
    double score;           /* of a shot with its best golden */
} loner_t;

typedef CEL_ARRAY(loner_t) loners_t;

typedef struct search {
    cel_test_run_t *run;
    loners_t shots, goldens;
    cel_map_t seen; /* the goldens that have a shot, or have been looked at */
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
        loner_t shot = {
            .golden = cel_source_golden(source, settings),
            .entry = {.shot.scene = source->path, .source = source, .settings = settings}};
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
        const cel_source_t *source = search->shots.items[i].entry.source;
        if (source->is_named && strcmp(source->goldens, last) != 0)
            CEL_TRY(cel_walk(last = source->goldens, visit_file, search, error));
    }
    return cel_goldens_walk(search->run, visit_file, search, error);
}

static double
score_of(const loner_t *shot, const loner_t *golden)
{
    if (!golden->golden || !*shot->pixels.text || strcmp(ending_of(shot), ending_of(golden)) != 0)
        return 0;
    return cel_traits_likeness(&shot->traits, &golden->traits) +
           (strcmp(shot->pixels.text, golden->pixels.text) == 0) +
           SAME_NAME_SCORE *
               (strcmp(cel_filename_base(shot->scene), cel_filename_base(golden->scene)) == 0);
}

static loner_t *
best_golden(const search_t *search, loner_t *shot)
{
    loner_t *best = NULL;

    shot->score = LEAST_SCORE;
    for (size_t i = 0; i < search->goldens.count; i++) {
        double score = score_of(shot, &search->goldens.items[i]);
        if (score > shot->score) {
            best = &search->goldens.items[i];
            shot->score = score;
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
    cel_status_t status = cel_drawn_shot_init(&drawn, search->run, &shot->entry, CEL_EDITION, NULL);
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
    cel_source_t *source = &run->sources.items[shot->entry.source - run->sources.items];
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

/* A file that a search took for its golden's sake has none under its new name. */
static cel_status_t
try_passed_over(search_t *search, cel_source_t *source, cel_error_t *error)
{
    for (size_t i = 0; i < search->goldens.count; i++) {
        if (strcasecmp(cel_filename_extension(search->goldens.items[i].scene),
                       cel_filename_extension(source->path)) == 0) {
            CEL_TRY(cel_source_read_tentatively(search->run, source, error));
            return add_shots(search, source) ? CEL_OK : cel_out_of_memory(error);
        }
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
    for (size_t i = 0; i < run->sources.count; i++)
        if (run->sources.items[i].is_passed_over)
            CEL_TRY(try_passed_over(search, &run->sources.items[i], error));
    return CEL_OK;
}

static cel_status_t
pair_up(search_t *search, cel_error_t *error)
{
    cel_test_run_t *run = search->run;

    CEL_TRY(find_loners(search, error));
    if (search->goldens.count == 0 || search->shots.count == 0)
        return CEL_OK;
    CEL_TRY(cel_parallel_for(search->shots.count, run->options.jobs, draw_shot, search, error));
    qsort(search->shots.items, search->shots.count, sizeof(loner_t), by_score);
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
    return status;
}

void
cel_renames_finish(cel_test_run_t *run)
{
    cel_map_finish(&run->renames, destroy_rename);
}
