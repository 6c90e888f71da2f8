/*
 * A golden of an older edition passes if its manifest shows the same scene, and its pixels differ
 * only as antialiasing and rounding can make them.
 */
#include "golden/suite/check.h"

#include <celtree/celtree.h>

#include "base/text.h"
#include "geom/box.h"
#include "golden/blame/shape.h"
#include "golden/canvas/draw-list.h"
#include "golden/canvas/geometry.h"
#include "golden/compare.h"
#include "kind/shapes.h"
#include "scene/node.h"

#include <math.h>
#include <stdlib.h>

/* In pixels: half of the smallest step that a person would type. */
#define HAIR 0.005
/* Edition 3 rounds a font's size to 1/64 px, as Chromium does, and shapes other scripts otherwise.
 */
#define WIDE_HAIR 0.25

enum {
    ROUNDING_LEVELS = 4,  /* what a flat area may move by */
    EDGE_LEVELS = 16,     /* how far an edge may leave the range of its neighbours */
    MOST_MEAN_SHIFT = 56, /* of 3x3 pixels; a sharp edge that moves a whole pixel shifts it by 85 */
    FEWEST_STRAYS = 4,
    DIFFERING_PER_STRAY = 200
};

/* No value stands for 0, or for nothing at all. */
static bool
is_near(const json_t *before, const json_t *after, double hair)
{
    if (json_is_array(before) && json_array_size(before) == json_array_size(after)) {
        for (size_t i = 0; i < json_array_size(before); i++)
            if (!is_near(json_array_get(before, i), json_array_get(after, i), hair))
                return false;
        return true;
    }
    return (!before || json_is_number(before)) && (!after || json_is_number(after)) &&
           fabs(json_number_value(before) - json_number_value(after)) <= hair;
}

static bool
is_within(const cel_record_change_t *change, double hair)
{
    static const char *const lengths[] = {"from", "to", "maxWidth", NULL};

    if (cel_change_is_geometric(change))
        return cel_geometry_distance(change->old, change->new) <= hair;
    return change->kind == CEL_CAUSE_PROPERTY &&
           cel_word_index(lengths, change->member ? change->member : change->key) >= 0 &&
           is_near(change->before, change->after, hair);
}

static bool
is_plain_text(const json_t *properties)
{
    const char *font = json_string_value(json_object_get(properties, "font")),
               *text = json_string_value(json_object_get(properties, "text")),
               *size = font ? strstr(font, "px") : NULL;

    while (size && size > font && size[-1] >= '0' && size[-1] <= '9')
        size--;
    while (text && *text && (unsigned char)*text < 0x80)
        text++;
    return (!font || (size && (size == font || size[-1] != '.'))) && (!text || !*text);
}

/* A program's numbers are computed, and may follow from measureText(). A file's are written out. */
static double
hair_of(const cel_check_t *check)
{
    const cel_manifest_t *manifest = &check->actual.manifest;
    bool has_own_fonts = json_object_get(manifest->settings, "fonts") != NULL;
    double hair = 3 * CEL_DRAW_PRECISION;

    if (!check->actual.subject.source->given)
        return 0;
    for (size_t i = 0; i < manifest->record_count; i++) {
        const cel_node_record_t *record = &manifest->records[i];
        if (cel_node_kind(record->node) == CEL_KIND_TEXT)
            hair =
                MAX(hair, has_own_fonts || !is_plain_text(record->properties) ? WIDE_HAIR : HAIR);
    }
    return hair;
}

static cel_status_t
has_same_scene(cel_check_t *check, bool *is_same, cel_error_t *error)
{
    double hair = hair_of(check);
    cel_changes_t changes = {0};
    bool listed = cel_changes_list(&check->expected.manifest, &check->actual.manifest, &changes);

    *is_same = true;
    for (size_t i = 0; *is_same && i < changes.count; i++)
        *is_same = changes.items[i].kind == CEL_CAUSE_LIBRARY ||
                   (hair > 0 && (cel_change_follows_from_source(&changes.items[i]) ||
                                 is_within(&changes.items[i], hair)));
    free(changes.items);
    return listed ? CEL_OK : cel_out_of_memory(error);
}

/* One premultiplied channel of a pixel and its eight neighbours. */
typedef struct neighbourhood {
    int own, least, most, sum;
} neighbourhood_t;

static int
level_at(const cel_image_t *image, int x, int y, int channel)
{
    const uint8_t *pixel =
        cel_image_at(image, MIN(MAX(x, 0), image->width - 1), MIN(MAX(y, 0), image->height - 1));

    return channel == 3 ? pixel[3] : (pixel[channel] * pixel[3] + 127) / 255;
}

static neighbourhood_t
look_around(const cel_image_t *image, int x, int y, int channel)
{
    neighbourhood_t around = {level_at(image, x, y, channel), 255, 0, 0};

    for (int i = 0; i < 9; i++) {
        int level = level_at(image, x + i % 3 - 1, y + i / 3 - 1, channel);
        around.least = MIN(around.least, level);
        around.most = MAX(around.most, level);
        around.sum += level;
    }
    return around;
}

static int
excess(int level, neighbourhood_t around)
{
    return MAX(around.least - level, level - around.most);
}

/* It looks both ways, so a thin line can neither come nor go. */
static bool
is_visible_change(const cel_image_t *old, const cel_image_t *new, int x, int y, bool is_thin)
{
    for (int channel = 0; channel < 4; channel++) {
        neighbourhood_t before = look_around(old, x, y, channel),
                        after = look_around(new, x, y, channel);
        int contrast = MIN(before.most - before.least, after.most - after.least);
        int slack = MIN(ROUNDING_LEVELS + contrast / 2, is_thin ? 255 : EDGE_LEVELS);
        if (excess(after.own, before) > slack || excess(before.own, after) > slack ||
            abs(before.sum - after.sum) > 9 * MOST_MEAN_SHIFT)
            return true;
    }
    return false;
}

/* A hairline shares its ink among pixels otherwise than a stroke of that width did. */
static bool
has_thin_stroke(const cel_manifest_t *manifest, const cel_node_record_t *record)
{
    if (!json_object_get(record->properties, "stroke"))
        return false;
    cel_matrix_t matrix = cel_node_frame_matrix(record->drawn, manifest->view);
    return cel_node_get(record->drawn, "lineWidth").as.number *
               MIN(cel_hypot(matrix.a, matrix.b), cel_hypot(matrix.c, matrix.d)) <=
           1.001;
}

static void
mark_near(uint8_t *marks, cel_rect_t area, cel_box_t box)
{
    cel_rect_t near = cel_rect_intersect(area, cel_box_pixels(cel_box_grow(box, 1)));

    for (int y = 0; !cel_rect_is_empty(near) && y < near.height; y++)
        memset(marks + (size_t)(near.y - area.y + y) * (size_t)area.width + (near.x - area.x), 1,
               (size_t)near.width);
}

/* Those of a filled path or a clip have moved to quarters of a pixel. `path` may be NULL. */
static void
mark_level_edges(uint8_t *marks, cel_rect_t area, const cel_outline_t *path, cel_matrix_t matrix)
{
    cel_point_t start = {0, 0}, from = start;

    for (size_t i = 0; path && path->count > 0 && i <= path->count; i++) {
        const bool closes = i == path->count || path->segments[i].verb == CEL_MOVE;
        const cel_point_t to = closes ? start : cel_transform(&matrix, path->segments[i].to);
        if (fabs(to.y - from.y) < 1e-6 && 4 * to.y != floor(4 * to.y))
            mark_near(marks, area,
                      (cel_box_t){cel_min(from.x, to.x), to.y, cel_max(from.x, to.x), to.y});
        from =
            closes && i < path->count ? (start = cel_transform(&matrix, path->segments[i].to)) : to;
    }
}

/* A flag for each pixel of `area`, to free(). NULL when out of memory. */
static uint8_t *
mark_thin_lines(const cel_manifest_t *manifest, cel_rect_t area)
{
    uint8_t *marks = calloc((size_t)area.width * (size_t)area.height + 1, 1);

    for (size_t i = 0; marks && i < manifest->record_count; i++) {
        const cel_node_record_t *record = &manifest->records[i];
        cel_node_t *node = record->drawn;
        if (!cel_rect_is_empty(record->bounds) && has_thin_stroke(manifest, record))
            mark_near(marks, area, cel_rect_box(record->bounds));
        if (!node)
            continue;
        const cel_matrix_t matrix = cel_node_frame_matrix(node, manifest->view);
        mark_level_edges(marks, area, cel_node_extras(node)->clip.path, matrix);
        if (node->kind == CEL_KIND_PATH && cel_style_fills(&node->content->style))
            mark_level_edges(marks, area, cel_shape_of(node->content)->outline, matrix);
    }
    return marks;
}

static uint64_t
count_visible_changes(const cel_check_t *check, const uint8_t *thin)
{
    const cel_image_t *old = check->expected.image, *new = check->actual.image;
    const cel_rect_t bounds = cel_diff_result(check->diff)->bounds;
    uint64_t count = 0;

    for (int y = bounds.y; y < bounds.y + bounds.height; y++)
        for (int x = bounds.x; x < bounds.x + bounds.width; x++, thin++)
            count += memcmp(cel_image_at(old, x, y), cel_image_at(new, x, y), 4) != 0 &&
                     cel_diff_count(check->diff, (cel_rect_t){x, y, 1, 1}) > 0 &&
                     is_visible_change(old, new, x, y, *thin);
    return count;
}

static bool
looks_the_same(const cel_check_t *check, const uint8_t *thin)
{
    cel_diff_result_t rest = *cel_diff_result(check->diff);
    uint64_t visible = count_visible_changes(check, thin),
             strays = FEWEST_STRAYS + rest.differing / DIFFERING_PER_STRAY;

    rest.differing = visible > strays ? visible - strays : 0;
    return cel_diff_is_within(&rest, &check->options);
}

cel_status_t
cel_check_migrate(cel_check_t *check, cel_error_t *error)
{
    cel_shot_t *shot = check->shot;
    bool is_same;

    if (shot->golden_edition > CEL_EDITION)
        return CEL_FAIL(error, CEL_ERROR_FORMAT,
                        "%s: was drawn in edition %d, and this celtree draws edition %d; use a "
                        "newer celtree, or remove the golden and record it again",
                        shot->golden, shot->golden_edition, CEL_EDITION);
    if (shot->outcome == CEL_OUTCOME_PASSED || !cel_shot_has_older_golden(shot) ||
        !cel_diff_result(check->diff)->same_size)
        return CEL_OK;
    CEL_TRY(cel_check_recall(check, error));
    if (!check->expected.manifest.json || check->expected.is_merged)
        return CEL_OK;
    CEL_TRY(has_same_scene(check, &is_same, error));
    if (!is_same)
        return CEL_OK;
    uint8_t *thin = mark_thin_lines(&check->actual.manifest, cel_diff_result(check->diff)->bounds);
    if (!thin)
        return cel_out_of_memory(error);
    check->is_migrated = looks_the_same(check, thin);
    free(thin);
    if (check->is_migrated) {
        shot->outcome = CEL_OUTCOME_PASSED;
        shot->excused += shot->differing;
        shot->differing = 0;
        shot->max_delta = 0;
        shot->bounds = (cel_rect_t){0};
    }
    return CEL_OK;
}
