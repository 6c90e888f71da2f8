/* The fields that a template sees. Each function gives NULL when out of memory. */
#include "sheet/text-template.h"

#include "base/filename.h"
#include "base/text.h"
#include "format/atlas/template.h"
#include "sheet/sheet.h"

#include <stdlib.h>

const cel_format_facts_t cel_template_format = {"template",         "",
                                                CEL_TURN_CLOCKWISE, .can_trim = true,
                                                .has_slice = true,  .has_padding = true,
                                                .has_pivot = true,  .has_durations = true};

/* Takes `item` and `list`, and gives the list back. */
static json_t *
append(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

static json_t *
describe_insets(bool has, cel_insets_t insets)
{
    return has ? json_pack("{sisisisi}", "left", insets.left, "top", insets.top, "right",
                           insets.right, "bottom", insets.bottom)
               : json_false();
}

static json_t *
describe_slices(const cel_frame_t *frame)
{
    json_t *list = json_array();
    const cel_frame_slice_t *slice;

    for (size_t i = 0; (slice = cel_frame_slice(frame, i)); i++)
        list = append(list, json_pack("{sssisisisiss?}", "name", slice->name, "x", slice->bounds.x,
                                      "y", slice->bounds.y, "width", slice->bounds.width, "height",
                                      slice->bounds.height, "data",
                                      slice->user_data ? slice->user_data->text : NULL));
    return list;
}

static json_t *
describe_frame(const cel_atlas_t *atlas, size_t index)
{
    const cel_frame_t *frame = atlas->frames.items[index];
    const cel_page_t *page = &atlas->pages.items[frame->page];
    const cel_rect_t region = frame->region;

    return json_pack(
        "{ss sisi sisiss sisi sisisisi sbsb sisisisi sbsfsf sfsf sososo}", "name", frame->name,
        "index", (int)index, "number", (int)index + 1, "pageIndex", (int)frame->page, "pageNumber",
        (int)frame->page + 1, "image", page->image, "pageWidth", page->width, "pageHeight",
        page->height, "x", region.x, "y", region.y, "width", region.width, "height", region.height,
        "rotated", frame->turn != CEL_TURN_NONE, "trimmed", cel_frame_is_trimmed(frame), "offsetX",
        frame->left, "offsetY", frame->top, "sourceWidth", frame->width, "sourceHeight",
        frame->height, "hasPivot", frame->has_pivot, "pivotX", frame->pivot.x, "pivotY",
        frame->pivot.y, "duration", 1000 * frame->duration, "seconds", frame->duration, "borders",
        describe_insets(frame->has_slice, frame->slice), "padding",
        describe_insets(frame->has_padding, frame->padding), "slices", describe_slices(frame));
}

static json_t *
describe_page(const cel_sheet_t *sheet, size_t index)
{
    const cel_sheet_page_t *page = &sheet->pages[index];
    json_t *companions = json_array();

    for (size_t i = index + sheet->layout_count; i < sheet->page_count; i += sheet->layout_count)
        companions = append(companions, json_pack("{ssss}", "suffix", sheet->pages[i].companion,
                                                  "image", sheet->pages[i].name));
    return json_pack("{ss sisi sisi so s[]}", "image", page->name, "index", (int)index, "number",
                     (int)index + 1, "width", page->width, "height", page->height, "companions",
                     companions, "frames");
}

static json_t *
describe_animation(const cel_animation_t *animation, const json_t *frames)
{
    json_t *steps = json_array();

    for (size_t i = 0; i < cel_animation_length(animation); i++)
        steps =
            append(steps, json_incref(json_array_get(frames, cel_animation_step(animation, i))));
    return json_pack("{ss sb sf ss? so}", "name", animation->name, "loops",
                     cel_animation_loops(animation), "fps", animation->fps, "data",
                     animation->user_data ? animation->user_data->text : NULL, "frames", steps);
}

static json_t *
describe_sheet(const cel_sheet_t *sheet, const char *name)
{
    const cel_atlas_t *atlas = sheet->atlas;
    json_t *pages = json_array(), *frames = json_array(), *animations = json_array();

    for (size_t i = 0; i < sheet->layout_count; i++)
        pages = append(pages, describe_page(sheet, i));
    for (size_t i = 0; i < atlas->frames.count; i++) {
        json_t *frame = describe_frame(atlas, i),
               *page = json_array_get(pages, atlas->frames.items[i]->page);
        if (json_array_append_new(json_object_get(page, "frames"), frame) != 0)
            frame = NULL;
        frames = append(frames, json_incref(frame));
    }
    for (size_t i = 0; i < atlas->animations.count; i++)
        animations = append(animations, describe_animation(atlas->animations.items[i], frames));
    return json_pack("{ss ss sf sb ss? ss? sososo}", "sheet", name, "image", sheet->pages->name,
                     "scale", atlas->scale, "premultiplied", atlas->is_premultiplied, "filter",
                     atlas->sampling.min_filter, "wrap", atlas->sampling.repeat, "pages", pages,
                     "frames", frames, "animations", animations);
}

/* Both love.lua and love.lua.tmpl write a .lua file. */
static char *
name_description(const char *page, const char *path)
{
    static const char *const marks[] = {".tmpl", ".tpl", ".template", ".mustache", ".in", NULL};
    const char *extension = cel_filename_extension(path);
    char *rest = cel_filename_with_extension(path, ""), *name = NULL;

    if (rest && cel_word_index(marks, extension) >= 0)
        extension = cel_filename_extension(rest);
    if (rest)
        name = cel_filename_with_extension(page, *extension ? extension : ".txt");
    free(rest);
    return name;
}

cel_status_t
cel_template_describe(const cel_packer_t *packer, const cel_sheet_t *sheet, cel_sheet_file_t *file,
                      cel_error_t *error)
{
    const char *path = packer->options.template_file;
    cel_buffer_t text = {0};
    cel_bytes_t bytes = {0};

    file->name = name_description(sheet->pages->name, path);
    if (!file->name)
        return cel_out_of_memory(error);
    if (strcasecmp(file->name, sheet->pages->name) == 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "%s: a template cannot have the pages' extension", path);
    const cel_template_t source = {path, packer->template_text.data, packer->template_text.size,
                                   cel_filename_extension(file->name),
                                   packer->context.max_file_bytes};
    char *name = cel_filename_with_extension(file->name, "");
    json_t *values = name ? describe_sheet(sheet, name) : NULL;
    cel_status_t status =
        values ? cel_template_fill(&source, values, &text, error) : cel_out_of_memory(error);
    if (status == CEL_OK)
        status = cel_buffer_take(&text, &bytes, error);
    file->data = bytes.data;
    file->size = bytes.size;
    cel_buffer_finish(&text);
    json_decref(values);
    free(name);
    return status;
}
