#include "format/atlas/slices.h"

#include "format/json-write.h"

#include <stdlib.h>

static void
finish_list(void *block)
{
    cel_slice_list_t *list = block;

    for (size_t i = 0; i < list->all.count; i++) {
        cel_shared_release(list->all.items[i].name);
        cel_shared_release(list->all.items[i].user_data);
    }
    free(list->all.items);
}

cel_status_t
cel_frame_add_slice(cel_frame_t *frame, cel_frame_slice_t slice, cel_error_t *error)
{
    if (!frame->slices)
        frame->slices = cel_shared_create(sizeof(cel_slice_list_t), finish_list);
    cel_slice_list_t *list = (cel_slice_list_t *)frame->slices;
    slice.name = list && CEL_RESERVE(list->all, 1) ? cel_shared_text(slice.name) : NULL;
    if (!slice.name)
        return cel_out_of_memory(error);
    cel_shared_retain(slice.user_data);
    list->all.items[list->all.count++] = slice;
    return CEL_OK;
}

const cel_frame_slice_t *
cel_frame_slice(const cel_frame_t *frame, size_t index)
{
    return frame->slices && index < frame->slices->all.count ? &frame->slices->all.items[index]
                                                             : NULL;
}

static void
finish_user_data(void *block)
{
    cel_user_data_t *data = block;

    free((char *)data->text);
    free((char *)data->color);
    free((char *)data->properties);
}

cel_status_t
cel_user_data_read(const json_t *object, const char *text_key, const cel_user_data_t **data,
                   cel_error_t *error)
{
    const char *text = json_string_value(json_object_get(object, text_key)),
               *color = json_string_value(json_object_get(object, "color"));
    json_t *properties = json_object_get(object, "properties");
    bool has_properties = json_object_size(properties) > 0;
    cel_buffer_t part = {0};

    *data = NULL;
    if (!text && !color && !has_properties)
        return CEL_OK;
    cel_user_data_t *made = cel_shared_create(sizeof *made, finish_user_data);
    if (!made)
        return cel_out_of_memory(error);
    made->text = text ? strdup(text) : NULL;
    if (color) {
        cel_buffer_printf(&part, "%s%s", color, strlen(color) == strlen("#rrggbb") ? "ff" : "");
        made->color = cel_buffer_take_text(&part);
    }
    if (has_properties) {
        part = (cel_buffer_t){0};
        cel_json_add(&part, properties);
        made->properties = cel_buffer_take_text(&part);
    }
    if ((text && !made->text) || (color && !made->color) || (has_properties && !made->properties)) {
        cel_shared_release(made);
        return cel_out_of_memory(error);
    }
    *data = made;
    return CEL_OK;
}

void
cel_user_data_write(cel_buffer_t *text, const cel_user_data_t *data)
{
    if (data && data->color) {
        cel_json_add_key(text, "color");
        cel_json_add_string(text, data->color);
    }
    if (data && data->text) {
        cel_json_add_key(text, "data");
        cel_json_add_string(text, data->text);
    }
    if (data && data->properties) {
        cel_json_add_key(text, "properties");
        cel_buffer_text(text, data->properties);
    }
}
