/* A Godot 4 SpriteFrames resource, which needs no plugin. Its strings have JSON's escapes. */
#include "format/atlas/write.h"

#include "format/json-write.h"

#include <stdlib.h>

static void
add_texture(cel_buffer_t *text, const cel_frame_t *frame, size_t index)
{
    cel_rect_t region = frame->region;

    cel_buffer_printf(
        text, "\n[sub_resource type=\"AtlasTexture\" id=\"frame_%zu\"]\nresource_name = ", index);
    cel_json_add_string(text, frame->name);
    cel_buffer_printf(text, "\natlas = ExtResource(\"page_%zu\")\nregion = Rect2(%d, %d, %d, %d)\n",
                      frame->page, region.x, region.y, region.width, region.height);
    /* A margin's size is all that was removed, not the far side's part. */
    if (cel_frame_is_trimmed(frame))
        cel_buffer_printf(text, "margin = Rect2(%d, %d, %d, %d)\n", frame->left, frame->top,
                          frame->width - region.width, frame->height - region.height);
}

static void
add_animation(cel_atlas_writer_t *writer, const cel_animation_t *animation)
{
    cel_buffer_t *text = &writer->text;

    cel_buffer_text(text, text->size > 0 && text->data[text->size - 1] == '[' ? "" : ", ");
    cel_buffer_text(text, "{\n\"frames\": [");
    for (size_t i = 0; i < cel_animation_length(animation); i++) {
        cel_buffer_printf(text, "%s{\n\"duration\": ", i > 0 ? ", " : "");
        cel_buffer_printf(text, animation->is_uneven ? "%.6f" : "%.1f",
                          cel_writer_periods(writer, animation, i));
        cel_buffer_printf(text, ",\n\"texture\": SubResource(\"frame_%zu\")\n}",
                          cel_animation_step(animation, i));
    }
    cel_buffer_printf(text, "],\n\"loop\": %s,\n\"name\": &",
                      animation->playback.passes == 0 ? "true" : "false");
    cel_json_add_string(text, animation->name);
    cel_buffer_printf(text, ",\n\"speed\": %.9g\n}", animation->fps);
}

/* The resource holds only animations, so any other frame is one by itself. */
static cel_status_t
add_animations(cel_atlas_writer_t *writer)
{
    const cel_atlas_t *atlas = writer->atlas;
    cel_animation_t *const *animations = atlas->animations.items;
    bool *is_played = calloc(atlas->frames.count, sizeof *is_played);

    if (!is_played)
        return cel_out_of_memory(writer->error);
    for (size_t i = 0; i < atlas->animations.count; i++)
        for (size_t j = 0; j < animations[i]->frames.count; j++)
            is_played[animations[i]->frames.items[j]] = true;
    for (size_t frame = 0, next = 0; frame < atlas->frames.count; frame++) {
        for (; next < atlas->animations.count && animations[next]->frames.items[0] == frame; next++)
            add_animation(writer, animations[next]);
        if (!is_played[frame])
            add_animation(writer, &(cel_animation_t){.name = atlas->frames.items[frame]->name,
                                                     .frames = {&frame, 1, 1},
                                                     .playback.passes = 1,
                                                     .fps = 1});
    }
    free(is_played);
    return CEL_OK;
}

cel_status_t
cel_write_godot_atlas(cel_atlas_writer_t *writer)
{
    const cel_atlas_t *atlas = writer->atlas;
    cel_buffer_t *text = &writer->text;

    cel_buffer_printf(
        text,
        "[gd_resource type=\"SpriteFrames\" load_steps=%zu format=3]\n; " CEL_ATLAS_SIGNATURE
        ".\n\n",
        atlas->pages.count + atlas->frames.count + 1);
    for (size_t i = 0; i < atlas->pages.count; i++) {
        cel_buffer_text(text, "[ext_resource type=\"Texture2D\" path=");
        cel_json_add_string(text, atlas->pages.items[i].image);
        cel_buffer_printf(text, " id=\"page_%zu\"]\n", i);
    }
    for (size_t i = 0; i < atlas->frames.count; i++)
        add_texture(text, atlas->frames.items[i], i);
    cel_buffer_text(text, "\n[resource]\nanimations = [");
    CEL_TRY(add_animations(writer));
    cel_buffer_text(text, "]\n");
    return CEL_OK;
}
