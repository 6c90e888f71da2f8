#include "cli.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const char *
clear_line(void)
{
    return cel_system_has_terminal() ? "\r\033[K" : "";
}

static char *format_list(const char *format, va_list arguments) CLI_PRINTF(1, 0);

static char *
format_list(const char *format, va_list arguments)
{
    va_list again;

    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *text = cli_need(length < 0 ? NULL : malloc((size_t)length + 1));
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *
cli_format(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

/* One write, so that neither a line nor a character arrives in parts. */
static void
say(const char *kind, const char *message)
{
    char *line = cli_format("%sceltree: %s%s\n", clear_line(), kind, message);

    fputs(line, stderr);
    free(line);
}

int
cli_fail(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *message = format_list(format, arguments);
    va_end(arguments);
    say("", message);
    free(message);
    return CLI_BAD_INPUT;
}

int
cli_check(cel_status_t status, const cel_error_t *error)
{
    return status == CEL_OK ? CLI_OK : cli_fail("%s", error->message);
}

void
cli_warn(const char *message)
{
    say("warning: ", message);
}

void
cli_warnf(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *message = format_list(format, arguments);
    va_end(arguments);
    cli_warn(message);
    free(message);
}

void
cli_count_warning(void *count, const char *message)
{
    ++*(size_t *)count;
    cli_warn(message);
}

void *
cli_need(void *allocated)
{
    if (allocated)
        return allocated;
    fputs("celtree: out of memory\n", stderr);
    exit(CLI_BAD_INPUT);
}

static cel_guard_t *guard;

static void
create_guard(void)
{
    guard = cli_need(cel_guard_create());
}

cel_guard_t *
cli_guard(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, create_guard);
    return guard;
}

void
cli_renew_guard(void)
{
    cel_guard_destroy(cli_guard());
    create_guard();
}

void
cli_need_ok(cel_status_t status)
{
    if (status != CEL_OK)
        cli_need(NULL);
}

const char *
cli_list(cli_list_t *list, const char *(*name_at)(size_t index), const char *comma,
         const char *last)
{
    const char *name, *waiting = NULL;
    size_t size = 0;

    for (size_t i = 0; size < sizeof list->text; i++) {
        name = name_at(i);
        if (name && !*name)
            continue;
        if (waiting)
            size += (size_t)snprintf(list->text + size, sizeof list->text - size, "%s%s",
                                     size == 0 ? ""
                                     : name    ? comma
                                               : last,
                                     waiting);
        if (!name)
            break;
        waiting = name;
    }
    return list->text;
}

int
cli_read_stdin(cel_bytes_t *bytes)
{
    const size_t limit = cel_context_resolve(NULL).max_file_bytes;
    size_t size = 0, capacity = 1 << 16;
    char *data = NULL;

    do {
        capacity *= 2;
        data = cli_need(realloc(data, capacity + 2));
        size += fread(data + size, 1, capacity + 1 - size, stdin);
    } while (size > capacity && size <= limit);
    if (ferror(stdin) || size > limit) {
        free(data);
        return size > limit ? cli_fail("stdin: is past the file size limit of %zu MB", limit >> 20)
                            : cli_fail("stdin: cannot be read");
    }
    data[size] = '\0';
    *bytes = (cel_bytes_t){data, size};
    return CLI_OK;
}

int
cli_write(const char *path, const void *data, size_t size)
{
    cel_error_t error;

    if (strcmp(path, "-") != 0)
        return cli_check(cel_guard_write(cli_guard(), path, data, size, &error), &error);
    /* cli_flush() reports a failure of stdout, once. */
    return fwrite(data, 1, size, stdout) == size ? CLI_OK : CLI_BAD_INPUT;
}

int
cli_flush(int code)
{
    return fflush(stdout) != 0 || ferror(stdout) ? cli_fail("stdout: %s", strerror(errno)) : code;
}

void
cli_print_json_string(const char *text)
{
    json_t *string = json_string(text);

    json_dumpf(string ? string : json_null(), stdout, JSON_ENCODE_ANY);
    json_decref(string);
}

void
cli_add_json_warning(json_t *list, const cel_warning_t *warning)
{
    /* A name that is not UTF-8 becomes null. */
    json_array_append_new(list,
                          json_pack("{ss so? so? so?}", "code", warning->code, "file",
                                    json_string(warning->file), "node", json_string(warning->node),
                                    "text", json_string(warning->text)));
}

void
cli_progress(void *label, uint64_t done, uint64_t total)
{
    static const char bar[] = "##############################";
    const int width = sizeof bar - 1;

    if (!cel_system_has_terminal())
        return;
    if (done >= total)
        fputs(clear_line(), stderr);
    else
        fprintf(stderr, "\r%s [%-*.*s] %" PRIu64 "/%" PRIu64 "\033[K", (const char *)label, width,
                (int)(done * (uint64_t)width / total), bar, done, total);
}
