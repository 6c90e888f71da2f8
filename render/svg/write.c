/* Start tags. */
#include "paint/text/built-in.h"
#include "svg/node.h"
#include "value/font.h"

void
cel_svg_write_text(cel_buffer_t *out, const char *text, size_t size)
{
    size_t done = 0;

    for (size_t i = 0; i < size; i++) {
        if (text[i] != '<' && text[i] != '>' && text[i] != '&' && text[i] != '"')
            continue;
        cel_buffer_add(out, text + done, i - done);
        cel_buffer_printf(out, "&#%d;", text[i]);
        done = i + 1;
    }
    cel_buffer_add(out, text + done, size - done);
}

void
cel_svg_write_attribute(cel_buffer_t *out, const char *name, const char *value)
{
    if (!value || !cel_is_utf8(value))
        return;
    cel_buffer_text(out, " ");
    cel_buffer_text(out, name);
    cel_buffer_text(out, "=\"");
    cel_svg_write_text(out, value, strlen(value));
    cel_buffer_text(out, "\"");
}

void
cel_svg_write_matrix(cel_buffer_t *out, const char *name, cel_matrix_t m)
{
    if (m.a != 1 || m.b != 0 || m.c != 0 || m.d != 1 || m.tx != 0 || m.ty != 0)
        cel_buffer_printf(out, " %s='matrix(%.9g %.9g %.9g %.9g %.9g %.9g)'", name, m.a, m.b, m.c,
                          m.d, m.tx, m.ty);
}

void
cel_svg_write_box(cel_buffer_t *out, cel_box_t box)
{
    cel_buffer_printf(out, " x='%.9g' y='%.9g' width='%.9g' height='%.9g'", box.left, box.top,
                      box.right - box.left, box.bottom - box.top);
}

void
cel_svg_copy_attributes(const cel_svg_node_t *node, const char *names, cel_svg_type_t type)
{
    for (const char **each = node->element->attributes; *each; each += 2)
        if (cel_svg_is_among(each[0], names))
            cel_svg_write_attribute(
                node->out, each[0],
                cel_svg_clean(
                    node->tree, type,
                    type == CEL_SVG_WORD
                        ? "userSpaceOnUse objectBoundingBox strokeWidth pad reflect repeat"
                        : "",
                    each[1], node->style.font_size));
}

void
cel_svg_write_view_box(const cel_svg_node_t *node)
{
    const char *fit = cel_svg_attribute(node->element, "preserveAspectRatio"), *rest = fit;
    cel_box_t box;

    if (cel_svg_read_view_box(cel_svg_attribute(node->element, "viewBox"), &box))
        cel_buffer_printf(node->out, " viewBox='%.9g %.9g %.9g %.9g'", box.left, box.top,
                          box.right - box.left, box.bottom - box.top);
    if (fit && (cel_scan_word(&rest, "none") || cel_scan_word(&rest, "xm")))
        cel_svg_write_attribute(node->out, "preserveAspectRatio", fit);
}

/* Only what is painted gets a gradient or pattern, so that librsvg inherits no reference. */
static void
write_paint(const cel_svg_node_t *node, cel_svg_key_t key, bool is_painted)
{
    const char *name = cel_svg_properties[key].name, *value = node->style.values[key],
               *address = value ? cel_svg_scan_url(node->job, &value) : NULL;

    if (!address) {
        if (node->style.is_own[key] && !node->style.is_refused[key])
            cel_svg_write_attribute(node->out, name, value);
    } else if (is_painted) {
        unsigned id = cel_svg_define(node, address, "linearGradient radialGradient pattern");
        const char *fallback = cel_svg_clean(node->tree, CEL_SVG_COLOR, "currentColor", value, 0);
        cel_svg_write_attribute(
            node->out, name,
            id         ? cel_svg_format(node->job, "url(#r%u) %s", id, fallback ? fallback : "")
            : fallback ? fallback
                       : "none");
    }
}

/* `kind` is the element that the property must refer to. */
static void
write_reference(const cel_svg_node_t *node, cel_svg_key_t key, const char *kind)
{
    const char *value = node->style.values[key];
    unsigned id = 0;

    if (!cel_svg_has(&node->style, key))
        return;
    const char *address = cel_svg_scan_url(node->job, &value);
    if (address && *address == '#' && !strstr(value, "url("))
        id = cel_svg_define(node, address, kind);
    else if (!address && key == CEL_SVG_CLIP_PATH)
        id = cel_svg_define_clip_shape(node);
    else if (address && key != CEL_SVG_MASK)
        cel_svg_find(node->tree, address);
    else if (address || strchr(value, '('))
        cel_svg_refuse_property(node, key);
    if (id)
        cel_buffer_printf(node->out, " %s='url(#r%u)'", cel_svg_properties[key].name, id);
}

void
cel_svg_write_markers(const cel_svg_node_t *node, size_t vertices)
{
    for (cel_svg_key_t key = CEL_SVG_MARKER_END; key <= CEL_SVG_MARKER_START; key++) {
        double before = node->job->weight;
        write_reference(node, key, "marker");
        if (key == CEL_SVG_MARKER_MID)
            node->job->weight += (node->job->weight - before) * (double)vertices;
    }
}

/* librsvg reads these only as CSS, or lets its own sheet overrule the attribute. */
static void
write_css(const cel_svg_node_t *node)
{
    static const cel_svg_key_t keys[] = {CEL_SVG_ISOLATION, CEL_SVG_MIX_BLEND_MODE,
                                         CEL_SVG_OVERFLOW, CEL_SVG_TEXT_ORIENTATION};
    bool is_open = false;

    for (size_t i = 0; i < CEL_COUNT(keys); i++) {
        if (!node->style.is_own[keys[i]] || node->style.is_refused[keys[i]])
            continue;
        cel_buffer_printf(node->out, "%s%s:%s", is_open ? ";" : " style='",
                          cel_svg_properties[keys[i]].name, node->style.values[keys[i]]);
        is_open = true;
    }
    cel_buffer_text(node->out, is_open ? "'" : "");
}

/* librsvg finds fonts on the machine, so it is given the names of the built-in families. */
static void
write_families(const cel_svg_node_t *node)
{
    const char *families = node->style.values[CEL_SVG_FONT_FAMILY];
    char family[CEL_FAMILY_SIZE];
    cel_buffer_t list = {0};

    for (const char *start = families; families && cel_font_next_family(&families, family);
         start = families) {
        const cel_family_alias_t *alias = cel_built_in_alias(family);
        if (alias && !alias->is_condensed)
            cel_buffer_printf(&list, "%s, ", alias->family);
        cel_buffer_add(&list, start, (size_t)(families - start));
    }
    cel_buffer_text(&list, families ? families : "");
    if (families)
        cel_svg_write_attribute(node->out, "font-family", cel_svg_keep(node->job, &list));
    cel_buffer_finish(&list);
}

static void
write_properties(const cel_svg_node_t *node, const char *name, bool is_painted)
{
    const cel_svg_style_t *style = &node->style;
    bool is_text = cel_svg_is_among(name, "text tspan");

    for (cel_svg_key_t key = 0; key < CEL_SVG_KEYS; key++) {
        int flags = cel_svg_properties[key].flags;
        if (style->is_refused[key] &&
            (flags & CEL_SVG_OF_TEXT ? is_text : is_painted || !(flags & CEL_SVG_INHERITED)))
            cel_svg_refuse_property(node, key);
        if (key == CEL_SVG_FONT_FAMILY && style->is_own[key] && !style->is_refused[key])
            write_families(node);
        else if (style->is_own[key] && !style->is_refused[key] &&
                 !(flags & (CEL_SVG_OURS | CEL_SVG_CSS_ONLY)) &&
                 !(is_text && flags & CEL_SVG_GEOMETRY))
            cel_svg_write_attribute(node->out, cel_svg_properties[key].name, style->values[key]);
    }
    if (style->is_own[CEL_SVG_FONT_SIZE] || is_text)
        cel_buffer_printf(node->out, " font-size='%.9g'", style->font_size);
    write_css(node);
}

void
cel_svg_write_start(const cel_svg_node_t *node, const char *name)
{
    const cel_svg_style_t *style = &node->style;
    bool is_painted = cel_svg_is_among(name, CEL_SVG_SHAPES " use text tspan") ||
                      cel_svg_has(style, CEL_SVG_FILTER);

    node->job->weight++;
    cel_buffer_text(node->out, "<");
    cel_buffer_text(node->out, name);
    write_properties(node, name, is_painted);
    write_paint(node, CEL_SVG_FILL, is_painted && !node->is_clipping);
    write_paint(node, CEL_SVG_STROKE, is_painted && !node->is_clipping);
    cel_svg_write_matrix(node->out, "transform", node->transform);
    if (strncmp(name, "fe", 2) == 0 || cel_svg_equal(name, "stop"))
        return;
    write_reference(node, CEL_SVG_CLIP_PATH, "clipPath");
    if (node->is_clipping && cel_svg_has(style, CEL_SVG_CLIP_PATH) &&
        cel_svg_equal(node->element->parent->name, "clipPath") &&
        (node->element->before || node->element->after))
        cel_svg_refuse(node, "clip-path on one of several shapes of a <clipPath>");
    if (!node->is_clipping) {
        write_reference(node, CEL_SVG_MASK, "mask");
        cel_svg_write_filters(node);
    }
    if (cel_svg_has(style, CEL_SVG_ANIMATION))
        cel_warn(node->job->source->context, "svg-unsupported", node->job->source->name,
                 "CSS animation is ignored");
}
