#include "pack-guard.h"

#include "pack-earlier.h"

#include <stdlib.h>

enum {
    OPENING_SIZE = 12
};

int
cli_sheet_guard_inputs(const cel_sheet_t *sheet, const char *path, const cli_pack_inputs_t *inputs)
{
    const cel_sheet_file_t *file;
    cli_file_set_t read = cli_pack_inputs_files(inputs);
    int code = CLI_OK;

    for (size_t i = 0; code == CLI_OK && (file = cel_sheet_file(sheet, i)); i++) {
        char *target = cli_beside(path, file->name);
        if (cli_has_content(target) && cli_file_set_holds(&read, target))
            code = cli_fail(
                "%s: the sheet would replace this input; give -o another name or folder", target);
        free(target);
    }
    cli_file_set_finish(&read);
    return code;
}

static bool
is_damaged_image(const char *path)
{
    cel_image_t *image = NULL;
    cel_status_t status = cel_image_load(NULL, path, &image, NULL);

    cel_image_destroy(image);
    return status == CEL_ERROR_FORMAT;
}

static bool
may_replace_page(const char *target, size_t number, cli_earlier_sheet_t *earlier,
                 const cli_pack_inputs_t *inputs)
{
    int mark = cel_sheet_page_number(target);

    if (mark >= 0)
        return (size_t)mark == number;
    /* The user named the first page, and only a scene can read files that are not listed. */
    return (number == 0 && inputs->scenes.count == 0) ||
           cli_earlier_sheet_has_page(earlier, target) || is_damaged_image(target);
}

/* It opens as the new one does, and lies beside a packed page that nothing else describes. */
static bool
is_damaged_description(const char *target, const cel_sheet_file_t *file,
                       cli_earlier_sheet_t *earlier)
{
    char *page = cli_need(cel_filename_with_extension(target, ".png")),
         *start = cli_file_start(target);
    size_t length = strnlen(start, OPENING_SIZE);
    bool is_damaged = length > 0 && strncmp(start, file->data, length) == 0 &&
                      cel_sheet_page_number(page) >= 0 &&
                      !cli_earlier_sheet_describes(earlier, page) && !cli_is_described_beside(page);

    free(page);
    free(start);
    return is_damaged;
}

int
cli_sheet_guard_others(const cel_sheet_t *sheet, const char *path, const cli_pack_inputs_t *inputs)
{
    const cel_sheet_file_t *file;
    cli_earlier_sheet_t earlier = {.first = path};
    int code = CLI_OK;

    for (size_t i = 0; code == CLI_OK && (file = cel_sheet_file(sheet, i)); i++) {
        char *target = cli_beside(path, file->name);
        bool is_free =
            !cli_has_content(target) ||
            (cel_sheet_page(sheet, i)
                 ? may_replace_page(target, i, &earlier, inputs)
                 : cli_is_description(target) || is_damaged_description(target, file, &earlier));
        if (!is_free)
            code = cli_fail("%s: the sheet would replace this file, which is not part of an "
                            "earlier one; remove it, or give -o another name or folder",
                            target);
        free(target);
    }
    cli_earlier_sheet_finish(&earlier);
    return code;
}
