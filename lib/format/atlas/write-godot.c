/* A Godot 4 SpriteFrames resource, which needs no plugin. Its strings have JSON's escapes. */
#include "format/atlas/write.h"

#include "format/json-write.h"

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
add_animation(cel_buffer_t *text, const char *name, const cel_animation_t *animation)
{
    cel_buffer_text(text, animation->first > 0 ? ", {\n\"frames\": [" : "{\n\"frames\": [");
    for (size_t i = 0; i < animation->count; i++)
        cel_buffer_printf(text,
                          "%s{\n\"duration\": 1.0,\n\"texture\": SubResource(\"frame_%zu\")\n}",
                          i > 0 ? ", " : "", animation->first + i);
    cel_buffer_printf(text, "],\n\"loop\": %s,\n\"name\": &", animation->loops ? "true" : "false");
    cel_json_add_string(text, name);
    cel_buffer_printf(text, ",\n\"speed\": %.9g\n}", animation->fps);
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
    /* The resource holds only animations, so any other frame is one by itself. */
    for (size_t frame = 0, next = 0; frame < atlas->frames.count;) {
        bool starts =
            next < atlas->animations.count && atlas->animations.items[next].first == frame;
        cel_animation_t animation = starts
                                        ? atlas->animations.items[next++]
                                        : (cel_animation_t){.first = frame, .count = 1, .fps = 1};
        add_animation(text, starts ? animation.name : atlas->frames.items[frame]->name, &animation);
        frame += animation.count;
    }
    cel_buffer_text(text, "]\n");
    return CEL_OK;
}
