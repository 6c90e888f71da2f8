/* A class for each frame and each animation, called as it is. */
#include "format/atlas/write.h"

#include "base/text.h"

#include <stdlib.h>

static bool
is_word_byte(char c)
{
    return cel_is_digit(c) || (cel_to_lower(c) >= 'a' && cel_to_lower(c) <= 'z') || c == '_' ||
           c == '-';
}

/* A class attribute cannot hold a space, so that becomes a hyphen. "<" never appears as itself. */
static void
add_identifier(cel_buffer_t *text, const char *name)
{
    for (const char *at = name; *at; at++) {
        char c = *at == ' ' ? '-' : *at;
        if ((at == name && (cel_is_digit(c) || c == '-')) || c == '<')
            cel_buffer_printf(text, "\\%x ", (unsigned)c);
        else
            cel_buffer_printf(text, is_word_byte(c) || (c & 0x80) ? "%c" : "\\%c", c);
    }
}

static cel_status_t
add_selector(cel_atlas_writer_t *writer, const char *name, cel_map_t *classes)
{
    cel_buffer_t *text = &writer->text;
    size_t start = text->size;

    cel_buffer_text(text, ".");
    add_identifier(text, name);
    if (text->failed)
        return cel_out_of_memory(writer->error);
    const char *other = cel_map_get(classes, text->data + start, text->size - start);
    if (other)
        return CEL_FAIL(writer->error, CEL_ERROR_ARGUMENT,
                        "\"%s\" and \"%s\" would be one CSS class", other, name);
    if (!cel_map_put(classes, text->data + start, text->size - start, (char *)name))
        return cel_out_of_memory(writer->error);
    cel_buffer_text(text, " { display: inline-block; ");
    return CEL_OK;
}

static void
add_declarations(cel_atlas_writer_t *writer, const cel_frame_t *frame)
{
    const cel_page_t *page = &writer->atlas->pages.items[frame->page];
    cel_buffer_t *text = &writer->text;
    double scale = writer->atlas->scale;

    cel_buffer_printf(text, "width: %.9gpx; height: %.9gpx; background-image: url(\"",
                      frame->width / scale, frame->height / scale);
    for (const char *at = page->image; *at; at++)
        cel_buffer_printf(text, is_word_byte(*at) || *at == '.' || *at == '@' ? "%c" : "%%%02X",
                          (unsigned char)*at);
    cel_buffer_printf(text,
                      "\"); background-position: %.9gpx %.9gpx; background-size: %.9gpx %.9gpx; ",
                      -frame->region.x / scale, -frame->region.y / scale, page->width / scale,
                      page->height / scale);
}

/* The prefix keeps a clip called "none" or "linear" from being read as a keyword. */
static void
add_keyframes_name(cel_buffer_t *text, const char *before, const char *name)
{
    cel_buffer_printf(text, "%s sprite-", before);
    add_identifier(text, name);
}

static void
add_animation(cel_atlas_writer_t *writer, const cel_animation_t *animation)
{
    cel_buffer_t *text = &writer->text;
    size_t count = cel_animation_length(animation);
    double length = 0, start = 0; /* in periods of its rate */

    for (size_t i = 0; i < count; i++)
        length += cel_writer_periods(writer, animation, i);
    /* The rule itself is what shows at the end of an animation that does not loop. */
    add_declarations(writer, cel_writer_step(writer, animation, count - 1));
    add_keyframes_name(text, "animation:", animation->name);
    cel_buffer_printf(text, " %.9gs step-end %s; }\n", length / animation->fps,
                      animation->playback.passes == 0 ? "infinite" : "1");
    add_keyframes_name(text, "@keyframes", animation->name);
    cel_buffer_text(text, " {\n");
    for (size_t i = 0; i < count; i++) {
        cel_buffer_printf(text, "  %.9g%% { ", 100.0 * start / length);
        add_declarations(writer, cel_writer_step(writer, animation, i));
        cel_buffer_text(text, "}\n");
        start += cel_writer_periods(writer, animation, i);
    }
    cel_buffer_text(text, "}\n");
}

static cel_status_t
add_rules(cel_atlas_writer_t *writer, cel_map_t *classes)
{
    const cel_atlas_t *atlas = writer->atlas;

    cel_buffer_text(&writer->text, "@charset \"UTF-8\";\n/* " CEL_ATLAS_SIGNATURE ". */\n");
    for (size_t i = 0; i < atlas->frames.count; i++) {
        CEL_TRY(add_selector(writer, atlas->frames.items[i]->name, classes));
        add_declarations(writer, atlas->frames.items[i]);
        cel_buffer_text(&writer->text, "}\n");
    }
    for (size_t i = 0; i < atlas->animations.count; i++) {
        CEL_TRY(add_selector(writer, atlas->animations.items[i]->name, classes));
        add_animation(writer, atlas->animations.items[i]);
    }
    return CEL_OK;
}

cel_status_t
cel_write_css_atlas(cel_atlas_writer_t *writer)
{
    cel_map_t classes = {0};
    cel_status_t status = add_rules(writer, &classes);

    cel_map_finish(&classes, NULL);
    return status;
}
