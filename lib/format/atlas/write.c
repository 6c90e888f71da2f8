#include "format/atlas/write.h"

#include "base/filename.h"

#include <stdlib.h>

static const cel_format_facts_t formats[] = {
    [CEL_ATLAS_JSON] = {"json", ".json", CEL_TURN_CLOCKWISE, true, true, true, false, true, true,
                        cel_write_json_atlas},
    [CEL_ATLAS_JSON_ARRAY] = {"json-array", ".json", CEL_TURN_CLOCKWISE, true, true, true, false,
                              true, true, cel_write_json_array_atlas},
    [CEL_ATLAS_PHASER] = {"phaser", ".json", CEL_TURN_NONE, true, false, true, false, true, true,
                          cel_write_phaser_atlas},
    [CEL_ATLAS_ASEPRITE] = {"aseprite", ".json", CEL_TURN_NONE, true, true, true, false, true, true,
                            cel_write_aseprite_atlas},
    [CEL_ATLAS_PLIST] = {"plist", ".plist", CEL_TURN_CLOCKWISE, true, true, false, false, true,
                         false, cel_write_plist_atlas},
    [CEL_ATLAS_LIBGDX] = {"libgdx", ".atlas", CEL_TURN_ANTICLOCKWISE, true, false, true, true,
                          false, false, cel_write_libgdx_atlas},
    [CEL_ATLAS_STARLING] = {"starling", ".xml", CEL_TURN_CLOCKWISE, true, true, false, false, true,
                            false, cel_write_starling_atlas},
    [CEL_ATLAS_GODOT] = {"godot", ".tres", CEL_TURN_NONE, true, false, false, false, false, true,
                         cel_write_godot_atlas},
    [CEL_ATLAS_CSS] = {"css", ".css", CEL_TURN_NONE, false, false, false, false, false, true,
                       cel_write_css_atlas},
};

const cel_format_facts_t *
cel_format_facts(cel_atlas_format_t format)
{
    return (size_t)format < CEL_COUNT(formats) ? &formats[format] : NULL;
}

bool
cel_atlas_format_parse(const char *name, cel_atlas_format_t *format)
{
    for (size_t i = 0; i < CEL_COUNT(formats); i++) {
        if (strcmp(formats[i].name, name) == 0) {
            *format = (cel_atlas_format_t)i;
            return true;
        }
    }
    return false;
}

const char *
cel_atlas_format_name(cel_atlas_format_t format)
{
    const cel_format_facts_t *facts = cel_format_facts(format);

    return facts ? facts->name : NULL;
}

const char *
cel_atlas_format_extension(cel_atlas_format_t format)
{
    const cel_format_facts_t *facts = cel_format_facts(format);

    return facts ? facts->extension : NULL;
}

const cel_frame_t *
cel_writer_next_frame(const cel_atlas_writer_t *writer, size_t *index)
{
    while (*index < writer->atlas->frames.count) {
        const cel_frame_t *frame = writer->atlas->frames.items[(*index)++];
        if (frame->page == writer->page)
            return frame;
    }
    return NULL;
}

void
cel_writer_add_page_name(cel_atlas_writer_t *writer, size_t page, const char *extension,
                         void (*add)(cel_buffer_t *text, const char *name))
{
    char *name = cel_filename_with_extension(writer->atlas->pages.items[page].image, extension);

    if (name)
        add(&writer->text, name);
    else
        writer->text.failed = true;
    free(name);
}

bool
cel_frame_is_trimmed(const cel_frame_t *frame)
{
    cel_rect_t stored = cel_frame_trimmed(frame);

    return stored.width != frame->width || stored.height != frame->height;
}
