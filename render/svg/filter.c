/* Filters, and their primitives. */
#include "svg/node.h"

#define PRIMITIVES                                                                                 \
    "feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting "    \
    "feDisplacementMap feDropShadow feFlood feGaussianBlur feImage feMerge feMorphology feOffset " \
    "feSpecularLighting feTile feTurbulence"
#define PARTS "feFuncR feFuncG feFuncB feFuncA feMergeNode feDistantLight fePointLight feSpotLight"
#define WORDS                                                                                      \
    "mode type operator edgeMode preserveAlpha xChannelSelector yChannelSelector stitchTiles"
#define LENGTHS "dx dy stdDeviation radius scale"
#define NUMBERS                                                                                    \
    "values tableValues slope intercept amplitude exponent offset k1 k2 k3 k4 order kernelMatrix " \
    "divisor bias targetX targetY surfaceScale diffuseConstant specularConstant specularExponent " \
    "azimuth elevation z pointsAtX pointsAtY pointsAtZ limitingConeAngle baseFrequency "           \
    "numOctaves seed"

enum {
    MOST_OCTAVES = 9,       /* those after it add less than a level */
    WIDEST_MORPHOLOGY = 10, /* in pixels; librsvg cuts a radius down to it */
    MOST_MORPHOLOGY_STEPS = 32,
};

/* A filter with an <feTile> is `pinned`: we work out its regions, and state them in user space. */
typedef struct chain {
    const cel_svg_node_t *user;
    bool is_pinned, is_relative; /* the latter if its primitives' units are the user's box */
    cel_box_t region, unit;
    cel_map_t results; /* the region of each */
    const cel_box_t *last;
} chain_t;

static bool
is_standard(const char *input)
{
    return cel_svg_is_among(input, "SourceGraphic SourceAlpha FillPaint StrokePaint");
}

/* An input that names nothing is the last result. So is the background, in browsers. */
static void
write_input(const chain_t *chain, const cel_svg_node_t *node, const char *name)
{
    const char *input = cel_svg_attribute(node->element, name);

    if (input && (is_standard(input) || cel_map_get(&chain->results, input, strlen(input))))
        cel_svg_write_attribute(node->out, name, input);
}

/* NULL for the whole of a standard input. */
static const cel_box_t *
input_region(const chain_t *chain, const cel_svg_element_t *element, const char *name)
{
    const char *input = cel_svg_attribute(element, name);
    const cel_box_t *named = input ? cel_map_get(&chain->results, input, strlen(input)) : NULL;

    return is_standard(input) ? NULL : named ? named : chain->last;
}

static cel_box_t
add_input_region(const chain_t *chain, cel_box_t box, const cel_svg_element_t *element,
                 const char *name)
{
    const cel_box_t *region = input_region(chain, element, name);

    return cel_box_union(box, region ? *region : chain->region);
}

/* `box`, but for what the node's x, y, width and height say, in fractions of `unit` if any. */
static cel_box_t
stated_region(const cel_svg_node_t *node, const cel_box_t *unit, cel_box_t box)
{
    static const cel_svg_key_t keys[] = {CEL_SVG_LEFT, CEL_SVG_TOP, CEL_SVG_WIDTH, CEL_SVG_HEIGHT};
    double n[] = {box.left, box.top, box.right - box.left, box.bottom - box.top};

    for (int i = 0; i < 4; i++) {
        if (!unit || !node->style.values[keys[i]]) {
            n[i] = cel_svg_length(node, keys[i], i % 2 ? 'y' : 'x', n[i]);
            continue;
        }
        double start = i % 2 ? unit->top : unit->left, end = i % 2 ? unit->bottom : unit->right;
        n[i] = (i < 2 ? start : 0) +
               (end - start) * cel_svg_pixels(node->style.values[keys[i]], 0, 1, 0);
    }
    return (cel_box_t){n[0], n[1], n[0] + n[2], n[1] + n[3]};
}

static cel_box_t
find_region(const chain_t *chain, const cel_svg_node_t *node)
{
    const cel_svg_element_t *element = node->element;
    cel_box_t box = CEL_BOX_EMPTY;

    for (const cel_svg_element_t *child = element->first; child; child = child->next)
        if (cel_svg_equal(child->name, "feMergeNode"))
            box = add_input_region(chain, box, child, "in");
    if (!cel_svg_is_among(element->name, "feMerge feFlood feImage feTile feTurbulence"))
        box = add_input_region(chain, box, element, "in");
    if (cel_svg_is_among(element->name, "feBlend feComposite feDisplacementMap"))
        box = add_input_region(chain, box, element, "in2");
    return stated_region(node, chain->is_relative ? &chain->unit : NULL,
                         cel_box_is_empty(box) ? chain->region : box);
}

/* Writes a list of numbers, times `factor` and within what librsvg's arithmetic can take. */
static void
write_numbers(const chain_t *chain, const cel_svg_node_t *node, const char *name, const char *text,
              double factor)
{
    cel_point_t unit = {factor, factor};
    double most = cel_svg_equal(name, "numOctaves")      ? MOST_OCTAVES
                  : cel_svg_equal(name, "baseFrequency") ? 32768
                  : cel_svg_equal(name, "seed")          ? 2e9
                                                         : 1e6,
           number = 0;
    bool is_pair = cel_svg_is_among(name, "stdDeviation radius");
    int count = 0;

    if (chain->is_pinned && chain->is_relative && cel_svg_is_among(name, LENGTHS))
        unit = (cel_point_t){factor * (chain->unit.right - chain->unit.left),
                             factor * (chain->unit.bottom - chain->unit.top)};
    for (; cel_svg_scan_length(&text, 0, 1, &number) || (is_pair && count == 1); count++) {
        double value = number * (count % 2 || cel_svg_equal(name, "dy") ? unit.y : unit.x);
        cel_buffer_printf(node->out, count ? " " : " %s='", name);
        cel_buffer_printf(node->out, "%.9g",
                          fabs(value) < 1e-9 ? 0 : cel_clamp(value, is_pair ? 0 : -most, most));
    }
    cel_buffer_text(node->out, count ? "'" : "");
}

static void
write_settings(const chain_t *chain, const cel_svg_node_t *node)
{
    write_input(chain, node, "in");
    write_input(chain, node, "in2");
    cel_svg_copy_attributes(node, WORDS " result", CEL_SVG_ANY);
    for (const char **each = node->element->attributes; *each; each += 2)
        if (cel_svg_is_among(each[0], LENGTHS " " NUMBERS))
            write_numbers(chain, node, each[0], each[1], 1);
}

static void
write_setting(const chain_t *chain, const cel_svg_node_t *node, const char *name,
              const char *otherwise)
{
    const char *given = cel_svg_attribute(node->element, name);

    write_numbers(chain, node, name, given ? given : otherwise, 1);
}

/* The first step of several, which passes the node's input on. */
static void
write_first_step(const chain_t *chain, const cel_svg_node_t *node, const cel_box_t *region)
{
    cel_buffer_text(node->out, "<feOffset result='celtree-in'");
    write_input(chain, node, "in");
    if (region)
        cel_svg_write_box(node->out, *region);
    cel_buffer_text(node->out, "/>");
}

static void
write_last_step(const cel_svg_node_t *node, const char *name)
{
    cel_svg_write_start(node, name);
    cel_svg_copy_attributes(node, "result", CEL_SVG_ANY);
}

/* librsvg 2.54 lacks feDropShadow, so it is spelt out in the steps that define it. */
static void
write_drop_shadow(const chain_t *chain, const cel_svg_node_t *node)
{
    write_first_step(chain, node, NULL);
    cel_buffer_text(node->out, "<feGaussianBlur");
    write_setting(chain, node, "stdDeviation", "2");
    cel_buffer_text(node->out, "/><feOffset result='celtree-shadow'");
    write_setting(chain, node, "dx", "2");
    write_setting(chain, node, "dy", "2");
    cel_buffer_text(node->out, "/>");
    cel_svg_write_start(node, "feFlood");
    cel_buffer_text(node->out, "/><feComposite operator='in' in2='celtree-shadow'/>");
    write_last_step(node, "feMerge");
    cel_buffer_text(node->out, "><feMergeNode/><feMergeNode in='celtree-in'/></feMerge>");
}

/* librsvg 2.54 aborts if the tile has no pixel within the filter's region and the viewport. */
static void
write_tile(const chain_t *chain, const cel_svg_node_t *node)
{
    const cel_box_t *input = input_region(chain, node->element, "in");
    cel_box_t tile = input ? cel_box_intersect(*input, chain->region) : chain->region;
    double least = 1e-5 * (fabs(tile.left) + fabs(tile.top) + fabs(tile.right) + fabs(tile.bottom));

    if (!(tile.right - tile.left > least && tile.bottom - tile.top > least)) {
        cel_svg_node_t clear = *node;
        cel_svg_set(&clear.style, CEL_SVG_FLOOD_OPACITY, "0");
        write_last_step(&clear, "feFlood");
    } else if (input) {
        cel_svg_text_t *text = node->job->text;
        text->tiles = cel_box_union(text->tiles, cel_matrix_apply_box(chain->user->matrix, tile));
        write_first_step(chain, node, &tile);
        write_last_step(node, "feTile");
    } else {
        write_first_step(chain, node, NULL);
        write_last_step(node, "feOffset");
    }
    cel_buffer_text(node->out, "/>");
}

/* A wide radius is taken in steps. */
static void
write_morphology(const chain_t *chain, const cel_svg_node_t *node)
{
    const char *given = cel_svg_attribute(node->element, "radius"), *radii = given ? given : "0",
               *at = radii;
    double widest = 0, radius;

    while (cel_svg_scan_length(&at, 0, 0, &radius))
        widest = cel_max(widest, radius);
    widest *= chain->is_relative ? 0 : cel_matrix_stretch(chain->user->matrix);
    int steps = (int)cel_clamp(ceil(widest / WIDEST_MORPHOLOGY), 1, MOST_MORPHOLOGY_STEPS + 1);
    if (steps > MOST_MORPHOLOGY_STEPS)
        cel_svg_refuse(node, "an <feMorphology> with a radius of more than 320 px");
    node->job->varies = true;
    for (int step = 1; step <= steps; step++) {
        (step == steps ? write_last_step : cel_svg_write_start)(node, "feMorphology");
        if (step == 1)
            write_input(chain, node, "in");
        cel_svg_copy_attributes(node, "operator", CEL_SVG_ANY);
        write_numbers(chain, node, "radius", radii, 1.0 / steps);
        cel_buffer_text(node->out, "/>");
    }
}

/* NOLINTBEGIN(misc-no-recursion): cel_svg_descend() bounds it. */

static void
write_image_link(const chain_t *chain, const cel_svg_node_t *node)
{
    const char *address = cel_svg_attribute(node->element, "href");
    cel_svg_element_t *target =
        address && *address == '#' ? cel_svg_find(node->tree, address) : NULL;

    cel_svg_write_view_box(node);
    /* librsvg's surfaces grow by the whole scale at each such level, without bound. */
    if (target && chain->user->is_adrift)
        cel_svg_refuse(node, "an <feImage> of an element within a pattern, marker, mask or filter");
    else if (target && chain->is_relative)
        cel_svg_refuse(node, "an <feImage> of an element in objectBoundingBox units");
    else if (target)
        cel_buffer_printf(node->out, " href='#r%u'",
                          cel_svg_define_copy(node, NULL, target, cel_svg_write_element));
    else if (address && *address != '#')
        cel_svg_write_filter_image(node, address);
}

static void
write_primitive(const chain_t *chain, const cel_svg_node_t *node)
{
    const char *name = node->element->name;
    cel_svg_node_t part;

    cel_svg_write_start(node, name);
    write_settings(chain, node);
    if (cel_svg_equal(name, "feImage"))
        write_image_link(chain, node);
    cel_buffer_text(node->out, ">");
    for (cel_svg_element_t *child = node->element->first; child; child = child->next) {
        if (!cel_svg_is_among(child->name, PARTS) || !cel_svg_enter(&part, node, child))
            continue;
        if (chain->is_pinned && chain->is_relative && strstr(child->name, "tLight"))
            cel_svg_refuse(&part, "a light in objectBoundingBox units beside an <feTile>");
        cel_svg_write_start(&part, child->name);
        write_settings(chain, &part);
        cel_buffer_text(node->out, "/>");
    }
    cel_buffer_printf(node->out, "</%s>", name);
}

static void
add_primitive(chain_t *chain, cel_svg_node_t *node)
{
    const char *name = node->element->name, *result = cel_svg_attribute(node->element, "result");
    cel_box_t *region = cel_svg_allocate(node->job, sizeof *region);

    if (!region)
        return;
    if (chain->is_pinned) {
        *region = find_region(chain, node);
        cel_svg_set_frame(node, *region);
    }
    node->job->weight += CEL_SVG_FILTER_WEIGHT;
    node->transform = cel_matrix_identity();
    (cel_svg_equal(name, "feDropShadow")   ? write_drop_shadow
     : cel_svg_equal(name, "feTile")       ? write_tile
     : cel_svg_equal(name, "feMorphology") ? write_morphology
                                           : write_primitive)(chain, node);
    chain->last = region;
    if (result)
        cel_svg_require(node->job, cel_map_put(&chain->results, result, strlen(result), region));
}

static void
pin(chain_t *chain, cel_svg_node_t *filter)
{
    bool is_absolute =
        cel_svg_equal(cel_svg_attribute(filter->element, "filterUnits"), "userSpaceOnUse");

    filter->job->varies = chain->is_pinned = true;
    if (chain->user->is_adrift)
        cel_svg_refuse(filter, "an <feTile> within a pattern, marker, mask or <feImage>");
    if (isnan(filter->job->text->size.x + filter->job->text->size.y))
        cel_svg_refuse(filter, "an <feTile> in an SVG that states no size");
    if (!is_absolute || chain->is_relative)
        chain->unit = cel_svg_box(chain->user, "fill-box");
    cel_box_t box = is_absolute ? cel_svg_box(filter, "view-box") : chain->unit;
    double x = (box.right - box.left) / 10, y = (box.bottom - box.top) / 10;
    chain->region =
        stated_region(filter, is_absolute ? NULL : &chain->unit,
                      (cel_box_t){box.left - x, box.top - y, box.right + x, box.bottom + y});
    cel_svg_set_frame(filter, chain->region);
}

void
cel_svg_write_filter(const cel_svg_node_t *given, const cel_svg_node_t *user)
{
    cel_svg_node_t filter = *given, node;
    cel_svg_element_t *first = filter.element->first;
    chain_t chain = {user, .is_relative =
                               cel_svg_equal(cel_svg_attribute(filter.element, "primitiveUnits"),
                                             "objectBoundingBox")};

    for (const cel_svg_element_t *child = first; child && !chain.is_pinned; child = child->next)
        if (cel_svg_equal(child->name, "feTile"))
            pin(&chain, &filter);
    cel_svg_write_start(&filter, "filter");
    if (chain.is_pinned)
        cel_buffer_text(filter.out, " filterUnits='userSpaceOnUse'");
    else
        cel_svg_copy_attributes(&filter, "filterUnits primitiveUnits", CEL_SVG_WORD);
    cel_buffer_text(filter.out, ">");
    for (cel_svg_element_t *child = first; child; child = child->next)
        if (cel_svg_is_among(child->name, PRIMITIVES) && cel_svg_enter(&node, &filter, child))
            add_primitive(&chain, &node);
    cel_map_finish(&chain.results, NULL);
}

/* NOLINTEND(misc-no-recursion) */
