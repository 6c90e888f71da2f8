/* One page that holds its style, its script, the JSON report and the pictures. */
#include "golden/report/report.h"

static const unsigned char markup[] = {
#include "render/golden/report/page.html.bytes"
};

static const unsigned char style[] = {
#include "render/golden/report/page.css.bytes"
};

static const unsigned char script[] = {
#include "render/golden/report/page.js.bytes"
};

static const unsigned char viewer[] = {
#include "render/golden/report/viewer.js.bytes"
};

static void
add_base64(cel_buffer_t *text, cel_bytes_t bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    for (size_t at = 0; at < bytes.size; at += 3) {
        size_t count = bytes.size - at < 3 ? bytes.size - at : 3;
        char group[4] = {'=', '=', '=', '='};
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)(unsigned char)bytes.data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i <= count; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        cel_buffer_add(text, group, sizeof group);
    }
}

static void
add_picture(cel_buffer_t *text, const char *separator, const char *key, cel_bytes_t png)
{
    if (!png.data)
        return;
    cel_buffer_printf(text, "%s\"%s\": \"data:image/png;base64,", separator, key);
    add_base64(text, png);
    cel_buffer_text(text, "\"");
}

/* Each shot's pictures stand apart, so that the page parses only those that it shows. */
static void
add_pictures(cel_buffer_t *text, const cel_shot_t *shot, size_t index)
{
    if (!shot->actual.data)
        return;
    cel_buffer_printf(text, "<script type=\"application/json\" id=\"pictures-%zu\">", index);
    add_picture(text, "{", "actual", shot->actual);
    add_picture(text, ", ", "expected", shot->expected);
    add_picture(text, ", ", "difference", shot->difference);
    cel_buffer_text(text, "}</script>\n");
}

/* Without a "<", no name can end the element or open a comment. */
static void
add_results(cel_buffer_t *text, const cel_suite_t *suite)
{
    cel_buffer_t json = {0};

    cel_report_json(&json, suite);
    cel_buffer_text(text, "<script type=\"application/json\" id=\"report\">");
    for (size_t i = 0; i < json.size; i++) {
        if (json.data[i] == '<')
            cel_buffer_text(text, "\\u003c");
        else
            cel_buffer_add(text, &json.data[i], 1);
    }
    cel_buffer_text(text, "</script>\n");
    text->failed |= json.failed;
    cel_buffer_finish(&json);
}

void
cel_report_html(cel_buffer_t *text, const cel_suite_t *suite)
{
    cel_buffer_add(text, markup, sizeof markup);
    cel_buffer_text(text, "<style>\n");
    cel_buffer_add(text, style, sizeof style);
    cel_buffer_text(text, "</style>\n");
    add_results(text, suite);
    for (size_t i = 0; i < cel_suite_shot_count(suite); i++)
        add_pictures(text, cel_suite_shot(suite, i), i);
    cel_buffer_text(text, "<script>\n");
    cel_buffer_add(text, viewer, sizeof viewer);
    cel_buffer_add(text, script, sizeof script);
    cel_buffer_text(text, "</script>\n</html>\n");
}
