/* What an SVG refers to outside itself. Images in files are read, by our rules, and nothing else.
 */
#include "base/base64.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/text.h"
#include "format/svg/librsvg.h"
#include "format/svg/rewrite.h"

#include <stdlib.h>

static bool
starts_with(const char *text, const char *word)
{
    return cel_scan_word(&text, word);
}

static void
warn_of_link(const cel_svg_source_t *source, const char *address, size_t length, const char *reason)
{
    cel_warn(source->context, "svg-link", source->name, "\"%.*s\" is left out: %s",
             (int)(length < 200 ? length : 200), address, reason);
}

void
cel_svg_check_link(const cel_svg_source_t *source, const char *address, size_t length)
{
    if (length > 0 && *address != '#' && !starts_with(address, "data:"))
        warn_of_link(source, address, length, "an SVG may link only to image files");
}

void
cel_svg_check_style(const cel_svg_source_t *source, const char *css)
{
    if (strstr(css, "@font-face"))
        cel_warn(source->context, "svg-unsupported", source->name,
                 "@font-face is ignored; its text takes an installed font");
    while (*css) {
        if (!cel_scan_word(&css, "url(") && !cel_scan_word(&css, "@import")) {
            css++;
            continue;
        }
        css += strspn(css, " \t\r\n'\"");
        if (starts_with(css, "url("))
            continue;
        size_t length = strcspn(css, "'\")");
        cel_svg_check_link(source, css, length);
        css += length;
    }
}

/* Of the formats that librsvg reads wherever it is installed. */
static const char *
media_type(cel_bytes_t image)
{
    if (strncmp(image.data, "\x89PNG", 4) == 0)
        return "image/png";
    if (strncmp(image.data, "\xff\xd8\xff", 3) == 0)
        return "image/jpeg";
    return strncmp(image.data, "GIF8", 4) == 0 ? "image/gif" : NULL;
}

static cel_status_t
embed_file(const cel_svg_source_t *source, const char *address, const char *path,
           cel_svg_text_t *text, cel_error_t *error)
{
    cel_bytes_t image;
    cel_status_t status =
        cel_file_read(source->context, path, source->context->max_file_bytes, &image, error);

    if (status == CEL_ERROR_NOT_FOUND) {
        warn_of_link(source, address, strlen(address), "there is no such file");
        return CEL_OK;
    }
    CEL_TRY(status);
    status =
        cel_error_in(error, cel_svg_weigh_image(source, image.data, image.size, text, error), path);
    if (!media_type(image)) {
        warn_of_link(source, address, strlen(address), "it is not a PNG, JPEG or GIF");
    } else if (status == CEL_OK) {
        cel_buffer_printf(&text->xml, "data:%s;base64,", media_type(image));
        cel_base64_encode(&text->xml, image.data, image.size);
    }
    free(image.data);
    return status;
}

static bool
has_host_or_scheme(const char *address)
{
    return starts_with(address, "//") || address[strcspn(address, ":/")] == ':';
}

cel_status_t
cel_svg_embed_image(const cel_svg_source_t *source, const char *address, cel_svg_text_t *text,
                    cel_error_t *error)
{
    const char *name = address;
    const cel_rsvg_t *rsvg;

    if (starts_with(name, "file:///"))
        name += strlen("file://");
    if (!source->is_path || has_host_or_scheme(name)) {
        warn_of_link(source, address, strlen(address),
                     source->is_path ? "only files are read, never the network"
                                     : "this SVG is not in a file");
        return CEL_OK;
    }
    CEL_TRY(cel_rsvg_load(&rsvg, error));
    char *plain = rsvg->g_uri_unescape_string(name, NULL),
         *folder = cel_filename_folder(source->name);
    char *path = folder ? cel_filename_join(folder, plain ? plain : name) : NULL;
    cel_status_t status =
        path ? embed_file(source, address, path, text, error) : cel_out_of_memory(error);
    free(path);
    free(folder);
    rsvg->g_free(plain);
    return status;
}
