#include "sheet/details.h"

#include "format/atlas/read.h"
#include "image/png.h"
#include "sheet/mark.h"

#include <stdio.h>

#define KEYWORD "celtree-sprite"

enum {
    MAX_TEXT = 256
};

static void
add_insets(cel_buffer_t *text, const char *key, cel_insets_t insets)
{
    cel_buffer_printf(text, "%s: %d, %d, %d, %d\n", key, insets.left, insets.top, insets.right,
                      insets.bottom);
}

cel_status_t
cel_encode_sprite(const cel_image_t *image, const cel_sprite_details_t *details, cel_bytes_t *png,
                  cel_error_t *error)
{
    cel_buffer_t text = {0};

    if (details->frame.has_slice)
        add_insets(&text, "slice", details->frame.slice);
    if (details->frame.has_padding)
        add_insets(&text, "padding", details->frame.padding);
    if (details->gained_extension)
        cel_buffer_text(&text, "extension: gained\n");
    cel_status_t status = text.failed
                              ? cel_out_of_memory(error)
                              : cel_encode_with_text(image, KEYWORD, text.data, 1, png, error);
    cel_buffer_finish(&text);
    return status;
}

/* Tools that keep a text chunk may move it, so every chunk is looked at. */
static bool
find_chunk(FILE *file, char content[MAX_TEXT])
{
    uint8_t start[8];

    if (fread(start, 1, sizeof start, file) != sizeof start ||
        memcmp(start, CEL_PNG_SIGNATURE, sizeof start) != 0)
        return false;
    while (fread(start, 1, sizeof start, file) == sizeof start) {
        size_t size = cel_png_number_at(start), done = 0;
        if (memcmp(start + 4, "tEXt", 4) == 0 && size >= sizeof KEYWORD && size < MAX_TEXT) {
            done = fread(content, 1, size, file);
            content[done] = '\0';
            if (done == size && strcmp(content, KEYWORD) == 0)
                return true;
        }
        if (fseeko(file, (off_t)(size - done) + 4, SEEK_CUR) != 0)
            break;
    }
    return false;
}

static void
read_insets(const char *line, const char *key, bool *is_given, cel_insets_t *insets)
{
    double sides[4];

    if (strncmp(line, key, strlen(key)) != 0 || !cel_scan_list(line + strlen(key), sides, 4))
        return;
    *is_given = true;
    *insets = (cel_insets_t){cel_to_pixels(sides[0]), cel_to_pixels(sides[1]),
                             cel_to_pixels(sides[2]), cel_to_pixels(sides[3])};
}

cel_sprite_details_t
cel_sprite_details_read(const char *path)
{
    cel_sprite_details_t details = {0};
    FILE *file = fopen(path, "rbe");
    char content[MAX_TEXT],
        *rest = file && find_chunk(file, content) ? content + sizeof KEYWORD : NULL;

    if (file)
        fclose(file);
    for (const char *line; (line = strsep(&rest, "\n"));) {
        read_insets(line, "slice:", &details.frame.has_slice, &details.frame.slice);
        read_insets(line, "padding:", &details.frame.has_padding, &details.frame.padding);
        details.gained_extension |= strcmp(line, "extension: gained") == 0;
    }
    return details;
}

static void
scale_insets(cel_insets_t *insets, double scale)
{
    int *sides[] = {&insets->left, &insets->top, &insets->right, &insets->bottom};

    for (size_t i = 0; i < CEL_COUNT(sides); i++)
        if (*sides[i] > 0)
            *sides[i] = cel_to_pixels(*sides[i] * scale);
}

void
cel_sprite_details_scale(cel_sprite_details_t *details, double scale)
{
    scale_insets(&details->frame.slice, scale);
    scale_insets(&details->frame.padding, scale);
}
