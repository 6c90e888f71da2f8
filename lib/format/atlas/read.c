#include "format/atlas/read.h"

#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

static char *
path_beside(const char *path, const char *name)
{
    char *folder = cel_filename_folder(path);
    char *joined = folder ? cel_filename_join(folder, name) : NULL;

    free(folder);
    return joined;
}

/* The first is kept when none exists, so that the message about it makes sense. */
static const char *
first_existing(const cel_atlas_reader_t *reader, char *const *paths, size_t count)
{
    for (size_t i = 0; reader->sees_files && i < count; i++)
        if (cel_file_check(&reader->context, paths[i], NULL) == CEL_OK)
            return paths[i];
    return paths[0];
}

cel_status_t
cel_reader_add_page(cel_atlas_reader_t *reader, const char *image)
{
    char *paths[3];

    paths[0] = image && *image ? path_beside(reader->path, image)
                               : cel_with_extension(reader->path, ".png");
    paths[1] = paths[0] ? path_beside(reader->path, cel_filename_base(paths[0])) : NULL;
    paths[2] = cel_with_extension(reader->path, ".png");
    cel_status_t status = CEL_ERROR_MEMORY;
    if (paths[1] && paths[2]) {
        /* A later page must not fall back on the first page's picture. */
        const cel_atlas_t *atlas = reader->atlas;
        bool taken = atlas->pages.count > 0 && strcmp(atlas->pages.items[0].image, paths[2]) == 0;
        status = cel_atlas_add_page(reader->atlas, first_existing(reader, paths, taken ? 2 : 3), 0,
                                    0, NULL);
    }
    for (size_t i = 0; i < CEL_COUNT(paths); i++)
        free(paths[i]);
    return status == CEL_OK ? CEL_OK : cel_out_of_memory(reader->error);
}

cel_status_t
cel_reader_add_link(cel_atlas_reader_t *reader, const char *description)
{
    char *path = path_beside(reader->path, description);

    if (path && CEL_PUSH(reader->links, path))
        return CEL_OK;
    free(path);
    return cel_out_of_memory(reader->error);
}

/* Widens one axis of a sprite until it holds its stored pixels; true if it had to. */
static bool
make_room(int *margin, int stored, int *size)
{
    int before = *size > 0 ? *size : (stored + *margin > 0 ? stored + *margin : 1);

    *size = before;
    if (*margin < 0) {
        *size -= *margin;
        *margin = 0;
    }
    if (*margin + stored > *size)
        *size = *margin + stored;
    return *size != before;
}

cel_status_t
cel_reader_add_frame(cel_atlas_reader_t *reader, cel_frame_t frame)
{
    const cel_context_t *context = &reader->context;
    cel_rect_t region = frame.region, stored = cel_frame_trimmed(&frame);

    if (region.x < 0 || region.y < 0 || region.width < 0 || region.height < 0 || frame.width < 0 ||
        frame.height < 0)
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                        "frame \"%s\" has a negative position or size", frame.name);
    bool wider = make_room(&frame.left, stored.width, &frame.width);
    bool taller = make_room(&frame.top, stored.height, &frame.height);
    CEL_TRY(cel_check_size(context, "sprite", frame.width, frame.height, reader->error));
    CEL_TRY(cel_check_size(context, "sheet", region.x + region.width, region.y + region.height,
                           reader->error));
    CEL_TRY(cel_check_frames(context, reader->atlas->frames.count + 1, reader->error));
    if (wider || taller)
        cel_warn(context, "%s: frame \"%s\" reaches outside its own size, which becomes %dx%d",
                 reader->path, frame.name, frame.width, frame.height);
    frame.page = reader->atlas->pages.count - 1;
    const cel_frame_t *earlier = cel_atlas_find(reader->atlas, frame.name, NULL);
    if (!earlier)
        return cel_atlas_add_frame(reader->atlas, &frame, reader->error);
    if (earlier->page != frame.page || memcmp(&earlier->region, &region, sizeof region) != 0)
        cel_warn(context, "%s: two frames are called \"%s\"; the first is used", reader->path,
                 frame.name);
    return CEL_OK;
}

void
cel_reader_note_premultiplied(const cel_atlas_reader_t *reader)
{
    cel_warn(&reader->context,
             "%s: the image has premultiplied alpha, so translucent pixels come out darker",
             reader->path);
}

void
cel_reader_note_polygons(cel_atlas_reader_t *reader)
{
    if (!reader->warned_of_polygons)
        cel_warn(&reader->context,
                 "%s: sprites are packed as polygons but read as rectangles, which may show their "
                 "neighbours",
                 reader->path);
    reader->warned_of_polygons = true;
}

int
cel_to_pixels(double number)
{
    const double far = 1e8;

    return (int)fmax(-far, fmin(far, floor(number + 0.5)));
}

bool
cel_scan_list(const char *text, double *numbers, size_t count)
{
    static const char punctuation[] = "{}, \t\r\n";

    for (size_t i = 0; i < count; i++) {
        text += strspn(text, punctuation);
        if (!cel_scan_number(&text, &numbers[i]))
            return false;
    }
    return text[strspn(text, punctuation)] == '\0';
}

cel_rect_t
cel_to_rect(const double numbers[4])
{
    return (cel_rect_t){cel_to_pixels(numbers[0]), cel_to_pixels(numbers[1]),
                        cel_to_pixels(numbers[2]), cel_to_pixels(numbers[3])};
}
