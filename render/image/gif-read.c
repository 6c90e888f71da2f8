#include "image/frame-reader.h"

#include <gif_lib.h>
#include <stdlib.h>

typedef struct source {
    GifFileType *gif;
    const uint8_t *cursor, *end;
    GraphicsControlBlock control; /* for the next image */
    uint32_t plays;
} source_t;

static cel_status_t
fail(int code, cel_error_t *error)
{
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM)
        return cel_out_of_memory(error);
    const char *reason = code == D_GIF_ERR_READ_FAILED ? "it is cut short" : GifErrorString(code);
    return CEL_FAIL(error, CEL_ERROR_FORMAT, "the GIF is damaged: %s",
                    reason ? reason : "it cannot be read");
}

static int
feed(GifFileType *gif, GifByteType *out, int size)
{
    source_t *source = gif->UserData;

    if (size > source->end - source->cursor)
        return 0;
    memcpy(out, source->cursor, (size_t)size);
    source->cursor += size;
    return size;
}

static void
finish_source(void *block)
{
    source_t *source = block;

    if (source->gif)
        DGifCloseFile(source->gif, NULL);
    source->gif = NULL;
}

static cel_status_t
rewind_source(source_t *source, const cel_animation_file_t *file, cel_error_t *error)
{
    int code = D_GIF_ERR_READ_FAILED;

    finish_source(source);
    *source = (source_t){.cursor = file->data, .end = file->data + file->size, .plays = 1};
    source->gif = DGifOpen(source, feed, &code);
    return source->gif ? CEL_OK : fail(code, error);
}

/* Each block starts with its length. */
static bool
read_extension(source_t *source)
{
    GifByteType *block;
    int code;

    if (!DGifGetExtension(source->gif, &code, &block))
        return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, &source->control);
    bool has_loop_count = block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
                          memcmp(block + 1, "NETSCAPE2.0", 11) == 0;
    while (block) {
        if (!DGifGetExtensionNext(source->gif, &block))
            return false;
        if (has_loop_count && block && block[0] == 3 && block[1] == 1) {
            /* A GIF counts the plays after the first. */
            uint32_t repeats = block[2] + 256U * block[3];
            source->plays = repeats ? repeats + 1 : 0;
        }
    }
    return true;
}

static bool
starts_block(uint8_t byte)
{
    return byte == '!' || byte == ',' || byte == ';';
}

/* Some writers leave stray bytes between blocks. Browsers show such a file. */
static bool
skip_to_block(source_t *source)
{
    /* No block fits in the last two bytes, so the first is stray whatever it looks like. */
    if (source->end - source->cursor == 2 && source->end[-1] == ';')
        source->cursor++;
    while (source->cursor < source->end && !starts_block(*source->cursor))
        source->cursor++;
    return source->cursor < source->end;
}

/* Reads up to the next image's pixels. Browsers show a file that lacks only its last byte. */
static cel_status_t
find_image(source_t *source, bool *found, cel_error_t *error)
{
    GifRecordType type = UNDEFINED_RECORD_TYPE;

    source->control = (GraphicsControlBlock){.TransparentColor = NO_TRANSPARENT_COLOR};
    while (type != IMAGE_DESC_RECORD_TYPE && type != TERMINATE_RECORD_TYPE && skip_to_block(source))
        if (!DGifGetRecordType(source->gif, &type) ||
            (type == EXTENSION_RECORD_TYPE && !read_extension(source)))
            return fail(source->gif->Error, error);
    *found = type == IMAGE_DESC_RECORD_TYPE;
    return !*found || DGifGetImageHeader(source->gif) ? CEL_OK : fail(source->gif->Error, error);
}

/* In place: the indices are the row's first bytes. One past the palette's end is transparent. */
static void
expand_row(uint8_t *row, int width, const ColorMapObject *map, int transparent)
{
    for (int x = width - 1; x >= 0; x--) {
        int index = row[x];
        bool is_clear = index == transparent || index >= map->ColorCount;
        GifColorType color = is_clear ? (GifColorType){0} : map->Colors[index];
        memcpy(row + 4 * x, (uint8_t[]){color.Red, color.Green, color.Blue, is_clear ? 0 : 255}, 4);
    }
}

static cel_status_t
read_rows(const source_t *source, cel_image_t *image, cel_error_t *error)
{
    static const int first_rows[] = {0, 4, 2, 1}, steps[] = {8, 8, 4, 2};
    GifFileType *gif = source->gif;
    const ColorMapObject *map = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    bool is_interlaced = gif->Image.Interlace;

    if (!map)
        return fail(D_GIF_ERR_NO_COLOR_MAP, error);
    for (int pass = 0; pass < (is_interlaced ? 4 : 1); pass++) {
        for (int y = first_rows[pass]; y < image->height; y += is_interlaced ? steps[pass] : 1) {
            if (!DGifGetLine(gif, cel_image_at(image, 0, y), image->width))
                return fail(gif->Error, error);
            expand_row(cel_image_at(image, 0, y), image->width, map,
                       source->control.TransparentColor);
        }
    }
    return CEL_OK;
}

static cel_status_t
read_frame(const cel_animation_file_t *file, size_t index, cel_stored_frame_t *frame,
           cel_error_t *error)
{
    source_t *source = file->state;
    const GifImageDesc *area = &source->gif->Image;
    bool found;

    (void)index;
    CEL_TRY(find_image(source, &found, error));
    if (!found)
        return fail(D_GIF_ERR_READ_FAILED, error);
    int mode = source->control.DisposalMode;
    *frame = (cel_stored_frame_t){.patch = {.x = area->Left, .y = area->Top, .blends = true},
                                  .disposal = mode == DISPOSE_BACKGROUND ? CEL_DISPOSAL_CLEAR
                                              : mode == DISPOSE_PREVIOUS ? CEL_DISPOSAL_RESTORE
                                                                         : CEL_DISPOSAL_KEEP,
                                  .duration = source->control.DelayTime / 100.0};
    CEL_TRY(
        cel_image_allocate(file->context, area->Width, area->Height, &frame->patch.image, error));
    return read_rows(source, frame->patch.image, error);
}

static cel_status_t
count_frames(source_t *source, cel_animation_file_t *file, cel_error_t *error)
{
    const GifImageDesc *area = &source->gif->Image;

    for (bool found;; file->count++) {
        CEL_TRY(find_image(source, &found, error));
        if (!found)
            return file->count ? CEL_OK : fail(D_GIF_ERR_NO_IMAG_DSCR, error);
        if (area->Width < 1 || area->Height < 1)
            return fail(D_GIF_ERR_IMAGE_DEFECT, error);
        /* As in browsers, the first frame may enlarge the picture. */
        if (file->count == 0) {
            int right = area->Left + area->Width, bottom = area->Top + area->Height;
            file->width = source->gif->SWidth > right ? source->gif->SWidth : right;
            file->height = source->gif->SHeight > bottom ? source->gif->SHeight : bottom;
        }
        GifByteType *block;
        do {
            if (!DGifGetCodeNext(source->gif, &block))
                return fail(source->gif->Error, error);
        } while (block);
    }
}

cel_status_t
cel_gif_open(cel_animation_file_t *file, cel_error_t *error)
{
    source_t *source = file->state = cel_shared_create(sizeof *source, finish_source);

    if (!source)
        return cel_out_of_memory(error);
    file->read = read_frame;
    CEL_TRY(rewind_source(source, file, error));
    CEL_TRY(count_frames(source, file, error));
    file->plays = source->plays;
    return rewind_source(source, file, error);
}
