/* The sheets among a recipe's inputs. */
#include "sheet/recipe.h"

#include "base/sort.h"
#include "sheet/sheet.h"

#include <stdlib.h>

static int
by_falling_size(const void *first, const void *second)
{
    const cel_atlas_t *a = *(cel_atlas_t *const *)first, *b = *(cel_atlas_t *const *)second;

    return a->frames.count != b->frames.count ? (a->frames.count < b->frames.count ? 1 : -1)
                                              : strcmp(a->path, b->path);
}

/* A pattern such as *.json names a sheet's later pages, which its first has brought in. */
static bool
is_brought_in(const cel_atlas_t *atlas, cel_atlas_t *const *others, size_t count)
{
    const cel_frame_t *first = cel_atlas_frame(atlas, 0);

    for (size_t i = 0; first && i < count; i++) {
        const cel_frame_t *same = cel_atlas_find(others[i], first->name, NULL);
        if (same && cel_file_is_same(same->image, first->image))
            return true;
    }
    return false;
}

static void
drop_pages(cel_named_files_t *images, cel_guard_t *pages)
{
    size_t kept = 0;

    for (size_t i = 0; i < images->paths.count; i++) {
        if (cel_guard_check(pages, images->paths.items[i], NULL) != CEL_OK) {
            free(images->paths.items[i]);
            free(images->names.items[i]);
        } else {
            images->paths.items[kept] = images->paths.items[i];
            images->names.items[kept++] = images->names.items[i];
        }
    }
    images->paths.count = images->names.count = kept;
}

static cel_status_t
note_page(const cel_packer_t *packer, const char *page, cel_guard_t *pages, cel_error_t *error)
{
    for (size_t i = 0; i < packer->companion_count; i++) {
        char *path = cel_sheet_page_name(page, 0, packer->options.companions[i]);
        cel_status_t status =
            path ? cel_guard_add_input(pages, path, error) : cel_out_of_memory(error);
        free(path);
        CEL_TRY(status);
    }
    return cel_guard_add_input(pages, page, error);
}

/* `pages` is a set of files, which knows each under any of its names. */
static cel_status_t
add_all(cel_making_t *making, cel_atlas_t **atlases, cel_guard_t *pages, cel_error_t *error)
{
    size_t count = making->descriptions.count;

    for (size_t i = 0; i < count; i++)
        CEL_TRY(
            cel_atlas_load(&making->context, making->descriptions.items[i], &atlases[i], error));
    cel_sort(atlases, count, sizeof(cel_atlas_t *), by_falling_size);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < atlases[i]->pages.count; j++)
            CEL_TRY(note_page(making->packers[0], atlases[i]->pages.items[j].image, pages, error));
        for (size_t j = 0; j < making->count && !is_brought_in(atlases[i], atlases, i); j++)
            CEL_TRY(cel_packer_add_atlas(making->packers[j], atlases[i], error));
    }
    drop_pages(&making->images, pages);
    return CEL_OK;
}

cel_status_t
cel_making_add_sheets(cel_making_t *making, cel_error_t *error)
{
    if (making->descriptions.count == 0)
        return CEL_OK;
    cel_atlas_t **atlases = calloc(making->descriptions.count, sizeof(cel_atlas_t *));
    cel_guard_t *pages = cel_guard_create();
    cel_status_t status =
        atlases && pages ? add_all(making, atlases, pages, error) : cel_out_of_memory(error);
    for (size_t i = 0; atlases && i < making->descriptions.count; i++)
        cel_atlas_destroy(atlases[i]);
    free(atlases);
    cel_guard_destroy(pages);
    return status;
}
