/* Cocos property lists and Starling's XML. Engines ignore `nextPage`, which our reader follows. */
#include "format/atlas/write.h"

#include "base/filename.h"
#include "base/text.h"

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

void
cel_xml_add_escaped(cel_buffer_t *text, const char *name)
{
    static const char special[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};

    for (; *name; name++) {
        const char *found = strchr(special, *name);
        if (found)
            cel_buffer_text(text, entities[found - special]);
        else
            cel_buffer_add(text, name, 1);
    }
}

/* `tag` is the animation for which the frame is repeated, or NULL. */
typedef void (*add_frame_t)(cel_buffer_t *text, const cel_frame_t *frame, const char *name,
                            const char *tag);

/* Engines find an animation by its frames' names, so a tag's are repeated as NAME_0000.png. */
static void
add_tags(cel_atlas_writer_t *writer, add_frame_t add)
{
    cel_buffer_t name = {0};

    for (size_t i = 0; i < writer->atlas->animations.count; i++) {
        const cel_animation_t *tag = writer->atlas->animations.items[i];
        size_t count = tag->is_named_run ? 0 : cel_animation_length(tag);
        for (size_t step = 0; step < count; step++) {
            const cel_frame_t *frame = cel_writer_step(writer, tag, step);
            cel_buffer_truncate(&name, 0);
            cel_buffer_printf(&name, "%s%s_%04zu.png", tag->name, tag->shares_name ? "-tag" : "",
                              step);
            if (frame->page == writer->page && !name.failed &&
                cel_atlas_find(writer->atlas, name.data, NULL) != frame)
                add(&writer->text, frame, name.data, tag->name);
        }
    }
    writer->text.failed |= name.failed;
    cel_buffer_finish(&name);
}

static void
add_plist_pair(cel_buffer_t *text, const char *key, double x, double y)
{
    cel_buffer_printf(text, "      <key>%s</key><string>{%.9g,%.9g}</string>\n", key, x, y);
}

static void
add_plist_frame(cel_buffer_t *text, const cel_frame_t *frame, const char *name, const char *tag)
{
    cel_rect_t stored = cel_frame_trimmed(frame);

    cel_buffer_text(text, "    <key>");
    cel_xml_add_escaped(text, name);
    cel_buffer_text(text, "</key>\n    <dict>\n      <key>aliases</key><array/>\n");
    if (tag) {
        cel_buffer_text(text, "      <key>" CEL_ALIAS_KEY "</key><string>");
        cel_xml_add_escaped(text, tag);
        cel_buffer_text(text, "</string>\n");
    }
    /* The offset runs from centre to centre; it and the anchor have y up. */
    if (frame->has_pivot)
        add_plist_pair(text, "anchor", frame->pivot.x, 1 - frame->pivot.y);
    add_plist_pair(text, "spriteOffset", stored.x + (stored.width - frame->width) / 2.0,
                   (frame->height - stored.height) / 2.0 - stored.y);
    add_plist_pair(text, "spriteSize", stored.width, stored.height);
    add_plist_pair(text, "spriteSourceSize", frame->width, frame->height);
    cel_buffer_printf(text,
                      "      <key>textureRect</key><string>{{%d,%d},{%d,%d}}</string>\n"
                      "      <key>textureRotated</key><%s/>\n    </dict>\n",
                      frame->region.x, frame->region.y, stored.width, stored.height,
                      frame->turn == CEL_TURN_NONE ? "false" : "true");
}

static void
add_plist_file(cel_atlas_writer_t *writer, const char *key, size_t page, const char *extension)
{
    cel_buffer_printf(&writer->text, "    <key>%s</key><string>", key);
    cel_writer_add_page_name(writer, page, extension, cel_xml_add_escaped);
    cel_buffer_text(&writer->text, "</string>\n");
}

cel_status_t
cel_write_plist_atlas(cel_atlas_writer_t *writer)
{
    const cel_page_t *page = &writer->atlas->pages.items[writer->page];
    cel_buffer_t *text = &writer->text;
    const cel_frame_t *frame;

    cel_buffer_text(text,
                    DECLARATION "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" "
                                "\"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n"
                                "<plist version=\"1.0\">\n<dict>\n  <key>frames</key>\n  <dict>\n");
    for (size_t i = 0; (frame = cel_writer_next_frame(writer, &i));)
        add_plist_frame(text, frame, frame->name, NULL);
    add_tags(writer, add_plist_frame);
    cel_buffer_printf(text,
                      "  </dict>\n  <key>metadata</key>\n  <dict>\n"
                      "    <key>format</key><integer>3</integer>\n"
                      "    <key>pixelFormat</key><string>RGBA8888</string>\n"
                      "    <key>premultiplyAlpha</key><%s/>\n"
                      "    <key>size</key><string>{%d,%d}</string>\n",
                      writer->atlas->is_premultiplied ? "true" : "false", page->width,
                      page->height);
    add_plist_file(writer, "realTextureFileName", writer->page,
                   cel_filename_extension(page->image));
    add_plist_file(writer, "textureFileName", writer->page, cel_filename_extension(page->image));
    if (writer->page + 1 < writer->atlas->pages.count)
        add_plist_file(writer, "nextPage", writer->page + 1, ".plist");
    cel_buffer_text(text, "  </dict>\n</dict>\n</plist>\n");
    return CEL_OK;
}

/* Starling plays frames in the order of the alphabet, so their numbers must be of one width. */
typedef struct numbering {
    size_t start; /* of the number in each name */
    size_t width; /* 0 to leave the names alone */
} numbering_t;

static size_t
digit_count(const char *text)
{
    return strspn(text, "0123456789");
}

/* Puts the frame's name, with zeros before its number, in `name`. */
static const char *
pad_name(cel_buffer_t *name, const cel_frame_t *frame, numbering_t numbering)
{
    cel_buffer_truncate(name, 0);
    cel_buffer_add(name, frame->name, numbering.start);
    for (size_t i = digit_count(frame->name + numbering.start); i < numbering.width; i++)
        cel_buffer_text(name, "0");
    cel_buffer_text(name, frame->name + numbering.start);
    return name->failed ? frame->name : name->data;
}

static numbering_t
plan_numbering(const cel_atlas_t *atlas, const cel_animation_t *animation, cel_buffer_t *name)
{
    cel_frame_t *const *frames = atlas->frames.items + animation->frames.items[0];
    const char *first = frames[0]->name;
    numbering_t numbering = {strlen(first), 0};
    bool is_in_order = true;

    for (size_t i = 1; i < animation->frames.count; i++) {
        is_in_order = is_in_order && strcasecmp(frames[i - 1]->name, frames[i]->name) < 0;
        while (strncmp(first, frames[i]->name, numbering.start) != 0)
            numbering.start--;
    }
    while (numbering.start > 0 && cel_is_digit(first[numbering.start - 1]))
        numbering.start--;
    for (size_t i = 0; !is_in_order && i < animation->frames.count; i++)
        if (digit_count(frames[i]->name + numbering.start) > numbering.width)
            numbering.width = digit_count(frames[i]->name + numbering.start);
    /* Beside "run_1" there may be a "run_01". */
    for (size_t i = 0; numbering.width > 0 && i < animation->frames.count; i++) {
        const cel_frame_t *other =
            cel_atlas_find(atlas, pad_name(name, frames[i], numbering), NULL);
        if ((other && other != frames[i]) || !cel_is_digit(frames[i]->name[numbering.start]))
            numbering.width = 0;
    }
    return numbering;
}

static void
add_sub_texture(cel_buffer_t *text, const cel_frame_t *frame, const char *name, const char *tag)
{
    cel_rect_t region = frame->region;

    cel_buffer_text(text, "  <SubTexture name=\"");
    cel_xml_add_escaped(text, name);
    if (tag || strcmp(name, frame->name) != 0) {
        cel_buffer_text(text, tag ? "\" " CEL_ALIAS_KEY "=\"" : "\" sourceName=\"");
        cel_xml_add_escaped(text, tag ? tag : frame->name);
    }
    cel_buffer_printf(text, "\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", region.x, region.y,
                      region.width, region.height);
    if (cel_frame_is_trimmed(frame))
        cel_buffer_printf(text, " frameX=\"%d\" frameY=\"%d\" frameWidth=\"%d\" frameHeight=\"%d\"",
                          -frame->left, -frame->top, frame->width, frame->height);
    if (frame->has_pivot)
        cel_buffer_printf(text, " pivotX=\"%.9g\" pivotY=\"%.9g\"", frame->pivot.x * frame->width,
                          frame->pivot.y * frame->height);
    cel_buffer_text(text, frame->turn == CEL_TURN_NONE ? "/>\n" : " rotated=\"true\"/>\n");
}

static void
add_sub_textures(cel_atlas_writer_t *writer)
{
    const cel_atlas_t *atlas = writer->atlas;
    const cel_frame_t *frame;
    numbering_t numbering = {0};
    cel_buffer_t name = {0};

    /* `after` is the index that follows the frame's, and `end` that which follows its animation. */
    for (size_t after = 0, next = 0, end = 0; (frame = cel_writer_next_frame(writer, &after));) {
        for (; next < atlas->animations.count &&
               atlas->animations.items[next]->frames.items[0] < after;
             next++) {
            const cel_animation_t *animation = atlas->animations.items[next];
            if (!animation->is_named_run)
                continue;
            end = animation->frames.items[0] + animation->frames.count;
            if (after <= end)
                numbering = plan_numbering(atlas, animation, &name);
        }
        add_sub_texture(&writer->text, frame,
                        after <= end && numbering.width > 0 ? pad_name(&name, frame, numbering)
                                                            : frame->name,
                        NULL);
    }
    writer->text.failed |= name.failed;
    cel_buffer_finish(&name);
}

cel_status_t
cel_write_starling_atlas(cel_atlas_writer_t *writer)
{
    const cel_page_t *page = &writer->atlas->pages.items[writer->page];
    cel_buffer_t *text = &writer->text;

    cel_buffer_text(text, DECLARATION "<TextureAtlas imagePath=\"");
    cel_xml_add_escaped(text, page->image);
    if (writer->page + 1 < writer->atlas->pages.count) {
        cel_buffer_text(text, "\" nextPage=\"");
        cel_writer_add_page_name(writer, writer->page + 1, ".xml", cel_xml_add_escaped);
    }
    cel_buffer_printf(text, "\" width=\"%d\" height=\"%d\"%s>\n", page->width, page->height,
                      writer->atlas->is_premultiplied ? " pma=\"true\"" : "");
    add_sub_textures(writer);
    add_tags(writer, add_sub_texture);
    cel_buffer_text(text, "</TextureAtlas>\n");
    return CEL_OK;
}
