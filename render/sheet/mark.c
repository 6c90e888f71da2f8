#include "sheet/mark.h"

#include "image/png.h"

#include <arpa/inet.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    AFTER_HEADER = 33, /* the signature and IHDR */
    MAX_TEXT = 48      /* after PAGE_TEXT */
};

#define KEYWORD "Software"
#define PAGE_TEXT "celtree sheet, page "
#define EDITION_TEXT ", edition "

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

/* Edition 1 goes unsaid, so that such a page has the bytes that 0.1 gave it. */
cel_status_t
cel_encode_page(const cel_image_t *image, size_t number, int edition, int jobs, cel_bytes_t *png,
                cel_error_t *error)
{
    char text[sizeof PAGE_TEXT + MAX_TEXT];

    if (edition > 1)
        snprintf(text, sizeof text, PAGE_TEXT "%zu" EDITION_TEXT "%d", number, edition);
    else
        snprintf(text, sizeof text, PAGE_TEXT "%zu", number);
    return cel_encode_with_text(image, KEYWORD, text, jobs, png, error);
}

/* What follows PAGE_TEXT in the file's mark. False if it has none. */
static bool
read_mark(const char *path, char text[MAX_TEXT])
{
    char start[AFTER_HEADER + 4 + sizeof mark - 1];
    struct stat facts;
    FILE *file = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rbe") : NULL;
    uint32_t length;

    if (!file)
        return false;
    bool found = fread(start, sizeof start, 1, file) == 1 &&
                 memcmp(start + AFTER_HEADER + 4, mark, sizeof mark - 1) == 0;
    if (found) {
        memcpy(&length, start + AFTER_HEADER, sizeof length);
        size_t size = (size_t)ntohl(length) + 4 - (sizeof mark - 1);
        text[fread(text, 1, size < MAX_TEXT ? size : MAX_TEXT - 1, file)] = '\0';
    }
    fclose(file);
    return found;
}

static int
read_count(const char *text)
{
    long count = strtol(text, NULL, 10);

    return count < 0 ? 0 : count > INT_MAX ? INT_MAX : (int)count;
}

int
cel_sheet_page_number(const char *path)
{
    char text[MAX_TEXT];

    return read_mark(path, text) ? read_count(text) : -1;
}

int
cel_sheet_page_edition(const char *path)
{
    char text[MAX_TEXT];
    const char *found = read_mark(path, text) ? strstr(text, EDITION_TEXT) : NULL;

    return found ? read_count(found + strlen(EDITION_TEXT)) : 1;
}
