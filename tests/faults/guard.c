/* The guard as a C program meets it: by default, and when it is shared. */
#include <celtree/canvas.h>
#include <celtree/render.h>

#include "base/file.h"
#include "base/mark.h"
#include "support/support.h"

#include <stdlib.h>
#include <unistd.h>

static void
write_text(const char *path, const char *text)
{
    assert_ok(cel_file_write(path, text, strlen(text), &test_error));
}

static bool
starts_with(const char *path, const char *text)
{
    char start[16] = "";

    cel_file_peek(path, start, strlen(text));
    return strcmp(start, text) == 0;
}

static void
write_png(const char *path, const char *purpose)
{
    cel_image_t *image;
    cel_bytes_t png;

    assert_ok(cel_image_create(NULL, 2, 2, NULL, &image, &test_error));
    assert_ok(cel_image_encode(image, NULL, &png, &test_error));
    if (purpose)
        assert_ok(cel_mark_add(&png, purpose, &test_error));
    assert_ok(cel_file_write(path, png.data, png.size, &test_error));
    free(png.data);
    cel_image_destroy(image);
}

static cel_scene_t *
load_sprite_scene(const cel_context_t *context)
{
    cel_load_options_t options = cel_load_options_defaults();
    cel_scene_t *scene;

    write_png("art.png", NULL);
    write_text("a.json", "{\"width\": 4, \"height\": 4, \"root\": {\"type\": \"sprite\", "
                         "\"image\": \"art.png\"}}");
    options.context = context;
    assert_ok(cel_scene_load("a.json", &options, &scene, &test_error));
    return scene;
}

TEST(a_scene_is_guarded_without_being_asked)
{
    cel_scene_t *scene = load_sprite_scene(NULL);

    assert_fails(cel_scene_render(scene, "art.png", &test_error), CEL_ERROR_IO, "this input");
    assert_fails(cel_scene_render(scene, "a.json", &test_error), CEL_ERROR_IO, "this input");
    assert_fails(cel_scene_save(scene, "art.png", &test_error), CEL_ERROR_IO,
                 "not a celtree scene");
    for (int i = 0; i < 2; i++) {
        assert_ok(cel_scene_render(scene, "out.png", &test_error));
        assert_ok(cel_scene_save(scene, "a.json", &test_error));
    }
    cel_scene_destroy(scene);
}

TEST(a_canvas_replaces_only_a_scene)
{
    cel_canvas_t *canvas;

    write_png("art.png", NULL);
    assert_ok(cel_canvas_create(4, 4, NULL, &canvas, &test_error));
    ck_assert_int_eq(cel_canvas_save_scene(canvas, "art.png"), CEL_ERROR_IO);
    ck_assert(starts_with("art.png", "\x89PNG"));
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(cel_canvas_save_scene(canvas, "a.json"), CEL_OK);
    cel_canvas_destroy(canvas);
}

TEST(a_shared_guard_lists_and_keeps_what_was_read)
{
    cel_context_t context = cel_context_defaults();
    cel_guard_t *guard = context.guard = cel_guard_create();
    cel_scene_t *scene = load_sprite_scene(&context);

    assert_ok(cel_scene_render(scene, "out.png", &test_error));
    cel_scene_destroy(scene);
    ck_assert_str_eq(cel_guard_input(guard, 0), "a.json");
    ck_assert_str_eq(cel_guard_input(guard, 1), "art.png");
    ck_assert_ptr_null(cel_guard_input(guard, 2));
    assert_fails(cel_guard_remove(guard, "./art.png", &test_error), CEL_ERROR_IO, "is an input");
    assert_ok(cel_guard_remove(guard, "out.png", &test_error));
    assert_ok(cel_guard_remove(guard, "out.png", &test_error));
    ck_assert(!cel_file_has_content("out.png") && cel_file_has_content("art.png"));
    cel_guard_destroy(guard);
}

TEST(held_writes_wait_for_the_last_read)
{
    cel_guard_t *guard = cel_guard_create();
    const char *const names[] = {"read", "unread", "fresh"};

    write_text("read", "old");
    write_text("unread", "old");
    cel_guard_hold(guard);
    for (size_t i = 0; i < CEL_COUNT(names); i++)
        assert_ok(cel_guard_write(guard, names[i], "new", 3, &test_error));
    ck_assert(starts_with("unread", "old") && starts_with("fresh", "new"));
    assert_ok(cel_guard_add_input(guard, "read", &test_error));
    assert_fails(cel_guard_commit(guard, &test_error), CEL_ERROR_IO, "this input");
    ck_assert(starts_with("read", "old") && starts_with("unread", "new"));
    cel_guard_destroy(guard);
}

TEST(only_a_file_with_the_mark_is_removed)
{
    cel_image_t *image;

    write_png("ours.png", "diff");
    write_png("other.png", "different");
    write_png("plain.png", NULL);
    ck_assert_int_eq(symlink("ours.png", "link.png"), 0);
    assert_ok(cel_image_load(NULL, "ours.png", &image, &test_error));
    cel_image_destroy(image);
    for (const char *const *name =
             (const char *const[]){"other.png", "plain.png", "link.png", NULL};
         *name; name++) {
        assert_ok(cel_mark_remove(NULL, *name, "diff", &test_error));
        ck_assert(cel_file_has_content(*name));
    }
    assert_ok(cel_mark_remove(NULL, "ours.png", "diff", &test_error));
    ck_assert(!cel_file_has_content("ours.png"));
}

static void
assert_top(const char *path, const char *expected)
{
    char *top;

    assert_ok(cel_repository_top(path, &top, &test_error));
    ck_assert_msg(top && cel_file_is_same(top, expected), "%s lies in %s", path, top);
    free(top);
}

TEST(a_submodule_belongs_to_its_outermost_superproject)
{
    char *around;

    write_text("game/.git/HEAD", "");
    write_text("game/.gitmodules", "[submodule \"x\"]\r\n\tpath = libs/art\r\n\tpath = tree-2\r\n");
    write_text("game/libs/art/.git", "gitdir: ../../.git/modules/x\n");
    write_text("game/libs/art/.gitmodules", "[submodule \"y\"]\n\tpath=\"my icons\"");
    write_text("game/libs/art/my icons/.git/HEAD", "");
    write_text("game/tree/.git", "gitdir: ../.git/worktrees/tree\n");
    write_text("outside/a.json", "");
    ck_assert_int_eq(symlink("../outside", "game/link"), 0);
    assert_top("game", "game");
    assert_top("game/new/a.json", "game");
    assert_top("game/libs/art/my icons/a.json", "game");
    assert_top("game/tree/a.json", "game/tree");
    /* The test's own folder may lie in a repository. */
    assert_ok(cel_repository_top("outside", &around, &test_error));
    assert_top("game/link/a.json", around ? around : "game");
    free(around);
}

TEST(a_root_may_admit_the_font_folders)
{
    cel_context_t context = cel_context_resolve(NULL);
    char home[PATH_MAX];

    write_text("game/a.json", "a");
    write_text("gamer/a.json", "a");
    write_text("home/.fonts/a.ttf", "a");
    assert_ok(cel_file_real_path("home", home, &test_error));
    setenv("HOME", home, 1);
    context.root = "game";
    assert_fails(cel_file_check(&context, "home/.fonts/a.ttf", &test_error), CEL_ERROR_IO,
                 "outside");
    context.allows_font_folders = true;
    assert_ok(cel_file_check(&context, "home/.fonts/a.ttf", &test_error));
    assert_ok(cel_file_check(&context, "game/a.json", &test_error));
    assert_fails(cel_file_check(&context, "home/.fonts/../../gamer/a.json", &test_error),
                 CEL_ERROR_IO, "outside");
}
