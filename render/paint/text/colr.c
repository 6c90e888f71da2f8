/* Draws a COLR glyph, of either version, into a picture. */
#include "paint/text/colr.h"

#include "paint/painters.h"
#include "paint/text/glyphs.h"

#include <hb-ot.h>

/* The formats of paints. The odd number after most is the same with variations. */
enum {
    LAYERS = 1,
    SOLID = 2,
    LAST_GRADIENT = 9,
    GLYPH = 10,
    OTHER_GLYPH = 11,
    TRANSFORM = 12,
    TRANSLATE = 14,
    SCALE = 16,
    UNIFORM_SCALE = 20,
    ROTATE = 24,
    SKEW = 28,
    COMPOSITE = 32
};

/* Where the header has the offsets of its lists. */
enum {
    BASE_LIST = 14,
    LAYER_LIST = 18,
    CLIP_LIST = 22
};

/* A graph may loop, or share its parts without end. */
enum {
    MOST_DEPTH = 48,
    MOST_PAINTS = 8192,
    LARGEST_PICTURE = 2048,
    FARTHEST = 30000
};

/* A picture is whole blocks of texels, so that its smaller copies keep the baseline on an edge. */
enum {
    BLOCK = 4
};

/* Without `cr`, the walk only finds `ink`. */
typedef struct walk {
    cel_colr_t colr;
    const cel_instance_t *instance;
    cairo_t *cr;
    cel_box_t ink;
    int depth, paints;
    bool failed;
} walk_t;

static size_t
number(const walk_t *walk, size_t at, size_t bytes)
{
    return cel_colr_number(&walk->colr, at, bytes);
}

/* The last record whose first field is at most `glyph`, or 0. */
static size_t
find_record(const walk_t *walk, size_t first, size_t count, size_t size, size_t glyph)
{
    size_t low = 0;

    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (number(walk, first + middle * size, 2) <= glyph)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? first + (low - 1) * size : 0;
}

static size_t
find_paint(const walk_t *walk, size_t glyph)
{
    const size_t list = number(walk, 0, 2) >= 1 ? number(walk, BASE_LIST, 4) : 0,
                 record = list ? find_record(walk, list + 4, number(walk, list, 4), 6, glyph) : 0;

    return record && number(walk, record, 2) == glyph ? list + number(walk, record + 2, 4) : 0;
}

static bool
find_clip(const walk_t *walk, size_t glyph, cel_box_t *box)
{
    const size_t list = number(walk, CLIP_LIST, 4),
                 record =
                     list ? find_record(walk, list + 5, number(walk, list + 1, 4), 7, glyph) : 0;

    if (!record || number(walk, record + 2, 2) < glyph)
        return false;
    const size_t at = list + number(walk, record + 4, 3);
    *box = (cel_box_t){cel_colr_signed(&walk->colr, at + 1), cel_colr_signed(&walk->colr, at + 3),
                       cel_colr_signed(&walk->colr, at + 5), cel_colr_signed(&walk->colr, at + 7)};
    return true;
}

/* Starts drawing inside an outline; false if there is nothing more to do. End with cairo_restore().
 */
static bool
enter(walk_t *walk, const cel_outline_t *outline, cel_matrix_t matrix)
{
    const cel_box_t hull = cel_matrix_apply_box(matrix, outline->hull);

    if (outline->count == 0 || !cel_matrix_is_invertible(matrix) ||
        !(cel_max(cel_max(-hull.left, hull.right), cel_max(-hull.top, hull.bottom)) < FARTHEST))
        return false;
    if (!walk->cr) {
        walk->ink = cel_box_union(walk->ink, hull);
        return false;
    }
    cel_target_t target = {.cr = walk->cr, .window = {0, 0, LARGEST_PICTURE, LARGEST_PICTURE}};
    target.ink = target.window;
    cairo_save(walk->cr);
    cel_target_set_matrix(&target, matrix);
    cel_clip_to_path(&target, outline, false);
    walk->failed |= target.failure != CEL_PAINT_OK;
    return true;
}

static bool
enter_glyph(walk_t *walk, size_t glyph, cel_matrix_t matrix)
{
    const double units = (double)hb_face_get_upem(walk->colr.face) / CEL_SHAPING_SIZE;
    const cel_outline_t *outline = cel_instance_outline(walk->instance, (uint32_t)glyph);
    const bool is_inside =
        outline && enter(walk, outline,
                         cel_matrix_multiply(matrix, (cel_matrix_t){units, 0, 0, -units, 0, 0}));

    walk->failed |= !outline;
    cel_shared_release(outline);
    return is_inside;
}

static cel_matrix_t
read_affine(const walk_t *walk, size_t at)
{
    double n[6];

    for (size_t i = 0; i < 6; i++)
        n[i] = (int32_t)number(walk, at + 4 * i, 4) / 65536.0;
    return (cel_matrix_t){n[0], n[1], n[2], n[3], n[4], n[5]};
}

/* From a scale on, each kind has four formats, of which the last two have a centre. */
static cel_matrix_t
read_transform(const walk_t *walk, size_t paint, size_t format)
{
    const cel_colr_t *colr = &walk->colr;
    const double first = cel_colr_fraction(colr, paint + 4),
                 second = cel_colr_fraction(colr, paint + 6);
    const size_t kind = format / 4 * 4, centre = paint + (kind == SCALE || kind == SKEW ? 8 : 6);
    cel_matrix_t matrix = {first, 0, 0, kind == SCALE ? second : first, 0, 0};

    if (format < TRANSLATE)
        return read_affine(walk, paint + number(walk, paint + 4, 3));
    if (format < SCALE)
        return (cel_matrix_t){
            1, 0, 0, 1, cel_colr_signed(colr, paint + 4), cel_colr_signed(colr, paint + 6)};
    if (kind == ROTATE)
        matrix = (cel_matrix_t){cel_cos(first * M_PI),
                                cel_sin(first * M_PI),
                                -cel_sin(first * M_PI),
                                cel_cos(first * M_PI),
                                0,
                                0};
    else if (kind == SKEW)
        matrix = (cel_matrix_t){1, cel_tan(second * M_PI), -cel_tan(first * M_PI), 1, 0, 0};
    if (format % 4 >= 2) {
        const cel_point_t fixed = {cel_colr_signed(colr, centre),
                                   cel_colr_signed(colr, centre + 2)},
                          moved = cel_transform(&matrix, fixed);
        matrix.tx = fixed.x - moved.x;
        matrix.ty = fixed.y - moved.y;
    }
    return matrix;
}

static cairo_operator_t
to_operator(size_t mode)
{
    static const cairo_operator_t operators[] = {
        CAIRO_OPERATOR_CLEAR,      CAIRO_OPERATOR_SOURCE,
        CAIRO_OPERATOR_DEST,       CAIRO_OPERATOR_OVER,
        CAIRO_OPERATOR_DEST_OVER,  CAIRO_OPERATOR_IN,
        CAIRO_OPERATOR_DEST_IN,    CAIRO_OPERATOR_OUT,
        CAIRO_OPERATOR_DEST_OUT,   CAIRO_OPERATOR_ATOP,
        CAIRO_OPERATOR_DEST_ATOP,  CAIRO_OPERATOR_XOR,
        CAIRO_OPERATOR_ADD,        CAIRO_OPERATOR_SCREEN,
        CAIRO_OPERATOR_OVERLAY,    CAIRO_OPERATOR_DARKEN,
        CAIRO_OPERATOR_LIGHTEN,    CAIRO_OPERATOR_COLOR_DODGE,
        CAIRO_OPERATOR_COLOR_BURN, CAIRO_OPERATOR_HARD_LIGHT,
        CAIRO_OPERATOR_SOFT_LIGHT, CAIRO_OPERATOR_DIFFERENCE,
        CAIRO_OPERATOR_EXCLUSION,  CAIRO_OPERATOR_MULTIPLY,
        CAIRO_OPERATOR_HSL_HUE,    CAIRO_OPERATOR_HSL_SATURATION,
        CAIRO_OPERATOR_HSL_COLOR,  CAIRO_OPERATOR_HSL_LUMINOSITY};

    return operators[mode < CEL_COUNT(operators) ? mode : 0];
}

static void
fill(walk_t *walk, size_t paint, size_t format, cel_matrix_t matrix)
{
    if (!walk->cr || !cel_matrix_is_invertible(matrix))
        return;
    cel_target_set_matrix(&(cel_target_t){.cr = walk->cr}, matrix);
    if (format <= SOLID + 1)
        cel_colr_fill_color(&walk->colr, walk->cr, number(walk, paint + 1, 2),
                            cel_colr_fraction(&walk->colr, paint + 3));
    else
        walk->failed |= !cel_colr_fill_gradient(&walk->colr, walk->cr, paint);
}

/* NOLINTBEGIN(misc-no-recursion): MOST_DEPTH bounds it. */
static void draw_paint(walk_t *walk, size_t paint, cel_matrix_t matrix);

static void
draw_composite(walk_t *walk, size_t paint, cel_matrix_t matrix)
{
    const size_t parts[] = {number(walk, paint + 5, 3), number(walk, paint + 1, 3)};

    for (int i = 0; i < 2; i++) {
        if (walk->cr)
            cairo_push_group(walk->cr);
        draw_paint(walk, paint + parts[i], matrix);
    }
    for (int i = 0; walk->cr && i < 2; i++) {
        cairo_pop_group_to_source(walk->cr);
        cairo_set_operator(walk->cr,
                           i == 0 ? to_operator(number(walk, paint + 4, 1)) : CAIRO_OPERATOR_OVER);
        cairo_paint(walk->cr);
    }
}

static void
draw_base(walk_t *walk, size_t glyph, cel_matrix_t matrix)
{
    cel_outline_room_t room;
    cel_box_t clip;

    if (!find_clip(walk, glyph, &clip)) {
        draw_paint(walk, find_paint(walk, glyph), matrix);
    } else if (enter(walk, cel_outline_rect(&room, clip, NULL), matrix)) {
        draw_paint(walk, find_paint(walk, glyph), matrix);
        cairo_restore(walk->cr);
    }
}

static void
draw_paint(walk_t *walk, size_t paint, cel_matrix_t matrix)
{
    const size_t format = paint ? number(walk, paint, 1) : 0,
                 child = paint + number(walk, paint + 1, 3);

    if (format == 0 || walk->depth == MOST_DEPTH || walk->paints == MOST_PAINTS)
        return;
    walk->depth++;
    walk->paints++;
    if (format == LAYERS) {
        const size_t list = number(walk, LAYER_LIST, 4), first = number(walk, paint + 2, 4);
        for (size_t i = first; i < first + number(walk, paint + 1, 1); i++)
            draw_paint(walk, list + number(walk, list + 4 + 4 * i, 4), matrix);
    } else if (format <= LAST_GRADIENT) {
        fill(walk, paint, format, matrix);
    } else if (format == GLYPH) {
        if (enter_glyph(walk, number(walk, paint + 4, 2), matrix)) {
            draw_paint(walk, child, matrix);
            cairo_restore(walk->cr);
        }
    } else if (format == OTHER_GLYPH) {
        draw_base(walk, number(walk, paint + 1, 2), matrix);
    } else if (format < COMPOSITE) {
        draw_paint(walk, child, cel_matrix_multiply(matrix, read_transform(walk, paint, format)));
    } else if (format == COMPOSITE) {
        draw_composite(walk, paint, matrix);
    }
    walk->depth--;
}
/* NOLINTEND(misc-no-recursion) */

static void
draw_either_version(walk_t *walk, uint32_t glyph, cel_matrix_t matrix)
{
    hb_ot_color_layer_t layer;

    walk->paints = 0;
    if (find_paint(walk, glyph)) {
        draw_base(walk, glyph, matrix);
        return;
    }
    for (unsigned i = 0;
         i < MOST_PAINTS &&
         i < hb_ot_color_glyph_get_layers(walk->colr.face, glyph, i, &(unsigned){1}, &layer);
         i++) {
        if (enter_glyph(walk, layer.glyph, matrix)) {
            cel_colr_fill_color(&walk->colr, walk->cr, layer.color_index, 1);
            cairo_restore(walk->cr);
        }
    }
}

/* The walk has found the ink under `to_em`. A clear margin lets the picture's edges fade. */
static void
take_picture(walk_t *walk, cel_glyph_request_t request, cel_matrix_t to_em, cel_picture_t *picture)
{
    const cel_box_t ink = walk->ink;
    const double scale = cel_min((double)request.pixels / CEL_SHAPING_SIZE,
                                 (LARGEST_PICTURE - 4 * BLOCK) /
                                     cel_max(ink.right - ink.left, ink.bottom - ink.top));
    const cel_rect_t blocks = cel_box_pixels(cel_box_grow(
        cel_matrix_apply_box((cel_matrix_t){scale / BLOCK, 0, 0, scale / BLOCK, 0, 0}, ink),
        1.0 / BLOCK));
    const cel_rect_t area = {blocks.x * BLOCK, blocks.y * BLOCK, blocks.width * BLOCK,
                             blocks.height * BLOCK};
    cel_texture_t *texture = cel_texture_create(area.width, area.height);

    walk->failed = !texture;
    if (!texture)
        return;
    *picture = (cel_picture_t){
        texture,
        cel_matrix_apply_box((cel_matrix_t){1 / scale, 0, 0, 1 / scale, 0, 0}, cel_rect_box(area))};
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)texture->pixels, CAIRO_FORMAT_ARGB32,
                                            area.width, area.height, 4 * area.width);
    walk->cr = cairo_create(surface);
    draw_either_version(
        walk, request.index,
        cel_matrix_multiply((cel_matrix_t){scale, 0, 0, scale, -area.x, -area.y}, to_em));
    walk->failed |= cairo_status(walk->cr) == CAIRO_STATUS_NO_MEMORY;
    cairo_destroy(walk->cr);
    cairo_surface_destroy(surface);
}

bool
cel_draw_color_glyph(const cel_instance_t *instance, cel_glyph_request_t request,
                     cel_picture_t *picture)
{
    hb_face_t *face = hb_font_get_face(instance->font);
    hb_blob_t *table = hb_face_reference_table(face, HB_TAG('C', 'O', 'L', 'R'));
    const double scale = (double)CEL_SHAPING_SIZE / hb_face_get_upem(face);
    const cel_matrix_t to_em = {scale, 0, 0, -scale, 0, 0};
    unsigned size;
    const uint8_t *data = (const uint8_t *)hb_blob_get_data(table, &size);
    walk_t walk = {{data, size, face, request.foreground}, instance, .ink = CEL_BOX_EMPTY};

    draw_either_version(&walk, request.index, to_em);
    if (!walk.failed && walk.ink.right > walk.ink.left && walk.ink.bottom > walk.ink.top)
        take_picture(&walk, request, to_em, picture);
    hb_blob_destroy(table);
    return !walk.failed;
}
