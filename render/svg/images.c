/* The images within an SVG. We decode them all, so that each librsvg draws the same formats. */
#include "base/base64.h"
#include "base/file.h"
#include "base/filename.h"
#include "image/decode.h"
#include "svg/node.h"

#include <stdlib.h>

enum {
    LARGEST_ENLARGEMENT = 2048,
    LEVELS_OF_AN_IMAGE = 32 /* what an SVG within an SVG counts for against the depth limit */
};

static void
read_data_url(const char *address, cel_buffer_t *bytes)
{
    const char *comma = address + strcspn(address, ","), *mark = comma;
    cel_buffer_t digits = {0};

    while (mark > address && *mark != ';')
        mark--;
    bool is_base64 = cel_css_take(&mark, ";") && cel_css_take(&mark, "base64");
    comma += *comma != '\0';
    cel_buffer_unescape(is_base64 ? &digits : bytes, comma, strlen(comma));
    if (digits.size > 0)
        cel_base64_decode(bytes, digits.data);
    bytes->failed |= digits.failed;
    cel_buffer_finish(&digits);
}

/* Reads within the SVG's repository or, outside one, its folder; and within the caller's root. */
static cel_status_t
read_confined(const cel_svg_source_t *source, const char *name, cel_bytes_t *bytes,
              cel_error_t *error)
{
    cel_context_t confined = *source->context;
    char *folder = cel_filename_folder(source->name), *top = NULL,
         *path = folder ? cel_filename_join(folder, name) : NULL;
    cel_status_t status =
        path ? cel_repository_top(*folder ? folder : ".", &top, error) : cel_out_of_memory(error);

    if (status == CEL_OK) {
        confined.root = top ? top : *folder ? folder : ".";
        confined.allows_font_folders = false;
        status = cel_file_check_inside(source->context, path, error);
    }
    if (status == CEL_OK)
        status = cel_file_read(&confined, path, confined.max_file_bytes, bytes, error);
    free(top);
    free(path);
    free(folder);
    return status;
}

static void
read_file(const cel_svg_tree_t *tree, const char *address, cel_buffer_t *bytes)
{
    const char *name = address;
    cel_buffer_t plain = {0};
    cel_bytes_t file;
    cel_error_t error;

    name -= cel_scan_word(&name, "file:///") ? 1 : 0;
    if (!tree->source->is_path || strncmp(name, "//", 2) == 0 || name[strcspn(name, ":/")] == ':') {
        cel_svg_warn_of_link(tree, address,
                             tree->source->is_path ? "only files are read, never the network"
                                                   : "this SVG is not a file of its own");
        return;
    }
    cel_buffer_unescape(&plain, name, strlen(name));
    name = cel_svg_keep(tree->job, &plain);
    cel_status_t status = read_confined(tree->source, name, &file, &error);
    if (status == CEL_ERROR_NOT_FOUND)
        cel_svg_warn_of_link(tree, address, "there is no such file");
    else
        cel_svg_check(tree->job, status, &error);
    if (status != CEL_OK)
        return;
    *bytes = (cel_buffer_t){file.data, file.size, file.size + 1};
    cel_svg_require(tree->job, cel_strings_take(&tree->job->text->links, strdup(name)));
}

/* False if there is nothing to draw. Finish `bytes` either way. */
static bool
read_link(const cel_svg_node_t *node, const char *address, cel_buffer_t *bytes)
{
    const char *rest = address;

    if (!address || !*address || *address == '#')
        return false;
    if (cel_scan_word(&rest, "data:"))
        read_data_url(rest, bytes);
    else
        read_file(node->tree, address, bytes);
    cel_svg_spend(node->job, bytes->size / 16);
    return cel_svg_require(node->job, !bytes->failed) && bytes->size > 0;
}

/* NULL, with a warning, for what is no image. */
static cel_image_t *
decode(const cel_svg_node_t *node, const char *address, const cel_buffer_t *bytes)
{
    const cel_context_t *context = node->job->source->context;
    cel_svg_job_t *job = node->job;
    cel_image_t *image = NULL;
    cel_error_t error;
    cel_status_t status = cel_image_decode(context, bytes->data, bytes->size, &image, &error);

    if (status == CEL_ERROR_FORMAT)
        cel_svg_warn_of_link(node->tree, cel_svg_format(job, "%.40s", address), error.message);
    else if (cel_svg_check(job, status, &error) &&
             cel_svg_check(job, cel_image_convert_to_srgb(image, &error), &error))
        cel_svg_check(
            job,
            cel_check_memory(context, job->image_bytes += (double)cel_image_bytes(image), &error),
            &error);
    return image;
}

/* librsvg 2.54 always smooths, so pixel art gets enough pixels for that not to show. */
static cel_image_t *
enlarge(cel_svg_job_t *job, const cel_image_t *image)
{
    int factor = LARGEST_ENLARGEMENT / (int)cel_max(image->width, image->height);
    cel_image_t *large = NULL;
    cel_error_t error;

    factor = factor > 32 ? 32 : factor;
    if (factor < 2 || !cel_svg_check(job,
                                     cel_image_reserve(factor * image->width,
                                                       factor * image->height, 0, &large, &error),
                                     &error))
        return NULL;
    for (int y = 0; y < large->height; y++)
        for (int x = 0; x < large->width; x++)
            memcpy(cel_image_at(large, x, y), cel_image_at(image, x / factor, y / factor), 4);
    job->image_bytes += (double)cel_image_bytes(large);
    return large;
}

static void
write_pixels(const cel_svg_node_t *node, const cel_image_t *image)
{
    cel_image_t *large = cel_svg_is_among(node->style.values[CEL_SVG_IMAGE_RENDERING],
                                          "pixelated crisp-edges optimizeSpeed")
                             ? enlarge(node->job, image)
                             : NULL;
    cel_encode_options_t options = cel_encode_options_defaults();
    cel_bytes_t png = {0};
    cel_error_t error;

    options.jobs = 1;
    /* A PDF can hold a JPEG as it is. */
    const cel_bytes_t *file = image->jpeg && !large ? image->jpeg : &png;
    if (file != &png ||
        cel_svg_check(node->job, cel_image_encode(large ? large : image, &options, &png, &error),
                      &error)) {
        cel_buffer_printf(node->out, " href='data:image/%s;base64,", file == &png ? "png" : "jpeg");
        cel_base64_encode(node->out, file->data, file->size);
        cel_buffer_text(node->out, "'");
    }
    free(png.data);
    cel_image_destroy(large);
}

/* A side that the <image> leaves open follows from `own`, the size of what it shows. */
static cel_box_t
settle_frame(cel_svg_node_t *node, cel_point_t own)
{
    cel_box_t frame = cel_svg_frame(node);
    double height = cel_svg_length(node, CEL_SVG_HEIGHT, 'y', NAN),
           width = cel_svg_length(node, CEL_SVG_WIDTH, 'x',
                                  isnan(height) ? own.x : height * own.x / own.y);

    frame.right = frame.left + width;
    frame.bottom = frame.top + (isnan(height) ? width * own.y / own.x : height);
    cel_svg_set_frame(node, frame);
    return frame;
}

/* NOLINTBEGIN(misc-no-recursion): cel_svg_descend() bounds it. */

/* As in a browser, it inherits nothing and reads no file. */
static void
write_inner_tree(cel_svg_node_t *node, cel_svg_tree_t *tree)
{
    cel_box_t frame = settle_frame(node, tree->viewport);
    cel_svg_node_t inner = *node;
    const char *fit = cel_svg_attribute(node->element, "preserveAspectRatio");

    if (isnan(tree->size.x + tree->size.y) || (!fit && cel_svg_attribute(tree->root, "viewBox")))
        tree->size = tree->viewport =
            (cel_point_t){frame.right - frame.left, frame.bottom - frame.top};
    const char *attributes[] = {
        "viewBox", cel_svg_format(node->job, "0 0 %.9g %.9g", tree->viewport.x, tree->viewport.y),
        fit ? "preserveAspectRatio" : NULL, fit, NULL};
    cel_svg_element_t viewport = {"svg", .attributes = attributes, .line = node->element->line};
    inner.element = &viewport;
    inner.tree = tree;
    inner.transform = cel_matrix_identity();
    inner.style = (cel_svg_style_t){0};
    cel_svg_reset_style(node->job, &inner.style);
    inner.style.font_size = 16;
    cel_svg_set_frame(&inner, frame);
    if (!cel_svg_enter_viewport(&inner, frame))
        return;
    cel_svg_write_start(node, "g");
    cel_buffer_text(node->out, ">");
    cel_svg_write_start(&inner, "svg");
    cel_svg_write_view_box(&inner);
    cel_buffer_text(node->out, "><svg>");
    cel_svg_write_root(&inner);
    cel_buffer_text(node->out, "</svg></svg></g>");
}

static void
write_inner_svg(cel_svg_node_t *node, const cel_buffer_t *bytes)
{
    const cel_svg_source_t source = {node->job->source->context, "an image within it", false,
                                     bytes->data, bytes->size};
    cel_svg_tree_t tree;

    if (!cel_svg_descend(node->job, LEVELS_OF_AN_IMAGE))
        return;
    if (cel_svg_tree_read(&tree, node->job, &source))
        write_inner_tree(node, &tree);
    cel_svg_tree_finish(&tree);
    node->job->depth -= LEVELS_OF_AN_IMAGE;
}

static bool
is_svg(const cel_buffer_t *bytes)
{
    return strncmp(bytes->data, "\x1f\x8b", 2) == 0 || cel_svg_recognise(bytes->data, bytes->size);
}

static void
write_raster(cel_svg_node_t *node, const cel_image_t *image)
{
    cel_box_t frame = settle_frame(node, (cel_point_t){image->width, image->height});
    const cel_matrix_t fit = {.a = (frame.right - frame.left) / image->width,
                              .d = (frame.bottom - frame.top) / image->height};

    if (!cel_svg_is_in_range(node, frame) ||
        !cel_svg_is_sound(node, cel_matrix_multiply(node->matrix, fit)))
        return;
    cel_svg_write_start(node, "image");
    cel_svg_write_view_box(node);
    write_pixels(node, image);
    cel_buffer_text(node->out, "/>");
}

void
cel_svg_write_image(cel_svg_node_t *node)
{
    const char *address = cel_svg_attribute(node->element, "href");
    cel_buffer_t bytes = {0};
    cel_image_t *image = NULL;

    if (!cel_svg_is_hidden(&node->style) && read_link(node, address, &bytes)) {
        if (is_svg(&bytes))
            write_inner_svg(node, &bytes);
        else if ((image = decode(node, address, &bytes)))
            write_raster(node, image);
    }
    cel_image_destroy(image);
    cel_buffer_finish(&bytes);
}

/* NOLINTEND(misc-no-recursion) */

void
cel_svg_write_filter_image(const cel_svg_node_t *node, const char *address)
{
    cel_buffer_t bytes = {0};
    cel_image_t *image = NULL;

    if (read_link(node, address, &bytes)) {
        if (is_svg(&bytes))
            cel_svg_refuse(node, "an SVG file in an <feImage>");
        else if ((image = decode(node, address, &bytes)))
            write_pixels(node, image);
    }
    cel_image_destroy(image);
    cel_buffer_finish(&bytes);
}
