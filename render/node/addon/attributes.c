/* The context's attributes, which JavaScript knows by their place in this table. */
#include "node/addon/addon.h"

typedef struct attribute {
    const char *name;
    void (*set_number)(cel_canvas_t *canvas, double value);
    double (*number)(const cel_canvas_t *canvas);
    void (*set_text)(cel_canvas_t *canvas, const char *value);
    const char *(*text)(const cel_canvas_t *canvas);
    const char *(*color)(cel_canvas_t *canvas);
} attribute_t;

#define NUMBER(name, word) name, .set_number = cel_canvas_set_##word, .number = cel_canvas_##word
#define TEXT(name, word) name, .set_text = cel_canvas_set_##word, .text = cel_canvas_##word
#define COLOR(name, word) name, .set_text = cel_canvas_set_##word, .color = cel_canvas_##word

static const attribute_t attributes[] = {
    {TEXT("antialias", antialias)},
    {TEXT("direction", direction)},
    {COLOR("fillStyle", fill_style)},
    {TEXT("filter", filter)},
    {TEXT("font", font)},
    {TEXT("fontKerning", font_kerning)},
    {TEXT("fontStretch", font_stretch)},
    {TEXT("fontVariantCaps", font_variant_caps)},
    {NUMBER("globalAlpha", global_alpha)},
    {TEXT("globalCompositeOperation", global_composite_operation)},
    {TEXT("imageSmoothingQuality", image_smoothing_quality)},
    {TEXT("lang", lang)},
    {TEXT("letterSpacing", letter_spacing)},
    {TEXT("lineCap", line_cap)},
    {NUMBER("lineDashOffset", line_dash_offset)},
    {TEXT("lineJoin", line_join)},
    {NUMBER("lineWidth", line_width)},
    {NUMBER("miterLimit", miter_limit)},
    {NUMBER("shadowBlur", shadow_blur)},
    {COLOR("shadowColor", shadow_color)},
    {NUMBER("shadowOffsetX", shadow_offset_x)},
    {NUMBER("shadowOffsetY", shadow_offset_y)},
    {COLOR("strokeStyle", stroke_style)},
    {TEXT("textAlign", text_align)},
    {TEXT("textBaseline", text_baseline)},
    {TEXT("textRendering", text_rendering)},
    {TEXT("wordSpacing", word_spacing)},
};

static const attribute_t *
attribute_at(double index)
{
    static const attribute_t none;
    const size_t count = CEL_COUNT(attributes);

    return index >= 0 && index < (double)count ? &attributes[(size_t)index] : &none;
}

void
attribute_set_number(cel_canvas_t *canvas, double index, double value)
{
    const attribute_t *attribute = attribute_at(index);

    if (attribute->set_number)
        attribute->set_number(canvas, value);
}

void
attribute_set_text(cel_canvas_t *canvas, double index, const char *value)
{
    const attribute_t *attribute = attribute_at(index);

    if (attribute->set_text)
        attribute->set_text(canvas, value);
}

/* (canvas, index); a style that is no colour is `undefined`. */
static napi_value
get_attribute(call_t *call)
{
    const attribute_t *attribute = attribute_at(number_argument(call, 1));
    cel_canvas_t *canvas = object_argument(call, 0, HANDLE_CANVAS);

    if (!canvas || !attribute->name)
        return NULL;
    if (attribute->number)
        return number_value(call, attribute->number(canvas));
    return text_value(call, attribute->text ? attribute->text(canvas) : attribute->color(canvas));
}

/* An object that has each name in order, and whether it holds a number. */
static napi_value
list_attributes(call_t *call)
{
    napi_value list = NULL;

    call_check(call, napi_create_object(call->env, &list));
    for (size_t i = 0; i < CEL_COUNT(attributes) && call_is_ok(call); i++)
        call_check(call, napi_set_named_property(call->env, list, attributes[i].name,
                                                 flag_value(call, attributes[i].number != NULL)));
    return list;
}

const function_t attribute_functions[] = {
    {"getAttribute", get_attribute},
    {"listAttributes", list_attributes},
    {NULL},
};
