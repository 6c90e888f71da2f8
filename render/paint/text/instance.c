/* A typeface at one style: its axes are set, and a bold or italic that it lacks is made up. */
#include "paint/text/typeface.h"

#include "geom/box.h"

#include <hb-ot.h>

enum {
    BOLD = 600,
    MOST_IDLE_INSTANCES = 64
};

/* Returns where the axis ends up, or `fixed` if the typeface lacks it. */
static double
set_axis(cel_instance_key_t *key, hb_face_t *face, hb_tag_t tag, double value, double fixed)
{
    hb_ot_var_axis_info_t axis;

    if (!hb_ot_var_find_axis_info(face, tag, &axis))
        return fixed;
    value = cel_clamp(value, axis.min_value, axis.max_value);
    key->axes[key->axis_count++] = (hb_variation_t){tag, (float)value};
    return value;
}

static cel_instance_key_t
choose_key(const cel_typeface_t *typeface, const cel_traits_t *traits,
           const cel_font_style_t *style)
{
    hb_face_t *face = hb_font_get_face(typeface->font);
    const bool leans = style->slant > 0 ? traits->italic : !traits->upright;
    cel_instance_key_t key = {0};
    double weight = set_axis(&key, face, HB_OT_TAG_VAR_AXIS_WEIGHT,
                             cel_clamp(style->weight, traits->weight[0], traits->weight[1]),
                             typeface->traits.weight[0]);

    set_axis(&key, face, HB_OT_TAG_VAR_AXIS_WIDTH,
             cel_clamp(style->stretch, traits->stretch[0], traits->stretch[1]), 0);
    set_axis(&key, face, HB_OT_TAG_VAR_AXIS_OPTICAL_SIZE, style->size, 0);
    set_axis(&key, face, HB_OT_TAG_VAR_AXIS_ITALIC, leans, 0);
    set_axis(&key, face, HB_OT_TAG_VAR_AXIS_SLANT,
             leans ? -(style->slant > 0 ? style->slant : CEL_ITALIC_SLANT) : 0, 0);
    key.is_emboldened = style->weight >= BOLD && traits->weight[1] < BOLD && weight < BOLD;
    if (style->slant > 0 && !traits->italic && typeface->traits.upright)
        key.skew = (float)style->skew;
    return key;
}

static bool
has_feature(hb_face_t *face, hb_tag_t table, hb_tag_t feature)
{
    hb_tag_t tags[64];

    for (unsigned start = 0, count = CEL_COUNT(tags); count > 0; start += count) {
        hb_ot_layout_table_get_feature_tags(face, table, start, &count, tags);
        for (unsigned i = 0; i < count; i++)
            if (tags[i] == feature)
                return true;
    }
    return false;
}

static void
survey(cel_instance_t *instance, FT_Face outlines)
{
    hb_face_t *face = hb_font_get_face(instance->font);

    instance->has_half_widths = has_feature(face, HB_OT_TAG_GPOS, HB_TAG('h', 'a', 'l', 't'));
    instance->has_small_caps = has_feature(face, HB_OT_TAG_GSUB, HB_TAG('s', 'm', 'c', 'p'));
    instance->has_caps_to_small = has_feature(face, HB_OT_TAG_GSUB, HB_TAG('c', '2', 's', 'c'));
    instance->metrics = cel_instance_metrics(instance);
    instance->strike = -1;
    for (int i = 0; outlines && i < outlines->num_fixed_sizes; i++) {
        const FT_Bitmap_Size *sizes = outlines->available_sizes;
        if (sizes[i].y_ppem > (instance->strike < 0 ? 0 : sizes[instance->strike].y_ppem))
            instance->strike = i;
    }
    if (instance->strike >= 0 && !FT_IS_SCALABLE(outlines))
        instance->grid = (double)outlines->available_sizes[instance->strike].y_ppem / 64;
}

static void
release_glyph(void *glyph)
{
    cel_shared_release(glyph);
}

static void
finish_instance(void *block)
{
    cel_instance_t *instance = block;

    cel_map_finish(&instance->glyphs, release_glyph);
    hb_font_destroy(instance->font);
}

static bool
drop_if_idle(void *instance, void *data)
{
    bool is_idle = cel_shared_is_sole(instance);

    (void)data;
    if (is_idle)
        cel_shared_release(instance);
    return is_idle;
}

/* A typeface that FreeType refuses is left without outlines, and fails when it is drawn. */
static bool
open_outlines(cel_typeface_t *typeface)
{
    if (typeface->library ||
        cel_open_font(typeface->file->plain, typeface->index, &typeface->library,
                      &typeface->outlines) != FT_Err_Out_Of_Memory)
        return true;
    FT_Done_FreeType(typeface->library);
    typeface->library = NULL;
    return false;
}

static cel_instance_t *
add_instance(cel_typeface_t *typeface, const cel_instance_key_t *key)
{
    static _Atomic uint64_t serial;
    cel_instance_t *instance =
        open_outlines(typeface) ? cel_shared_create(sizeof *instance, finish_instance) : NULL;

    if (!instance)
        return NULL;
    /* An animated weight or size would otherwise keep every step. */
    if (typeface->instances.count % MOST_IDLE_INSTANCES == 0)
        cel_map_drop_if(&typeface->instances, drop_if_idle, NULL);
    *instance = (cel_instance_t){typeface, *key, hb_font_create(hb_font_get_face(typeface->font)),
                                 ++serial};
    hb_font_set_scale(instance->font, (int)CEL_EM_UNITS, (int)CEL_EM_UNITS);
    if (key->axis_count > 0)
        hb_font_set_variations(instance->font, key->axes, key->axis_count);
    hb_font_make_immutable(instance->font);
    survey(instance, typeface->outlines);
    if (instance->font != hb_font_get_empty() &&
        cel_map_put(&typeface->instances, key, sizeof *key, instance))
        return instance;
    cel_shared_release(instance);
    return NULL;
}

cel_instance_t *
cel_typeface_instance(cel_typeface_t *typeface, const cel_traits_t *traits,
                      const cel_font_style_t *style)
{
    const cel_instance_key_t key = choose_key(typeface, traits, style);

    pthread_mutex_lock(&typeface->lock);
    cel_instance_t *instance = cel_map_get(&typeface->instances, &key, sizeof key);
    if (!instance)
        instance = add_instance(typeface, &key);
    cel_instance_retain(instance);
    pthread_mutex_unlock(&typeface->lock);
    return instance;
}

bool
cel_instance_has_space_rules(cel_instance_t *instance, bool of_position)
{
    const hb_tag_t table = of_position ? HB_OT_TAG_GPOS : HB_OT_TAG_GSUB;
    hb_face_t *face = hb_font_get_face(instance->font);
    hb_codepoint_t space;

    if (instance->space_rules[of_position] == 0) {
        hb_set_t *glyphs = hb_set_create();
        for (unsigned i = 0; i < hb_ot_layout_table_get_lookup_count(face, table); i++)
            hb_ot_layout_lookup_collect_glyphs(face, table, i, glyphs, glyphs, glyphs, NULL);
        instance->space_rules[of_position] =
            1 +
            (hb_font_get_nominal_glyph(instance->font, ' ', &space) && hb_set_has(glyphs, space));
        hb_set_destroy(glyphs);
    }
    return instance->space_rules[of_position] == 2;
}

void
cel_instance_retain(const cel_instance_t *instance)
{
    cel_shared_retain(instance ? instance->typeface->file : NULL);
    cel_shared_retain(instance);
}

void
cel_instance_release(const cel_instance_t *instance)
{
    const cel_font_file_t *file = instance ? instance->typeface->file : NULL;

    cel_shared_release(instance);
    cel_shared_release(file);
}
