#include "svg/tree.h"

#include "base/file.h"
#include "svg/css.h"

#include <math.h>

enum {
    /* What percentages refer to in a file that states no size, as in a browser. */
    DEFAULT_WIDTH = 300,
    DEFAULT_HEIGHT = 150
};

typedef struct reader {
    cel_svg_tree_t *tree;
    cel_svg_element_t *open, **end; /* the latter is where the next child goes */
    cel_buffer_t text;              /* since the last tag */
    cel_map_t foreign;              /* the prefixes of other namespaces */
    uint64_t depth, count, bytes;
    cel_error_t error;
} reader_t;

void
cel_svg_warn_of_link(const cel_svg_tree_t *tree, const char *address, const char *reason)
{
    cel_warn(tree->source->context, "svg-link", tree->job->source->name,
             "\"%.200s\" is left out: %s", address,
             reason ? reason : "an SVG may link only to image files");
}

cel_svg_element_t *
cel_svg_find(const cel_svg_tree_t *tree, const char *address)
{
    cel_buffer_t id = {0};

    if (!address || !*address)
        return NULL;
    if (*address++ != '#') {
        cel_svg_warn_of_link(tree, address - 1, NULL);
        return NULL;
    }
    cel_svg_element_t *found = cel_map_get(&tree->ids, address, strlen(address));
    if (found || !strchr(address, '%'))
        return found;
    cel_buffer_unescape(&id, address, strlen(address));
    address = cel_svg_keep(tree->job, &id);
    return cel_map_get(&tree->ids, address, strlen(address));
}

/* Entities make the text longer than the file. */
static cel_status_t
count_bytes(reader_t *reader, size_t size)
{
    return cel_file_check_size("with its entities", reader->bytes += size,
                               reader->tree->source->context->max_file_bytes, &reader->error);
}

static cel_svg_element_t *
add_child(reader_t *reader)
{
    cel_svg_element_t *child = cel_svg_allocate(reader->tree->job, sizeof *child);

    if (child) {
        child->parent = reader->open;
        *reader->end = child;
        reader->end = &child->next;
    }
    return child;
}

static void
end_text(reader_t *reader)
{
    bool matters = reader->text.size > 0 &&
                   (!*reader->open->name ||
                    cel_svg_is_among(reader->open->name, "text tspan a textPath style"));
    cel_svg_element_t *child = matters ? add_child(reader) : NULL;

    if (child)
        child->text = cel_svg_copy(reader->tree->job, reader->text.data, reader->text.size);
    cel_buffer_truncate(&reader->text, 0);
}

static bool
is_foreign_space(const char *address)
{
    return address && *address && strcmp(address, "http://www.w3.org/2000/svg") != 0;
}

static bool
is_foreign(const reader_t *reader, const char *name, const char **attributes)
{
    const char *colon = strchr(name, ':');

    return colon ? cel_map_get(&reader->foreign, name, (size_t)(colon - name)) != NULL
                 : reader->open && (!*reader->open->name ||
                                    is_foreign_space(cel_svg_find_attribute(attributes, "xmlns")));
}

static cel_status_t
copy_attributes(reader_t *reader, cel_svg_element_t *element, const char **given)
{
    cel_svg_job_t *job = reader->tree->job;
    bool has_plain_link = cel_svg_find_attribute(given, "href");
    size_t count = 0;

    while (given[count])
        count += 2;
    element->attributes = cel_svg_allocate(job, (count + 1) * sizeof *given);
    for (size_t i = 0; element->attributes && i < count; i += 2) {
        const char *name = given[i], *value = given[i + 1], *local = cel_svg_local_name(name);
        CEL_TRY(count_bytes(reader, strlen(value)));
        element->attributes[i] = !has_plain_link && strcmp(local, "href") == 0
                                     ? "href"
                                     : cel_svg_copy(job, name, strlen(name));
        element->attributes[i + 1] = cel_css_trim(job, value, value + strlen(value));
        if (strncmp(name, "xmlns:", 6) == 0)
            cel_svg_require(job, cel_map_put(&reader->foreign, local, strlen(local),
                                             is_foreign_space(value) ? element : NULL));
    }
    return CEL_OK;
}

static void
link_element(reader_t *reader, cel_svg_element_t *element)
{
    cel_svg_tree_t *tree = reader->tree;
    const char *id = cel_svg_attribute(element, "id");

    element->before = reader->open ? reader->open->last : NULL;
    element->position = element->before ? element->before->position + 1 : 1;
    if (element->before)
        element->before->after = element;
    if (reader->open)
        reader->open->last = element;
    reader->open = element;
    reader->end = &element->first;
    if (id && !cel_map_get(&tree->ids, id, strlen(id)))
        cel_svg_require(tree->job, cel_map_put(&tree->ids, id, strlen(id), element));
}

static cel_status_t
on_start(void *data, const char *name, const char **attributes, size_t line)
{
    reader_t *reader = data;
    cel_svg_tree_t *tree = reader->tree;
    const cel_context_t *context = tree->source->context;
    const char *local = cel_svg_local_name(name);

    if (!reader->open)
        CEL_TRY(cel_svg_read_size(name, attributes, &tree->size, &reader->error));
    CEL_TRY(cel_check_depth(context, ++reader->depth, &reader->error));
    CEL_TRY(cel_check_nodes(context, ++reader->count, &reader->error));
    end_text(reader);
    cel_svg_element_t *element = add_child(reader);
    if (element)
        CEL_TRY(copy_attributes(reader, element, attributes));
    if (!element || !cel_svg_is_ok(tree->job))
        return CEL_ERROR_MEMORY;
    element->name =
        is_foreign(reader, name, attributes) ? "" : cel_svg_copy(tree->job, local, strlen(local));
    element->line = tree->source == tree->job->source ? line : tree->job->line;
    link_element(reader, element);
    if (cel_svg_is_among(element->name, "animate animateMotion animateTransform set"))
        cel_warn(context, "svg-unsupported", tree->job->source->name, "<%s> is ignored", local);
    if (strcmp(local, "include") == 0 && cel_svg_attribute(element, "href"))
        cel_svg_warn_of_link(tree, cel_svg_attribute(element, "href"), NULL);
    return CEL_OK;
}

static void
read_sheet(cel_svg_tree_t *tree, const cel_svg_element_t *style)
{
    const char *type = cel_svg_attribute(style, "type");

    if (!style->first || !style->first->text ||
        (type && *type && !cel_scan_word(&type, "text/css")))
        return;
    tree->job->line = style->line;
    cel_css_read_sheet(tree, style->first->text, cel_svg_attribute(style, "media"));
}

static cel_status_t
on_end(void *data, const char *name)
{
    reader_t *reader = data;
    cel_svg_tree_t *tree = reader->tree;

    (void)name;
    end_text(reader);
    tree->viewport = (cel_point_t){isnan(tree->size.x) ? DEFAULT_WIDTH : tree->size.x,
                                   isnan(tree->size.y) ? DEFAULT_HEIGHT : tree->size.y};
    if (cel_svg_equal(reader->open->name, "style"))
        read_sheet(tree, reader->open);
    reader->end = &reader->open->next;
    reader->open = reader->open->parent;
    reader->depth--;
    return CEL_OK;
}

static cel_status_t
on_text(void *data, const char *text, size_t size)
{
    reader_t *reader = data;

    cel_buffer_add(&reader->text, text, size);
    return reader->text.failed ? cel_out_of_memory(&reader->error) : count_bytes(reader, size);
}

static void
on_instruction(void *data, const char *target, const char *content)
{
    const reader_t *reader = data;

    if (strcmp(target, "xml-stylesheet") == 0)
        cel_svg_warn_of_link(reader->tree, content, NULL);
}

bool
cel_svg_tree_read(cel_svg_tree_t *tree, cel_svg_job_t *job, const cel_svg_source_t *source)
{
    static const cel_xml_handlers_t handlers = {on_start, on_end, on_text, on_instruction};
    reader_t reader = {.tree = tree, .end = &tree->root};

    *tree = (cel_svg_tree_t){.job = job, .source = source};
    cel_status_t status = cel_svg_parse(source, &handlers, &reader, &reader.error);
    if (status != CEL_OK && source == job->source && cel_svg_is_ok(job))
        job->failure = reader.error;
    cel_buffer_finish(&reader.text);
    cel_map_finish(&reader.foreign, NULL);
    return cel_svg_check(job, status, &reader.error);
}

void
cel_svg_tree_finish(cel_svg_tree_t *tree)
{
    cel_map_finish(&tree->ids, NULL);
    cel_map_finish(&tree->rules, NULL);
    cel_map_finish(&tree->faces, NULL);
}
