/* From a sheet back to a file for each sprite. */
#include <celtree/sheet.h>

#include "base/buffer.h"
#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/parallel.h"
#include "format/atlas/atlas.h"
#include "image/frame.h"
#include "image/image.h"
#include "sheet/cut.h"
#include "sheet/details.h"
#include "sheet/progress.h"

#include <stdlib.h>

typedef struct unpacking {
    const cel_atlas_t *atlas;
    cel_context_t context;
    const char *folder;
    int jobs;
    char **paths;      /* by frame */
    cel_map_t claimed; /* from a path to the name of the frame that is written there */
    cel_tags_t *tags;  /* by frame */
    bool has_slices;
    cel_file_batch_t files;
    cel_progress_t progress;
} unpacking_t;

cel_status_t
cel_frame_extract(const cel_context_t *context, const cel_frame_t *frame, const cel_image_t *page,
                  cel_image_t **sprite, cel_error_t *error)
{
    cel_context_t resolved = cel_context_resolve(context);

    return cel_image_from_frame(&resolved, page, frame, sprite, error);
}

/* Adds the steps of a name that go down into the folder, and drops the rest. */
static char *
path_inside(const unpacking_t *unpacking, const char *name)
{
    cel_buffer_t path = {0};
    const char *step = name, *extension = cel_filename_extension(name);
    bool is_named = false, climbs = false;

    cel_buffer_text(&path, unpacking->folder);
    for (size_t length; *step; step += length + (step[length] != '\0')) {
        length = strcspn(step, "/\\");
        if (length <= 2 && strspn(step, ".") >= length) {
            climbs = climbs || length == 2;
            continue;
        }
        cel_buffer_text(&path, "/");
        cel_buffer_add(&path, step, length);
        is_named = true;
    }
    if (!is_named)
        cel_buffer_text(&path, "/unnamed");
    if (strcasecmp(extension, ".png") != 0)
        cel_buffer_text(&path, ".png");
    if (climbs && !path.failed)
        cel_warn(&unpacking->context, "unsafe-name", unpacking->atlas->path,
                 "frame \"%s\" is kept inside the folder, as %s", name, path.data);
    return cel_buffer_take_text(&path);
}

static cel_status_t
check_no_links(char *path, size_t start, cel_error_t *error)
{
    for (size_t i = start + 1;; i++) {
        char byte = path[i];
        if (byte != '/' && byte != '\0')
            continue;
        path[i] = '\0';
        if (cel_file_is_link(path))
            return CEL_FAIL(error, CEL_ERROR_IO,
                            "%s: is a symbolic link, which could lead outside the output folder",
                            path);
        path[i] = byte;
        if (byte == '\0')
            return CEL_OK;
    }
}

static cel_status_t
plan_file(unpacking_t *unpacking, size_t index, cel_error_t *error)
{
    const char *name = unpacking->atlas->frames.items[index]->name;
    char *path = unpacking->paths[index] = path_inside(unpacking, name);

    if (!path)
        return cel_out_of_memory(error);
    const char *other = cel_map_get(&unpacking->claimed, path, strlen(path));
    if (other)
        return CEL_FAIL(error, CEL_ERROR_IO,
                        "%s: the frames \"%s\" and \"%s\" would both be this file", path, other,
                        name);
    CEL_TRY(cel_guard_check(unpacking->context.guard, path, error));
    CEL_TRY(cel_guard_reserve(unpacking->context.guard, path, error));
    if (!cel_map_put(&unpacking->claimed, path, strlen(path), (char *)name))
        return cel_out_of_memory(error);
    return check_no_links(path, strlen(unpacking->folder), error);
}

static cel_status_t
write_sprite(void *data, size_t index, const cel_image_t *sprite, cel_error_t *error)
{
    unpacking_t *unpacking = data;
    const cel_frame_t *frame = unpacking->atlas->frames.items[index];
    const char *path = unpacking->paths[index];
    cel_sprite_details_t details = cel_sprite_details_of(frame);
    cel_bytes_t png;

    details.gained_extension =
        unpacking->has_slices && strcasecmp(cel_filename_extension(frame->name), ".png") != 0;
    CEL_TRY(cel_encode_sprite(sprite, &details, &unpacking->tags[index],
                              cel_name_depth(path + strlen(unpacking->folder) + 1), &png, error));
    cel_status_t status = cel_file_batch_add(&unpacking->files, path, png.data, png.size, error);
    free(png.data);
    cel_progress_step(&unpacking->progress);
    return status;
}

static cel_status_t
unpack(unpacking_t *unpacking, cel_error_t *error)
{
    const cel_atlas_t *atlas = unpacking->atlas;
    cel_guard_t *guard = unpacking->files.guard = unpacking->context.guard;

    CEL_TRY(cel_guard_add_input(guard, atlas->path, error));
    for (size_t i = 0; i < atlas->pages.count; i++)
        CEL_TRY(cel_guard_add_input(guard, atlas->pages.items[i].image, error));
    for (size_t i = 0; i < atlas->frames.count; i++) {
        CEL_TRY(plan_file(unpacking, i, error));
        unpacking->has_slices |= atlas->frames.items[i]->has_slice;
    }
    CEL_TRY(cel_atlas_list_tags(atlas, "", unpacking->tags, sizeof *unpacking->tags, error));
    return cel_atlas_cut(&unpacking->context, atlas, unpacking->jobs, write_sprite, unpacking,
                         error);
}

cel_status_t
cel_atlas_unpack(const cel_atlas_t *atlas, const char *folder, const cel_unpack_options_t *given,
                 cel_error_t *error)
{
    cel_unpack_options_t options = cel_unpack_options_defaults();

    cel_options_read(&options, sizeof options, given);
    unpacking_t unpacking = {
        .atlas = atlas,
        .context = cel_context_resolve(options.context),
        .folder = *folder ? folder : ".",
        .jobs = cel_job_count(options.jobs),
        .paths = calloc(atlas->frames.count + 1, sizeof(char *)),
        .tags = calloc(atlas->frames.count + 1, sizeof(cel_tags_t)),
        .files = CEL_GUARDED_BATCH(NULL),
        .progress = CEL_PROGRESS(options, atlas->frames.count),
    };
    unpacking.context.guard = cel_guard_share(unpacking.context.guard);
    cel_status_t status = unpacking.paths && unpacking.tags && unpacking.context.guard
                              ? unpack(&unpacking, error)
                              : cel_out_of_memory(error);
    status = cel_file_batch_close(&unpacking.files, status, error);
    for (size_t i = 0; unpacking.paths && unpacking.tags && i < atlas->frames.count; i++) {
        free(unpacking.paths[i]);
        cel_tags_finish(&unpacking.tags[i]);
    }
    free(unpacking.tags);
    free(unpacking.paths);
    cel_map_finish(&unpacking.claimed, NULL);
    cel_guard_destroy(unpacking.context.guard);
    return status;
}
