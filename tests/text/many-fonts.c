/* Many font files, on many threads, in renderers that come and go. */
#include "render/pixels.h"

#include <fontconfig/fontconfig.h>
#include <malloc.h>
#include <pthread.h>
#include <unistd.h>

enum {
    FONTS = 48,
    THREADS = 8,
    RENDERERS_PER_THREAD = 24,
    SCENES_PER_RENDERER = 6
};

typedef struct worker {
    pthread_t thread;
    const cel_image_t *expected;
    int index, faults;
} worker_t;

/* Each link is an entry of its own. */
static void
link_fonts(void)
{
    FcPattern *wanted = FcNameParse((const FcChar8 *)"DejaVu Sans:style=Book");
    FcResult result;
    FcPattern *found = FcFontMatch(NULL, wanted, &result);
    FcChar8 *file;

    ck_assert(FcPatternGetString(found, FC_FILE, 0, &file) == FcResultMatch);
    for (int i = 0; i < FONTS; i++) {
        char name[32];
        snprintf(name, sizeof name, "%d.ttf", i);
        ck_assert_int_eq(symlink((const char *)file, name), 0);
    }
    FcPatternDestroy(found);
    FcPatternDestroy(wanted);
}

/* NULL on failure: Check's assertions are for one thread. */
static cel_image_t *
draw(cel_renderer_t *renderer, int font)
{
    cel_scene_t *scene = NULL;
    cel_image_t *image = NULL;
    char json[512];

    snprintf(json, sizeof json,
             "{\"width\": 400, \"height\": 24, \"fonts\": [\"%d.ttf\"], \"root\": {\"type\": "
             "\"text\", \"y\": 16, \"font\": \"12px DejaVu Sans\", \"text\": \"%s\"}}",
             font % FONTS, "Sphinx of black quartz, JUDGE MY VOW 0123456789");
    if (cel_scene_parse(json, strlen(json), "scene.json", NULL, &scene, NULL) == CEL_OK)
        cel_render(renderer, scene, NULL, &image, NULL);
    cel_scene_destroy(scene);
    return image;
}

static cel_image_t *
draw_afresh(void)
{
    cel_renderer_t *renderer = cel_renderer_create();
    cel_image_t *image = draw(renderer, 0);

    cel_renderer_destroy(renderer);
    ck_assert_ptr_nonnull(image);
    return image;
}

static void *
work(void *data)
{
    worker_t *worker = data;
    size_t bytes =
        4 * (size_t)cel_image_width(worker->expected) * (size_t)cel_image_height(worker->expected);
    int font = worker->index * FONTS / THREADS;

    for (int i = 0; i < RENDERERS_PER_THREAD; i++) {
        cel_renderer_t *renderer = cel_renderer_create();
        for (int j = 0; j < SCENES_PER_RENDERER; j++) {
            cel_image_t *image = draw(renderer, font++);
            worker->faults += !image || memcmp(cel_image_pixels(image),
                                               cel_image_pixels(worker->expected), bytes) != 0;
            cel_image_destroy(image);
        }
        cel_renderer_destroy(renderer);
    }
    return NULL;
}

TEST(renderers_on_many_threads_draw_many_fonts_alike)
{
    worker_t workers[THREADS];

    link_fonts();
    cel_image_t *expected = draw_afresh();
    /* The stem of the p. */
    ck_assert_uint_gt(test_pixel(expected, 9, 14) & 255, 100);
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (worker_t){.expected = expected, .index = i};
        ck_assert_int_eq(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(workers[i].faults, 0);
    cel_image_destroy(expected);
}

/* LeakSanitizer cannot judge this: see lsan.supp. Its heap does not show in mallinfo2(). */
TEST(a_renderer_gives_back_the_memory_of_its_fonts)
{
    enum {
        WARM_UP = 10,
        ROUNDS = 40
    };
    size_t before = 0;

    link_fonts();
    for (int i = 0; i < WARM_UP + ROUNDS; i++) {
        if (i == WARM_UP)
            before = mallinfo2().uordblks;
        cel_image_destroy(draw_afresh());
    }
    ck_assert_uint_le(mallinfo2().uordblks, before + (size_t)ROUNDS * 2048);
}
