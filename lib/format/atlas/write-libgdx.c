/* The text format of libGDX 1.9.13 and Spine 4. */
#include "format/atlas/write.h"

#include <stdlib.h>

/* The format has no escapes: a colon makes a line a field, and lines are trimmed. */
static cel_status_t
add_name(cel_atlas_writer_t *writer, const char *name, size_t length)
{
    if (length == 0 || strchr(name, ':') || *name == ' ' || name[length - 1] == ' ')
        return CEL_FAIL(
            writer->error, CEL_ERROR_ARGUMENT,
            "\"%s\": a name in the libgdx format cannot hold a colon, or start or end with a space",
            name);
    cel_buffer_printf(&writer->text, "%.*s\n", (int)length, name);
    return CEL_OK;
}

static void
add_insets(cel_buffer_t *text, const char *key, cel_insets_t insets)
{
    cel_buffer_printf(text, "  %s: %d, %d, %d, %d\n", key, insets.left, insets.right, insets.top,
                      insets.bottom);
}

static cel_status_t
add_region(cel_atlas_writer_t *writer, const char *name, size_t length, const cel_frame_t *frame)
{
    cel_rect_t stored = cel_frame_trimmed(frame);

    CEL_TRY(add_name(writer, name, length));
    cel_buffer_printf(&writer->text, "  bounds: %d, %d, %d, %d\n", frame->region.x, frame->region.y,
                      stored.width, stored.height);
    if (cel_frame_is_trimmed(frame))
        cel_buffer_printf(&writer->text, "  offsets: %d, %d, %d, %d\n", stored.x,
                          frame->height - stored.y - stored.height, frame->width, frame->height);
    if (frame->turn != CEL_TURN_NONE)
        cel_buffer_text(&writer->text, "  rotate: true\n");
    if (frame->has_slice)
        add_insets(&writer->text, "split", frame->slice);
    if (frame->has_padding)
        add_insets(&writer->text, "pad", frame->padding);
    return CEL_OK;
}

/* The length of the name that an indexed frame shares with others; 0 for any other frame. */
static size_t
shared_length(const cel_frame_t *frame)
{
    return frame->has_index ? cel_indexed_name_length(frame->name) : 0;
}

static cel_status_t
add_frame(cel_atlas_writer_t *writer, const cel_frame_t *frame)
{
    size_t length = shared_length(frame);

    CEL_TRY(add_region(writer, frame->name, length ? length : strlen(frame->name), frame));
    if (length > 0)
        cel_buffer_printf(&writer->text, "  index: %lld\n",
                          strtoll(frame->name + length + 1, NULL, 10));
    return CEL_OK;
}

/* createSprites() wants the frames under one name, so each appears a second time. */
static cel_status_t
add_animation(cel_atlas_writer_t *writer, const cel_animation_t *animation)
{
    const cel_frame_t *first = cel_writer_step(writer, animation, 0);
    size_t length = strlen(animation->name);

    if ((animation->is_named_run && (writer->atlas->has_only_stills || first->has_index)) ||
        (shared_length(first) == length && strncmp(first->name, animation->name, length) == 0))
        return CEL_OK;
    for (size_t i = 0; i < cel_animation_length(animation); i++) {
        const cel_frame_t *frame = cel_writer_step(writer, animation, i);
        if (frame->page != writer->page)
            continue;
        CEL_TRY(add_region(writer, animation->name, length, frame));
        cel_buffer_printf(&writer->text, "  index: %zu\n  alias: %d\n", i,
                          animation->is_named_run ? CEL_ALIAS_OF_RUN : CEL_ALIAS_OF_TAG);
    }
    return CEL_OK;
}

cel_status_t
cel_write_libgdx_atlas(cel_atlas_writer_t *writer)
{
    const cel_atlas_t *atlas = writer->atlas;
    const cel_sampling_t sampling = atlas->sampling;
    const cel_frame_t *frame;

    for (writer->page = 0; writer->page < atlas->pages.count; writer->page++) {
        const cel_page_t *page = &atlas->pages.items[writer->page];
        cel_buffer_text(&writer->text, writer->page > 0 ? "\n" : "");
        CEL_TRY(add_name(writer, page->image, strlen(page->image)));
        cel_buffer_printf(
            &writer->text, "size: %d, %d\nformat: RGBA8888\nfilter: %s, %s\nrepeat: %s\n%s",
            page->width, page->height, sampling.min_filter ? sampling.min_filter : "Linear",
            sampling.mag_filter ? sampling.mag_filter : "Linear",
            sampling.repeat ? sampling.repeat : "none",
            atlas->is_premultiplied ? "pma: true\n" : "");
        for (size_t i = 0; (frame = cel_writer_next_frame(writer, &i));)
            CEL_TRY(add_frame(writer, frame));
        for (size_t i = 0; i < atlas->animations.count; i++)
            CEL_TRY(add_animation(writer, atlas->animations.items[i]));
    }
    return CEL_OK;
}
