/* The fonts that a thread's canvases share. */
#include "node/addon/addon.h"

#include <celtree/font.h>

typedef struct listing {
    call_t *call;
    napi_value list;
} listing_t;

/* (a path or bytes, family, weight, style, stretch, unicode range): the font's number. */
static napi_value
add_font(call_t *call)
{
    cel_font_source_t source = {.size = sizeof source,
                                .family = optional_text(call, 1),
                                .weight = optional_text(call, 2),
                                .style = optional_text(call, 3),
                                .stretch = optional_text(call, 4),
                                .unicode_range = optional_text(call, 5)};
    bool has_bytes = false;
    uint64_t id = 0;

    napi_is_typedarray(call->env, call->arguments[0], &has_bytes);
    if (has_bytes)
        source.data = bytes_argument(call, 0, &source.data_size);
    else
        source.path = text_argument(call, 0);
    if (has_bytes && !source.data)
        source.data = "";
    if (call_is_ok(call))
        call->error.status = cel_canvas_add_font(call->addon->renderer, &source, &id, &call->error);
    return number_value(call, (double)id);
}

/* (number): whether a font had it. */
static napi_value
remove_font(call_t *call)
{
    double id = number_argument(call, 0);

    return flag_value(call, id >= 1 && id < 0x1p53 &&
                                cel_canvas_remove_font(call->addon->renderer, (uint64_t)id));
}

static void
list_face(void *data, const cel_font_info_t *face)
{
    const listing_t *listing = data;
    call_t *call = listing->call;
    napi_value values = numbers_value(
        call, (double[]){(double)face->id, face->weight[0], face->stretch[0], face->italic}, 4);

    list_append(call, values, text_value(call, face->family));
    list_append(call, listing->list, values);
}

/* (origin): each face's number, weight, stretch, slant and family. */
static napi_value
list_fonts(call_t *call)
{
    listing_t listing = {call, numbers_value(call, NULL, 0)};
    int origin = int_argument(call, 0);
    cel_error_t error;

    if (call_check(call, origin >= 0 && origin <= CEL_FONT_MACHINE ? napi_ok : napi_invalid_arg) &&
        cel_canvas_list_fonts(call->addon->renderer, (cel_font_origin_t)origin, list_face, &listing,
                              &error) != CEL_OK)
        call->error = error;
    return listing.list;
}

const function_t font_functions[] = {
    {"addFont", add_font},
    {"listFonts", list_fonts},
    {"removeFont", remove_font},
    {NULL},
};
