/* One page that holds its style, its scripts and its data. */
#include "golden/report/page.h"

#include <stdlib.h>

#define BLOCK_START "<script type=\"application/json\" id=\""
#define BLOCK_END "</script>"

/* A browser cannot open a page that holds much more. */
#define PICTURE_BUDGET ((size_t)128 << 20)

static const unsigned char markup[] = {
#include "render/golden/report/page.html.bytes"
};

static const unsigned char style[] = {
#include "render/golden/report/page.css.bytes"
};

static const unsigned char script[] = {
#include "render/golden/report/dom.js.bytes"

#include "render/golden/report/pictures.js.bytes"

#include "render/golden/report/png.js.bytes"

#include "render/golden/report/gestures.js.bytes"

#include "render/golden/report/viewer.js.bytes"

#include "render/golden/report/list.js.bytes"

#include "render/golden/report/page.js.bytes"
};

/* Without a "<", no name can end the element or open a comment. It empties `json`. */
static void
add_block(cel_buffer_t *text, const char *id, cel_buffer_t *json)
{
    cel_buffer_printf(text, BLOCK_START "%s\">", id);
    for (const char *at = json->size ? json->data : ""; *at;) {
        size_t length = strcspn(at, "<");
        cel_buffer_add(text, at, length);
        cel_buffer_text(text, at[length] ? "\\u003c" : "");
        at += length + (at[length] != '\0');
    }
    cel_buffer_text(text, BLOCK_END "\n");
    text->failed |= json->failed;
    cel_buffer_finish(json);
}

/* Each shot's pictures stand apart, so that the page parses only those that it shows. */
static void
add_pictures(cel_buffer_t *text, const cel_page_pictures_t *pictures, size_t count)
{
    cel_map_t added = {0};

    for (size_t i = 0; i < count; i++) {
        const char *name = pictures[i].name;
        if (!*name || cel_map_get(&added, name, strlen(name)))
            continue;
        text->failed |= !cel_map_put(&added, name, strlen(name), text);
        cel_buffer_printf(text, BLOCK_START "pictures-%s\">", name);
        cel_pictures_add(text, &pictures[i]);
        cel_buffer_text(text, BLOCK_END "\n");
    }
    cel_map_finish(&added, NULL);
}

void
cel_page_add(cel_buffer_t *text, const cel_suite_t *suite, const cel_page_pictures_t *pictures,
             size_t held)
{
    cel_buffer_t report = {0}, run = {0};

    cel_buffer_add(text, markup, sizeof markup);
    cel_buffer_text(text, "<style>\n");
    cel_buffer_add(text, style, sizeof style);
    cel_buffer_text(text, "</style>\n");
    cel_report_json(&report, suite);
    add_block(text, "report", &report);
    cel_page_add_run(&run, suite, pictures, false);
    add_block(text, "run", &run);
    add_pictures(text, pictures, held);
    cel_buffer_text(text, "<script>\n");
    cel_buffer_add(text, script, sizeof script);
    cel_buffer_text(text, "</script>\n</html>\n");
}

void
cel_report_html(cel_buffer_t *text, const cel_suite_t *suite)
{
    size_t count, held = 0;
    cel_page_pictures_t *pictures = cel_pictures_of(suite, &count);

    if (!pictures) {
        text->failed = true;
        return;
    }
    for (size_t size = 0; held < count && size <= PICTURE_BUDGET; held++)
        size += cel_pictures_size(&pictures[held]);
    cel_page_add(text, suite, pictures, held);
    free(pictures);
}
