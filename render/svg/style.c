#include "svg/style.h"

#include "geom/box.h"
#include "geom/length.h"

#include <stdlib.h>

enum {
    I = CEL_SVG_INHERITED,
    O = CEL_SVG_OURS,
    C = CEL_SVG_CSS_ONLY,
    G = CEL_SVG_GEOMETRY,
    T = CEL_SVG_OF_TEXT,
    LARGEST_FONT = 10000, /* as in Chromium */
    MOST_NESTED_VARIABLES = 32
};

#define AS_ROW(constant, name, type, flags, words) {name, CEL_SVG_##type, flags, words},
const cel_svg_property_t cel_svg_properties[CEL_SVG_KEYS] = {CEL_SVG_PROPERTIES(AS_ROW)};

typedef struct cel_svg_variable {
    const char *name, *value;
    const struct cel_svg_variable *next;
    const struct cel_svg_variable *scope; /* all that its own element has */
} variable_t;

typedef struct computer {
    cel_svg_tree_t *tree;
    const cel_svg_element_t *element;
    const cel_svg_style_t *parent;
    cel_svg_style_t *style;
} computer_t;

/* NOLINTBEGIN(misc-no-recursion): MOST_NESTED_VARIABLES and cel_svg_descend() bound it. */

/* False if a variable has no value, and there is no fallback. */
static bool
substitute(cel_svg_job_t *job, const variable_t *scope, const char *text, int depth,
           cel_buffer_t *out)
{
    for (const char *call; (call = strstr(text, "var("));) {
        const char *comma = cel_css_skip(call + 4, ",)"), *end = cel_css_skip(comma, ")"),
                   *name = cel_css_trim(job, call + 4, comma);
        const variable_t *found = scope;
        while (found && cel_svg_spend(job, 1) && !cel_svg_equal(found->name, name))
            found = found->next;
        if (depth == MOST_NESTED_VARIABLES || !cel_svg_spend(job, 64 + (uint64_t)(end - text)))
            return false;
        cel_buffer_add(out, text, (size_t)(call - text));
        size_t size = out->size;
        if (!found || !substitute(job, found->scope, found->value, depth + 1, out)) {
            cel_buffer_truncate(out, size);
            if (*comma != ',' ||
                !substitute(job, scope, cel_css_trim(job, comma + 1, end), depth + 1, out))
                return false;
        }
        text = end + (*end != '\0');
    }
    cel_buffer_text(out, text);
    return cel_svg_spend(job, strlen(text));
}

const cel_svg_style_t *
cel_svg_style_in_file(cel_svg_tree_t *tree, cel_svg_element_t *element)
{
    if (element->style || !cel_svg_descend(tree->job, 1))
        return element->style;
    const cel_svg_style_t *parent =
        element->parent ? cel_svg_style_in_file(tree, element->parent) : NULL;
    cel_svg_style_t *style = cel_svg_allocate(tree->job, sizeof *style);
    tree->job->depth--;
    if (style)
        cel_svg_compute_style(tree, element, parent, style);
    return element->style = style;
}

/* NOLINTEND(misc-no-recursion) */

static const char *
without_variables(const computer_t *computer, const char *text)
{
    cel_svg_job_t *job = computer->tree->job;
    cel_buffer_t plain = {0};

    if (!strstr(text, "var("))
        return text;
    job->varies = true;
    bool is_valid = substitute(job, computer->style->variables, text, 0, &plain);
    text = cel_svg_keep(job, &plain);
    return is_valid ? cel_css_trim(job, text, text + strlen(text)) : "unset";
}

static void
add_variables(cel_svg_job_t *job, const cel_css_cascade_t *cascade, cel_svg_style_t *style)
{
    const variable_t *inherited = style->variables;

    for (size_t i = 0; i < cascade->count; i++) {
        const cel_css_declaration_t *each = &cascade->items[i];
        variable_t *variable =
            strncmp(each->name, "--", 2) == 0 && !cel_svg_is_among(each->value, "inherit unset")
                ? cel_svg_allocate(job, sizeof *variable)
                : NULL;
        if (variable) {
            *variable = (variable_t){each->name,
                                     cel_svg_equal(each->value, "initial") ? "var()" : each->value,
                                     style->variables};
            style->variables = variable;
        }
    }
    for (const variable_t *each = style->variables; each != inherited; each = each->next)
        ((variable_t *)each)->scope = style->variables;
}

static double
font_pixels(const computer_t *computer, const char *value)
{
    static const char *const names[] = {"xx-small", "x-small", "small",    "medium",
                                        "large",    "x-large", "xx-large", NULL};
    static const double sizes[] = {9, 10, 13, 16, 18, 24, 32};
    double em = computer->parent->font_size;
    int named = cel_word_index(names, value);

    if (named >= 0)
        return sizes[named];
    computer->tree->job->varies |= strpbrk(value, "%e") != NULL;
    return cel_min(LARGEST_FONT,
                   cel_svg_pixels(value, em, em, *value == 'l' ? em * 1.2 : em / 1.2));
}

/* librsvg must be told of these, since it would inherit otherwise. */
static const char *
initial_value(cel_svg_job_t *job, cel_svg_key_t key)
{
    const cel_svg_property_t *property = &cel_svg_properties[key];

    if (!(property->flags & I))
        return NULL;
    if (key == CEL_SVG_FILL || key == CEL_SVG_CURRENT_COLOR)
        return "#000";
    if (key == CEL_SVG_FONT_FAMILY)
        return "Times New Roman";
    if (key == CEL_SVG_FONT_SIZE || key == CEL_SVG_STROKE_MITERLIMIT)
        return key == CEL_SVG_FONT_SIZE ? "16" : "4";
    if (key == CEL_SVG_COLOR_INTERPOLATION_FILTERS)
        return "linearRGB";
    if (*property->words)
        return cel_svg_copy(job, property->words, strcspn(property->words, " "));
    return property->type == CEL_SVG_ANY ? "normal" : key == CEL_SVG_STROKE_DASHOFFSET ? "0" : "1";
}

static void
set_property(const computer_t *computer, cel_svg_key_t key, const char *text)
{
    const cel_svg_property_t *property = &cel_svg_properties[key];
    cel_svg_style_t *style = computer->style;
    bool is_unset = cel_svg_is_among(text, "unset revert"), is_refused = false;
    const char *value;

    if (cel_svg_equal(text, "inherit") || (is_unset && property->flags & I) ||
        (key == CEL_SVG_CURRENT_COLOR &&
         cel_compare_caseless(text, "currentcolor", SIZE_MAX) == 0)) {
        computer->tree->job->varies = true;
        value = computer->parent->values[key];
    } else if (is_unset || cel_svg_equal(text, "initial") ||
               (property->flags & G && cel_svg_equal(text, "auto"))) {
        value = initial_value(computer->tree->job, key);
    } else {
        value = cel_svg_clean(computer->tree, property->type, property->words, text,
                              key == CEL_SVG_FONT_SIZE ? computer->parent->font_size
                                                       : style->font_size);
        is_refused = !value && (property->type == CEL_SVG_REFUSED || strstr(text, "calc(") ||
                                strstr(text, "color-mix(") || strstr(text, "light-dark("));
        if (!value && !is_refused)
            return;
    }
    if (key == CEL_SVG_FONT_SIZE) {
        style->font_size = value ? font_pixels(computer, value) : computer->parent->font_size;
        value = cel_svg_format(computer->tree->job, "%.9g", style->font_size);
    }
    cel_svg_set(style, key, is_refused ? text : value);
    style->is_refused[key] = is_refused;
}

/* Words for the style, variant, weight and stretch; the size, a line height and the families. */
static void
set_font(const computer_t *computer, const char *text)
{
    static const cel_svg_key_t keys[] = {CEL_SVG_FONT_STYLE,   CEL_SVG_FONT_VARIANT,
                                         CEL_SVG_FONT_STRETCH, CEL_SVG_FONT_WEIGHT,
                                         CEL_SVG_FONT_SIZE,    CEL_SVG_FONT_FAMILY};
    enum {
        SIZE = 4,
        FAMILY
    };
    const char *parts[] = {"normal", "normal", "normal", "normal", NULL, NULL};

    while (*text && !parts[SIZE]) {
        const char *end = cel_css_skip(text, " /\t\r\n"),
                   *word = cel_css_trim(computer->tree->job, text, end);
        size_t i = 0;
        while (i < SIZE && !cel_svg_clean(computer->tree, cel_svg_properties[keys[i]].type,
                                          cel_svg_properties[keys[i]].words, word, 0))
            i++;
        parts[strchr(word, '%') ? SIZE : i] = word;
        text = cel_css_take(&end, "/") ? cel_css_skip(end, " \t\r\n") : end;
        cel_scan_space(&text);
    }
    parts[FAMILY] = text;
    for (size_t i = 0; *text && i < CEL_COUNT(keys); i++)
        set_property(computer, keys[i], parts[i]);
}

static int
compare_name(const void *name, const void *property)
{
    return cel_compare_caseless(name, ((const cel_svg_property_t *)property)->name, SIZE_MAX);
}

static const cel_svg_property_t *
find_property(const cel_css_declaration_t *declaration)
{
    static const char *const aliases[][2] = {{"animation-name", "animation"},
                                             {"background-color", "background"},
                                             {"background-image", "background"},
                                             {"mask-image", "mask"},
                                             {"text-decoration-line", "text-decoration"}};
    const char *name = declaration->name;

    for (size_t i = 0; !declaration->is_attribute && i < CEL_COUNT(aliases); i++)
        if (cel_svg_equal(name, aliases[i][0]) && !cel_svg_equal(declaration->value, "none"))
            name = aliases[i][1];
    return bsearch(name, cel_svg_properties, CEL_SVG_KEYS, sizeof *cel_svg_properties,
                   compare_name);
}

static bool
has_units(const char *transform)
{
    for (const char *at = transform; *at; at++) {
        double number;
        if (!cel_scan_word(&at, "rotate(") && !cel_scan_word(&at, "translate("))
            continue;
        cel_scan_space(&at);
        if (!*at || (cel_scan_number(&at, &number) && number != 0 && strchr(" ,)", *at)))
            return false;
        at--;
    }
    return true;
}

static void
apply(const computer_t *computer, const cel_css_declaration_t *each)
{
    const cel_svg_property_t *property = find_property(each);
    bool is_css = !each->is_attribute;

    if (!property && is_css && cel_svg_equal(each->name, "font"))
        set_font(computer, without_variables(computer, each->value));
    if (!property && is_css && cel_svg_equal(each->name, "marker"))
        for (cel_svg_key_t key = CEL_SVG_MARKER_END; key <= CEL_SVG_MARKER_START; key++)
            set_property(computer, key, without_variables(computer, each->value));
    if (!property || (!is_css && property->flags & C) ||
        (is_css && property->flags & G &&
         !cel_svg_is_among(computer->element->name, "rect circle ellipse path image")))
        return;
    cel_svg_key_t key = (cel_svg_key_t)(property - cel_svg_properties);
    const char *value = without_variables(computer, each->value);
    /* Unlike the attribute, the property needs units, and a browser drops it without them. */
    if (key != CEL_SVG_TRANSFORM || !is_css || has_units(value))
        set_property(computer, key, value);
}

void
cel_svg_reset_style(cel_svg_job_t *job, cel_svg_style_t *style)
{
    for (cel_svg_key_t key = 0; key < CEL_SVG_KEYS; key++)
        if (cel_svg_properties[key].flags & I)
            cel_svg_set(style, key, initial_value(job, key));
}

void
cel_svg_compute_style(cel_svg_tree_t *tree, const cel_svg_element_t *element,
                      const cel_svg_style_t *parent, cel_svg_style_t *style)
{
    static const cel_svg_style_t initial = {.font_size = CEL_DEFAULT_EM};
    const computer_t computer = {tree, element, parent ? parent : &initial, style};
    cel_css_cascade_t cascade = {0};

    *style = (cel_svg_style_t){.font_size = computer.parent->font_size,
                               .variables = computer.parent->variables};
    for (int key = 0; parent && key < CEL_SVG_KEYS; key++) {
        if (cel_svg_properties[key].flags & I) {
            style->values[key] = parent->values[key];
            style->is_refused[key] = parent->is_refused[key];
        }
    }
    tree->job->line = element->line;
    cel_css_cascade(tree, element, &cascade);
    add_variables(tree->job, &cascade, style);
    /* Other lengths depend on the font's size. */
    for (int is_font = 1; is_font >= 0; is_font--)
        for (size_t i = 0; i < cascade.count; i++)
            if ((strncmp(cascade.items[i].name, "font", 4) == 0) == is_font &&
                cel_svg_spend(tree->job, 8 + strlen(cascade.items[i].value)))
                apply(&computer, &cascade.items[i]);
    free(cascade.items);
}
