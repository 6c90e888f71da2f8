/* The text format of libGDX 1.9.13 and Spine 4. */
#include "format/atlas/write.h"

/* The format has no escapes: a colon makes a line a field, and lines are trimmed. */
static cel_status_t
add_name(cel_atlas_writer_t *writer, const char *name)
{
    if (!*name || strchr(name, ':') || *name == ' ' || name[strlen(name) - 1] == ' ')
        return CEL_FAIL(
            writer->error, CEL_ERROR_ARGUMENT,
            "\"%s\": a name in the libgdx format cannot hold a colon, or start or end with a space",
            name);
    cel_buffer_printf(&writer->text, "%s\n", name);
    return CEL_OK;
}

static void
add_insets(cel_buffer_t *text, const char *key, cel_insets_t insets)
{
    cel_buffer_printf(text, "  %s: %d, %d, %d, %d\n", key, insets.left, insets.right, insets.top,
                      insets.bottom);
}

static cel_status_t
add_region(cel_atlas_writer_t *writer, const char *name, const cel_frame_t *frame)
{
    cel_rect_t stored = cel_frame_trimmed(frame);

    CEL_TRY(add_name(writer, name));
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

/* createSprites() wants the frames under one name, so each appears a second time. */
static cel_status_t
add_animation(cel_atlas_writer_t *writer, const cel_animation_t *animation)
{
    for (size_t i = 0; i < cel_animation_length(animation); i++) {
        const cel_frame_t *frame = cel_writer_step(writer, animation, i);
        if (frame->page != writer->page)
            continue;
        CEL_TRY(add_region(writer, animation->name, frame));
        cel_buffer_printf(&writer->text, "  index: %zu\n  alias: %d\n", i,
                          animation->is_named_run ? CEL_ALIAS_OF_RUN : CEL_ALIAS_OF_TAG);
    }
    return CEL_OK;
}

cel_status_t
cel_write_libgdx_atlas(cel_atlas_writer_t *writer)
{
    const cel_atlas_t *atlas = writer->atlas;
    const cel_frame_t *frame;

    for (writer->page = 0; writer->page < atlas->pages.count; writer->page++) {
        const cel_page_t *page = &atlas->pages.items[writer->page];
        cel_buffer_text(&writer->text, writer->page > 0 ? "\n" : "");
        CEL_TRY(add_name(writer, page->image));
        cel_buffer_printf(&writer->text,
                          "size: %d, %d\nformat: RGBA8888\nfilter: Linear, Linear\nrepeat: none\n",
                          page->width, page->height);
        for (size_t i = 0; (frame = cel_writer_next_frame(writer, &i));)
            CEL_TRY(add_region(writer, frame->name, frame));
        for (size_t i = 0; i < atlas->animations.count; i++)
            CEL_TRY(add_animation(writer, atlas->animations.items[i]));
    }
    return CEL_OK;
}
