/* Writing a report's folder. The page goes in last, so that it never lacks a picture. */
#include "golden/report/folder.h"

#include "base/file.h"
#include "base/folder.h"
#include "golden/report/page.h"

#include <stdio.h>
#include <stdlib.h>

/* A page that holds this much still opens at once. */
#define SMALL_REPORT_BYTES ((size_t)16 << 20)

#define PICTURES_START "receivePictures("

typedef struct folder_writer {
    const cel_suite_t *suite;
    const char *folder;
    cel_map_t filed;  /* as in cel_results_reading_t */
    cel_map_t in_use; /* the names of the files of pictures */
} folder_writer_t;

char *
cel_page_path(const char *folder, const char *subfolder, const char *name, const char *extension)
{
    cel_buffer_t path = {0};
    bool needs_slash = *folder && folder[strlen(folder) - 1] != '/';

    cel_buffer_printf(&path, "%s%s%s%s%s", folder, needs_slash ? "/" : "", subfolder, name,
                      extension);
    return cel_buffer_take_text(&path);
}

static bool
holds_mark(const char *path, const char *mark)
{
    char start[4096] = "";

    cel_file_peek(path, start, sizeof start - 1);
    return strstr(start, mark) != NULL;
}

static cel_status_t
check_replaceable(const char *path, const char *mark, cel_error_t *error)
{
    if (!cel_file_has_content(path) || holds_mark(path, mark))
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_IO,
                    "%s: the report would replace this file, which is not an earlier report; "
                    "remove it, or give another name",
                    path);
}

cel_status_t
cel_report_check_file(cel_report_format_t format, const char *path, cel_error_t *error)
{
    static const char *const marks[] = {
        [CEL_REPORT_JUNIT] = "<testsuite",
        [CEL_REPORT_HTML] = "<title>celtree",
        [CEL_REPORT_MARKDOWN] = "<!-- celtree -->",
    };

    if ((unsigned)format >= CEL_COUNT(marks) || !marks[format])
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "a report of format %d cannot be known again",
                        (int)format);
    return check_replaceable(path, marks[format], error);
}

/* Takes `path`, and empties `text`. */
static cel_status_t
write_text(const folder_writer_t *writer, char *path, cel_buffer_t *text, cel_error_t *error)
{
    cel_status_t status = path && !text->failed ? cel_guard_write(writer->suite->guard, path,
                                                                  text->data, text->size, error)
                                                : cel_out_of_memory(error);

    cel_buffer_finish(text);
    free(path);
    return status;
}

static cel_status_t
file_pictures(folder_writer_t *writer, const cel_page_pictures_t *pictures, cel_error_t *error)
{
    const char *name = pictures->name;
    cel_buffer_t script = {0};

    if (!*name || cel_map_get(&writer->in_use, name, strlen(name)))
        return CEL_OK;
    if (!cel_map_put(&writer->in_use, name, strlen(name), writer))
        return cel_out_of_memory(error);
    if (cel_pictures_size(pictures) == 0)
        return CEL_OK;
    cel_buffer_printf(&script, PICTURES_START "\"%s\", ", name);
    cel_pictures_add(&script, pictures);
    cel_buffer_text(&script, ");\n");
    cel_picture_store_rest(&writer->suite->pictures);
    return write_text(
        writer, cel_page_path(writer->folder, CEL_PICTURES_FOLDER, name, CEL_PICTURES_EXTENSION),
        &script, error);
}

/* What cannot be removed does no harm. Files of other names are not ours. */
static void
remove_earlier_pictures(const folder_writer_t *writer)
{
    char *path = cel_page_path(writer->folder, CEL_PICTURES_FOLDER, "", "");
    cel_strings_t names = {0};
    bool has_removed = false;

    if (path)
        cel_folder_list(path, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (!cel_is_pictures_name(name, CEL_PICTURES_EXTENSION) ||
            cel_map_get(&writer->in_use, name, strcspn(name, ".")))
            continue;
        char *file = cel_page_path(path, "", name, "");
        has_removed |= file && holds_mark(file, PICTURES_START) &&
                       cel_guard_remove(writer->suite->guard, file, NULL) == CEL_OK;
        free(file);
    }
    cel_strings_finish(&names);
    if (has_removed)
        cel_system_remove_folder(path);
    free(path);
}

static cel_status_t
write_parts(folder_writer_t *writer, cel_page_pictures_t *pictures, size_t count,
            cel_error_t *error)
{
    cel_buffer_t page = {0}, results = {0};
    size_t size = 0;

    for (size_t i = 0; i < count; i++) {
        const cel_shot_t *shot = cel_suite_shot(writer->suite, i);
        const char *name =
            shot ? cel_map_get(&writer->filed, shot->golden, strlen(shot->golden)) : NULL;
        if (name)
            snprintf(pictures[i].name, sizeof pictures[i].name, "%s", name);
        size += cel_pictures_size(&pictures[i]);
    }
    bool is_small = size <= SMALL_REPORT_BYTES && writer->filed.count == 0;
    for (size_t i = 0; i < count && !is_small; i++)
        CEL_TRY(file_pictures(writer, &pictures[i], error));
    cel_results_add(&results, writer->suite, pictures, is_small ? count : 0);
    CEL_TRY(write_text(writer, cel_page_path(writer->folder, "", CEL_RESULTS_FILE, ""), &results,
                       error));
    cel_page_add(&page, writer->suite, pictures, is_small ? count : 0);
    CEL_TRY(write_text(writer, cel_page_path(writer->folder, "", CEL_PAGE_FILE, ""), &page, error));
    remove_earlier_pictures(writer);
    return CEL_OK;
}

static cel_status_t
write_folder(folder_writer_t *writer, cel_error_t *error)
{
    size_t count;
    cel_page_pictures_t *pictures = cel_pictures_of(writer->suite, &count);
    cel_status_t status =
        pictures ? write_parts(writer, pictures, count, error) : cel_out_of_memory(error);

    free(pictures);
    cel_map_finish(&writer->in_use, NULL);
    return status;
}

/* `lock` is to be unlocked after success. */
static cel_status_t
enter_folder(const char *folder, int *lock, cel_error_t *error)
{
    char *page = cel_page_path(folder, "", CEL_PAGE_FILE, ""),
         *results = cel_page_path(folder, "", CEL_RESULTS_FILE, "");
    cel_status_t status = page && results ? cel_report_check_file(CEL_REPORT_HTML, page, error)
                                          : cel_out_of_memory(error);

    if (status == CEL_OK)
        status = check_replaceable(results, CEL_RESULTS_START, error);
    if (status == CEL_OK)
        status = cel_file_make_folders(page, error);
    *lock = status == CEL_OK ? cel_folder_lock(page, true) : -1;
    free(page);
    free(results);
    return status;
}

cel_status_t
cel_suite_write_report(const cel_suite_t *suite, const char *folder, cel_error_t *error)
{
    folder_writer_t writer = {.suite = suite, .folder = folder};
    int lock;

    CEL_TRY(enter_folder(folder, &lock, error));
    cel_status_t status = write_folder(&writer, error);
    cel_folder_unlock(lock);
    return status;
}

static cel_status_t
edit_folder(folder_writer_t *writer, cel_suite_t *whole, cel_report_editor_t edit, void *data,
            cel_error_t *error)
{
    const cel_results_reading_t reading = {cel_context_resolve(NULL), true, &writer->filed};
    json_t *run;
    cel_status_t status = cel_results_read(&reading, writer->folder, whole, &run, error);

    if (status == CEL_OK)
        status = cel_results_adopt_run(whole, run, error);
    if (status != CEL_OK && status != CEL_ERROR_NOT_FOUND)
        return status;
    whole->emptiness = NULL;
    CEL_TRY(edit(data, whole, &writer->filed, error));
    return write_folder(writer, error);
}

cel_status_t
cel_report_edit(const char *folder, cel_suite_t *whole, cel_report_editor_t edit, void *data,
                cel_error_t *error)
{
    folder_writer_t writer = {.suite = whole, .folder = folder};
    int lock;

    CEL_TRY(enter_folder(folder, &lock, error));
    cel_status_t status = edit_folder(&writer, whole, edit, data, error);
    cel_folder_unlock(lock);
    cel_map_finish(&writer.filed, NULL);
    return status;
}
