/* The triangles of a sprite that was packed as a polygon, so that its rectangle holds others too.
 */
#include "format/atlas/read.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_TRIANGLES = 1 << 14
};

typedef CEL_ARRAY(double) numbers_t;

static cel_status_t
add_number(numbers_t *numbers, double number)
{
    return !(fabs(number) <= 1e8)       ? CEL_ERROR_FORMAT
           : CEL_PUSH(*numbers, number) ? CEL_OK
                                        : CEL_ERROR_MEMORY;
}

/* JSON has lists of pairs or triples; a plist and XML have all the numbers in one text. */
static cel_status_t
add_numbers(numbers_t *numbers, const json_t *value, int depth)
{
    const char *text = json_string_value(value);
    double number;
    json_t *item;
    size_t index;

    if (json_is_number(value))
        return add_number(numbers, json_number_value(value));
    if (!text && !(json_is_array(value) && depth > 0))
        return CEL_ERROR_FORMAT;
    json_array_foreach (value, index, item)
        CEL_TRY(add_numbers(numbers, item, depth - 1));
    while (text && *(text += strspn(text, "{}, \t\r\n")))
        CEL_TRY(cel_scan_number(&text, &number) ? add_number(numbers, number) : CEL_ERROR_FORMAT);
    return CEL_OK;
}

/* From the upright, untrimmed sprite to its page. */
static cel_point_t
to_page(const cel_frame_t *frame, cel_point_t point)
{
    const cel_rect_t region = frame->region;
    double x = point.x - frame->left, y = point.y - frame->top;

    if (frame->turn == CEL_TURN_CLOCKWISE)
        return (cel_point_t){region.x + region.width - y, region.y + x};
    return (cel_point_t){region.x + x, region.y + y};
}

static cel_status_t
add_triangles(cel_atlas_t *atlas, cel_frame_t *frame, const numbers_t *vertices,
              const numbers_t *indexes, bool is_in_page)
{
    const size_t vertex_count = vertices->count / 2;

    if (vertices->count % 2 != 0 || indexes->count % 3 != 0)
        return CEL_ERROR_FORMAT;
    if (indexes->count / 3 > MAX_TRIANGLES)
        return CEL_ERROR_LIMIT;
    cel_point_t *corners = malloc(indexes->count * sizeof *corners);
    if (!corners || !CEL_PUSH(atlas->meshes, corners)) {
        free(corners);
        return CEL_ERROR_MEMORY;
    }
    for (size_t i = 0; i < indexes->count; i++) {
        double index = indexes->items[i];
        if (index < 0 || index >= (double)vertex_count || index != floor(index))
            return CEL_ERROR_FORMAT;
        const double *vertex = vertices->items + 2 * (size_t)index;
        corners[i] = (cel_point_t){vertex[0], vertex[1]};
        if (!is_in_page)
            corners[i] = to_page(frame, corners[i]);
    }
    frame->triangles = corners;
    frame->triangle_count = indexes->count / 3;
    return CEL_OK;
}

cel_status_t
cel_reader_read_mesh(cel_atlas_reader_t *reader, const json_t *entry, cel_frame_t *frame)
{
    const json_t *triangles = json_object_get(entry, "triangles"),
                 *in_page = json_object_get(entry, "verticesUV");
    numbers_t vertices = {0}, indexes = {0};

    if (!triangles || json_is_null(triangles))
        return CEL_OK;
    cel_status_t status = add_numbers(&indexes, triangles, 2);
    if (status == CEL_OK && indexes.count > 0)
        status = add_numbers(&vertices, in_page ? in_page : json_object_get(entry, "vertices"), 2);
    if (status == CEL_OK && indexes.count > 0)
        status = add_triangles(reader->atlas, frame, &vertices, &indexes, in_page != NULL);
    free(vertices.items);
    free(indexes.items);
    if (status == CEL_ERROR_LIMIT)
        return CEL_FAIL(reader->error, status, "frame \"%s\" is past the limit of %d triangles",
                        frame->name, MAX_TRIANGLES);
    if (status == CEL_ERROR_FORMAT)
        return CEL_FAIL(reader->error, status,
                        "frame \"%s\": expected vertices as pairs of numbers, and triangles as "
                        "triples of their indexes",
                        frame->name);
    return status == CEL_OK ? CEL_OK : cel_out_of_memory(reader->error);
}
