#include "sheet/mark.h"

#include "base/text.h"
#include "image/png.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    AFTER_HEADER = 33, /* the signature and IHDR */
    MAX_DIGITS = 9
};

#define KEYWORD "Software"
#define PAGE_TEXT "celtree sheet, page "

/* The chunk's type, keyword and text, up to the page's number. */
static const char mark[] = "tEXt" KEYWORD "\0" PAGE_TEXT;

cel_status_t
cel_encode_with_text(const cel_image_t *image, const char *keyword, const char *text, int jobs,
                     cel_bytes_t *png, cel_error_t *error)
{
    cel_png_options_t options = cel_png_options_defaults();
    cel_buffer_t marked = {0};
    cel_bytes_t plain;

    options.compression = CEL_COMPRESSION_SMALL;
    options.jobs = jobs;
    if (!text)
        return cel_image_encode(image, &options, png, error);
    CEL_TRY(cel_image_encode(image, &options, &plain, error));
    cel_buffer_add(&marked, plain.data, AFTER_HEADER);
    size_t start = cel_png_open_chunk(&marked, "tEXt");
    cel_buffer_add(&marked, keyword, strlen(keyword) + 1);
    cel_buffer_text(&marked, text);
    cel_png_close_chunk(&marked, start);
    cel_buffer_add(&marked, plain.data + AFTER_HEADER, plain.size - AFTER_HEADER);
    free(plain.data);
    return cel_buffer_take(&marked, png, error);
}

cel_status_t
cel_encode_page(const cel_image_t *image, size_t number, int jobs, cel_bytes_t *png,
                cel_error_t *error)
{
    char text[sizeof PAGE_TEXT + 20];

    snprintf(text, sizeof text, PAGE_TEXT "%zu", number);
    return cel_encode_with_text(image, KEYWORD, text, jobs, png, error);
}

static int
read_mark(const char *bytes, size_t size)
{
    const size_t start = AFTER_HEADER + 4 + sizeof mark - 1;
    uint32_t length;
    int number = 0;

    if (size < start + MAX_DIGITS || memcmp(bytes + AFTER_HEADER + 4, mark, sizeof mark - 1) != 0)
        return -1;
    memcpy(&length, bytes + AFTER_HEADER, sizeof length);
    size_t digits = (size_t)ntohl(length) + 4 - (sizeof mark - 1);
    for (size_t i = 0; i < digits && i < MAX_DIGITS && cel_is_digit(bytes[start + i]); i++)
        number = 10 * number + bytes[start + i] - '0';
    return number;
}

int
cel_sheet_page_number(const char *path)
{
    char start[AFTER_HEADER + 4 + sizeof mark + MAX_DIGITS];
    struct stat facts;
    FILE *file = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rbe") : NULL;

    if (!file)
        return -1;
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return read_mark(start, size);
}
