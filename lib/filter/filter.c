#include "filter/functions.h"

#include "base/memory.h"
#include "base/text.h"

enum {
    MAX_FILTERS = 32
};

#define ROW(name, reader) {name "(", reader},
#define NAME(name, reader) " " name "()"

static bool
scan_function(const char **cursor, cel_filter_t *filter)
{
    static const struct {
        const char *opening;
        cel_filter_reader_t *read;
    } functions[] = {CEL_FILTER_FUNCTIONS(ROW)};

    for (size_t i = 0; i < CEL_COUNT(functions); i++) {
        if (!cel_scan_word(cursor, functions[i].opening))
            continue;
        *filter = (cel_filter_t){0};
        cel_scan_space(cursor);
        if (!functions[i].read(cursor, filter))
            return false;
        cel_scan_space(cursor);
        return cel_scan_word(cursor, ")") || !**cursor;
    }
    return false;
}

cel_status_t
cel_filter_list_parse(const char *text, const cel_filter_list_t **list, cel_error_t *error)
{
    cel_filter_t filters[MAX_FILTERS];
    const char *cursor = text;
    size_t count = 0, size = strlen(text) + 1;

    cel_scan_space(&cursor);
    bool is_none = cel_scan_word(&cursor, "none");
    for (cel_scan_space(&cursor); *cursor || (count == 0 && !is_none); cel_scan_space(&cursor)) {
        if (count == MAX_FILTERS)
            return CEL_FAIL(error, CEL_ERROR_LIMIT, "past the limit of %d functions in a filter",
                            MAX_FILTERS);
        if (is_none || !scan_function(&cursor, &filters[count++]))
            return CEL_FAIL(
                error, CEL_ERROR_ARGUMENT,
                "expected \"none\" or CSS filter functions, not \"%s\", which is wrong at "
                "character %td; there are" CEL_FILTER_FUNCTIONS(NAME),
                text, cursor - text + 1);
    }
    cel_filter_list_t *made =
        cel_shared_create(sizeof *made + count * sizeof *filters + size, NULL);
    if (!made)
        return cel_out_of_memory(error);
    memcpy(made->items, filters, count * sizeof *filters);
    made->count = count;
    made->source = memcpy(made->items + count, text, size);
    *list = made;
    return CEL_OK;
}
