#include "sheet/drawn-art.h"

#include <celtree/transform.h>

#include "format/atlas/slices.h"
#include "geom/box.h"
#include "geom/matrix.h"
#include "image/image.h"
#include "scene/scene.h"
#include "sheet/names.h"
#include "sheet/rules.h"

#include <stdlib.h>

/* An animation's other slices are hit boxes and the like, and its frames have their pivots. */
static bool
is_sprite(const cel_atlas_t *atlas, const cel_frame_t *slice)
{
    const cel_frame_t *canvas = atlas->frames.items[slice->page];
    bool is_whole = slice->width == canvas->width && slice->height == canvas->height;

    return atlas->pages.count == 1 ? !is_whole || atlas->frames.count > 2
                                   : slice->has_slice && !is_whole;
}

cel_status_t
cel_drawn_art_open(cel_drawn_art_t *art, const cel_packer_t *packer, cel_scene_t *scene,
                   bool takes_slices, cel_error_t *error)
{
    const char *format = scene->file ? cel_scene_format(scene->file) : NULL;
    /* The scene has given the file's warnings. */
    const cel_context_t quiet = cel_context_diverted(scene->context, NULL, NULL);
    cel_clip_t *timeline = cel_scene_timeline(scene);

    if (!format || strcmp(format, "aseprite") != 0 || !timeline)
        return CEL_OK;
    art->scene = scene;
    CEL_TRY(cel_atlas_load(&quiet, scene->file, &art->atlas, error));
    const cel_atlas_t *atlas = art->atlas;
    if (atlas->pages.count != cel_clip_frame_count(timeline, CEL_OWN_FRAMES))
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "%s: no longer has the frames of its scene",
                        scene->file);
    for (size_t i = atlas->pages.count; takes_slices && i < atlas->frames.count; i++)
        if ((packer->options.slices_only || is_sprite(atlas, atlas->frames.items[i])) &&
            !CEL_PUSH(art->slices, atlas->frames.items[i]))
            return cel_out_of_memory(error);
    art->drops_canvas = packer->options.slices_only && art->slices.count > 0;
    return CEL_OK;
}

void
cel_drawn_art_finish(cel_drawn_art_t *art)
{
    cel_atlas_destroy(art->atlas);
    free(art->slices.items);
}

cel_status_t
cel_drawn_art_place(cel_drawn_art_t *art, cel_scene_t *scene, const cel_render_options_t *options,
                    cel_error_t *error)
{
    cel_matrix_t view;

    if (!art->atlas)
        return CEL_OK;
    CEL_TRY(cel_render_view(scene, options, &view, error));
    art->to_picture = cel_matrix_multiply(view, cel_node_world_matrix(scene->root));
    art->to_picture.tx -= options->region.x;
    art->to_picture.ty -= options->region.y;
    return CEL_OK;
}

size_t
cel_drawn_art_frame(const cel_drawn_art_t *art, const cel_clip_t *clip, double time)
{
    if (!clip) {
        clip = art->scene->posed;
        time = art->scene->posed_time;
        if (clip && cel_clip_loops(clip) && cel_clip_duration(clip) > 0)
            time -= floor(time / cel_clip_duration(clip)) * cel_clip_duration(clip);
    }
    if (!clip)
        return 0;
    const cel_animation_t *tag = cel_atlas_animation(art->atlas, cel_clip_name(clip));
    size_t low = 0, high = cel_clip_frame_count(clip, CEL_OWN_FRAMES);
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(cel_clip_frame_time(clip, CEL_OWN_FRAMES, middle) <= time ? &low : &high) = middle;
    }
    return tag ? cel_animation_step(tag, low) : clip == cel_scene_timeline(art->scene) ? low : 0;
}

/* Where a part of the canvas is in the picture. */
static cel_rect_t
locate(const cel_drawn_art_t *art, cel_rect_t rect)
{
    cel_box_t box = cel_matrix_apply_box(art->to_picture, cel_rect_box(rect));

    return cel_box_pixels(
        (cel_box_t){round(box.left), round(box.top), round(box.right), round(box.bottom)});
}

/* `sprite` is the part of the picture that stands for `frame`. */
static void
describe(const cel_drawn_art_t *art, const cel_frame_t *frame, cel_rect_t sprite,
         cel_sprite_details_t *details)
{
    cel_rect_t region = frame->region;
    cel_insets_t slice = frame->slice;
    cel_point_t pivot =
        cel_matrix_apply(art->to_picture, (cel_point_t){region.x + frame->pivot.x * region.width,
                                                        region.y + frame->pivot.y * region.height});
    cel_rect_t center = cel_rect_intersect(
        sprite, locate(art, (cel_rect_t){region.x + slice.left, region.y + slice.top,
                                         region.width - slice.left - slice.right,
                                         region.height - slice.top - slice.bottom}));

    if (frame->has_pivot && isfinite(pivot.x) && isfinite(pivot.y)) {
        details->frame.has_pivot = details->has_own_pivot = true;
        details->frame.pivot = (cel_point_t){(pivot.x - sprite.x) / sprite.width,
                                             (pivot.y - sprite.y) / sprite.height};
    }
    details->frame.has_slice = frame->has_slice && !cel_rect_is_empty(center);
    if (details->frame.has_slice)
        details->frame.slice = (cel_insets_t){center.x - sprite.x, center.y - sprite.y,
                                              sprite.x + sprite.width - center.x - center.width,
                                              sprite.y + sprite.height - center.y - center.height};
}

cel_status_t
cel_drawn_art_describe(const cel_drawn_art_t *art, size_t number, const cel_image_t *image,
                       cel_sprite_details_t *details, cel_error_t *error)
{
    const cel_frame_t *frame = art->atlas->frames.items[number];
    const cel_frame_slice_t *slice;

    describe(art, frame, (cel_rect_t){0, 0, image->width, image->height}, details);
    for (size_t i = 0; (slice = cel_frame_slice(frame, i)); i++) {
        const cel_rect_t box = slice->bounds, center = slice->center;
        cel_frame_slice_t drawn = *slice;
        drawn.bounds = locate(art, box);
        drawn.center = locate(
            art, (cel_rect_t){box.x + center.x, box.y + center.y, center.width, center.height});
        drawn.center = slice->has_center ? (cel_rect_t){drawn.center.x - drawn.bounds.x,
                                                        drawn.center.y - drawn.bounds.y,
                                                        drawn.center.width, drawn.center.height}
                                         : (cel_rect_t){0};
        drawn.pivot = (cel_point_t){round(slice->pivot.x * drawn.bounds.width / box.width),
                                    round(slice->pivot.y * drawn.bounds.height / box.height)};
        CEL_TRY(cel_frame_add_slice(&details->frame, drawn, error));
    }
    return CEL_OK;
}

cel_status_t
cel_packer_fill_drawn(cel_packer_t *packer, cel_sheet_sprite_t *sprite, const cel_image_t *image,
                      cel_sprite_details_t details, cel_error_t *error)
{
    cel_sprite_options_t options = cel_packer_options_for(packer, sprite, NULL);

    cel_insets_scale(&options.borders, packer->options.scale);
    cel_insets_scale(&options.padding, packer->options.scale);
    return cel_packer_fill(packer, sprite, image, details, &options, 1, error);
}

static cel_status_t
set_slice_origin(const cel_drawn_art_t *art, const cel_frame_t *slice, cel_provenance_t *origin,
                 cel_error_t *error)
{
    origin->frame = slice->page;
    origin->has_frame = true;
    origin->needs_frame = art->atlas->pages.count > 1;
    origin->slice = strdup(slice->name);
    if (origin->slice && origin->needs_frame)
        *strrchr(origin->slice, '_') = '\0';
    return origin->slice ? CEL_OK : cel_out_of_memory(error);
}

cel_status_t
cel_drawn_art_name_slices(const cel_drawn_art_t *art, const char *name, cel_sheet_sprite_t *sprites,
                          cel_error_t *error)
{
    for (size_t i = 0; i < art->slices.count; i++) {
        cel_buffer_t whole = {0};
        cel_buffer_printf(&whole, "%s/%s", name, art->slices.items[i]->name);
        cel_status_t status = whole.failed ? cel_out_of_memory(error)
                                           : cel_sprite_name_still(&sprites[i], whole.data, error);
        cel_buffer_finish(&whole);
        CEL_TRY(status);
        /* "Slice 1" and "Slice 2" of one frame are no animation. */
        if (art->atlas->pages.count == 1)
            sprites[i].number = NULL;
        CEL_TRY(set_slice_origin(art, art->slices.items[i], &sprites[i].origin, error));
    }
    return CEL_OK;
}

static cel_status_t
cut_slice(const cel_drawn_art_t *art, cel_packer_t *packer, const cel_frame_t *slice,
          const cel_image_t *image, cel_sheet_sprite_t *sprite, cel_error_t *error)
{
    cel_rect_t part = cel_rect_intersect(locate(art, slice->region),
                                         (cel_rect_t){0, 0, image->width, image->height});
    cel_sprite_details_t details = {.frame.duration = sprite->number ? slice->duration : 0};
    cel_image_t *cut;

    if (cel_rect_is_empty(part))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s: the slice covers no pixel of the picture",
                        sprite->name);
    describe(art, slice, part, &details);
    CEL_TRY(cel_image_crop(image, part, &cut, error));
    cel_status_t status = cel_packer_fill_drawn(packer, sprite, cut, details, error);
    cel_image_destroy(cut);
    return status;
}

cel_status_t
cel_drawn_art_cut(const cel_drawn_art_t *art, cel_packer_t *packer, size_t frame,
                  const cel_image_t *image, cel_sheet_sprite_t *sprites, cel_error_t *error)
{
    for (size_t i = 0; i < art->slices.count && art->slices.items[i]->page <= frame; i++)
        if (art->slices.items[i]->page == frame)
            CEL_TRY(cut_slice(art, packer, art->slices.items[i], image, &sprites[i], error));
    return CEL_OK;
}
