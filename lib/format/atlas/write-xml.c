/* Cocos property lists and Starling's XML. Engines ignore `nextPage`, which our reader follows. */
#include "format/atlas/write.h"

#include "base/filename.h"

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

static void
add_escaped(cel_buffer_t *text, const char *name)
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

static void
add_plist_pair(cel_buffer_t *text, const char *key, double x, double y)
{
    cel_buffer_printf(text, "      <key>%s</key><string>{%.9g,%.9g}</string>\n", key, x, y);
}

static void
add_plist_frame(cel_buffer_t *text, const cel_frame_t *frame)
{
    cel_rect_t stored = cel_frame_trimmed(frame);

    cel_buffer_text(text, "    <key>");
    add_escaped(text, frame->name);
    cel_buffer_text(text, "</key>\n    <dict>\n      <key>aliases</key><array/>\n");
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
    cel_writer_add_page_name(writer, page, extension, add_escaped);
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
        add_plist_frame(text, frame);
    cel_buffer_printf(text,
                      "  </dict>\n  <key>metadata</key>\n  <dict>\n"
                      "    <key>format</key><integer>3</integer>\n"
                      "    <key>pixelFormat</key><string>RGBA8888</string>\n"
                      "    <key>premultiplyAlpha</key><false/>\n"
                      "    <key>size</key><string>{%d,%d}</string>\n",
                      page->width, page->height);
    add_plist_file(writer, "realTextureFileName", writer->page,
                   cel_filename_extension(page->image));
    add_plist_file(writer, "textureFileName", writer->page, cel_filename_extension(page->image));
    if (writer->page + 1 < writer->atlas->pages.count)
        add_plist_file(writer, "nextPage", writer->page + 1, ".plist");
    cel_buffer_text(text, "  </dict>\n</dict>\n</plist>\n");
    return CEL_OK;
}

static void
add_sub_texture(cel_buffer_t *text, const cel_frame_t *frame)
{
    cel_rect_t region = frame->region;

    cel_buffer_text(text, "  <SubTexture name=\"");
    add_escaped(text, frame->name);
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

cel_status_t
cel_write_starling_atlas(cel_atlas_writer_t *writer)
{
    const cel_page_t *page = &writer->atlas->pages.items[writer->page];
    cel_buffer_t *text = &writer->text;
    const cel_frame_t *frame;

    cel_buffer_text(text, DECLARATION "<TextureAtlas imagePath=\"");
    add_escaped(text, page->image);
    if (writer->page + 1 < writer->atlas->pages.count) {
        cel_buffer_text(text, "\" nextPage=\"");
        cel_writer_add_page_name(writer, writer->page + 1, ".xml", add_escaped);
    }
    cel_buffer_printf(text, "\" width=\"%d\" height=\"%d\">\n", page->width, page->height);
    for (size_t i = 0; (frame = cel_writer_next_frame(writer, &i));)
        add_sub_texture(text, frame);
    cel_buffer_text(text, "</TextureAtlas>\n");
    return CEL_OK;
}
