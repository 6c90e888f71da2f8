#include "kind/text.h"

const cel_domain_t cel_text_aligns = CEL_CHOICES("start", "end", "left", "right", "center");
const cel_domain_t cel_text_baselines =
    CEL_CHOICES("alphabetic", "top", "hanging", "middle", "ideographic", "bottom");
const cel_domain_t cel_text_kernings = CEL_CHOICES("auto", "normal", "none");
const cel_domain_t cel_text_caps =
    CEL_CHOICES("normal", "small-caps", "all-small-caps", "petite-caps", "all-petite-caps",
                "unicase", "titling-caps");
const cel_domain_t cel_text_renderings =
    CEL_CHOICES("geometricPrecision", "auto", "optimizeSpeed", "optimizeLegibility");
static const cel_domain_t directions = CEL_CHOICES("ltr", "rtl");
static const cel_domain_t paint_orders = CEL_CHOICES("fill", "stroke");

#define TEXT(field) CEL_OWN(CEL_KIND_TEXT, cel_text_content_t, field)

static const cel_property_t properties[] = {
    {"text", CEL_TYPE_TEXT, TEXT(text)},
    {"font", CEL_TYPE_FONT, TEXT(font)},
    {"bitmapFont", CEL_TYPE_FILE, TEXT(bitmap_font)},
    {"textAlign", CEL_TYPE_CHOICE, TEXT(align), &cel_text_aligns},
    {"textBaseline", CEL_TYPE_CHOICE, TEXT(baseline), &cel_text_baselines},
    {"direction", CEL_TYPE_CHOICE, TEXT(right_to_left), &directions},
    {"lineHeight", CEL_TYPE_NUMBER, TEXT(line_height), &cel_any_length},
    {"letterSpacing", CEL_TYPE_NUMBER, TEXT(letter_spacing), &cel_any_number},
    {"wordSpacing", CEL_TYPE_NUMBER, TEXT(word_spacing), &cel_any_number},
    {"maxWidth", CEL_TYPE_NUMBER, TEXT(max_width), &cel_any_length},
    {"fontKerning", CEL_TYPE_CHOICE, TEXT(kerning), &cel_text_kernings},
    {"fontVariantCaps", CEL_TYPE_CHOICE, TEXT(caps), &cel_text_caps},
    {"textRendering", CEL_TYPE_CHOICE, TEXT(rendering), &cel_text_renderings},
    {"lang", CEL_TYPE_TEXT, TEXT(language)},
    {"alignX", CEL_TYPE_NUMBER, TEXT(align_x), &cel_any_number},
    {"alignY", CEL_TYPE_NUMBER, TEXT(align_y), &cel_any_number},
    {"baselineShift", CEL_TYPE_NUMBER, TEXT(baseline_shift), &cel_any_number},
    {"wrap", CEL_TYPE_FLAG, TEXT(wrap)},
    {"shrink", CEL_TYPE_FLAG, TEXT(shrink)},
    {"markup", CEL_TYPE_FLAG, TEXT(markup)},
    {"inlineImage", CEL_TYPE_FILE, TEXT(image)},
    {"underline", CEL_TYPE_NUMBER, TEXT(underline), &cel_any_length},
    {"paintOrder", CEL_TYPE_CHOICE, 1U << CEL_KIND_TEXT, CEL_IN_CONTENT,
     offsetof(cel_content_t, style.stroke_first), &paint_orders},
    {0},
};

static cel_status_t
ink(const cel_query_t *query, cel_box_t *box)
{
    const cel_measurer_t *measurer = &query->measurer;
    cel_pen_t pen;

    *box = cel_content_box(query->content, (cel_point_t){0, 0});
    if (!measurer->text_extents)
        return CEL_OK;
    CEL_TRY(measurer->text_extents(measurer->data, query->node, box, query->error));
    if (cel_style_pen(&query->content->style, &pen))
        *box = cel_box_grow(*box, pen.width / 2);
    return CEL_OK;
}

const cel_kind_class_t cel_text_class = {
    .own_size = sizeof(cel_text_content_t),
    .own_defaults =
        &(const cel_text_content_t){
            .line_height = NAN, .max_width = NAN, .align_x = NAN, .wrap = true},
    .properties = properties,
    .has_style = true,
    .ink = ink,
};
