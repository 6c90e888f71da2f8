#include "format/cocos/files/asset.h"

#include "base/file.h"
#include "base/filename.h"
#include "format/cocos/content/stand-in.h"
#include "format/json.h"
#include "geom/box.h"

#include <math.h>
#include <stdlib.h>

typedef struct asset {
    const char *name; /* below the assets folder */
    char *file;       /* relative to the imported file */
    char *path;       /* to open */
    json_t *meta;
    bool broken;
    cocos_document_t document;
    cocos_font_face_t face;
} asset_t;

static void
destroy_asset(void *data)
{
    asset_t *asset = data;

    json_decref(asset->meta);
    json_decref(asset->document.objects);
    free(asset->file);
    free(asset->path);
    free(asset);
}

void
cel_cocos_assets_finish(cocos_import_t *import)
{
    cel_map_finish(&import->assets, destroy_asset);
    free(import->to_assets);
}

/* The project is indexed only once a file is seen to need it. */
static const char *
look_up(cocos_import_t *import, const char *uuid, size_t length)
{
    if (cocos_ok(import) && !import->index && *import->project.assets &&
        cocos_check(import, cel_filename_between(import->folder, import->project.assets,
                                                 &import->to_assets, import->error)))
        cocos_check(import, cel_cocos_project_index(&import->project, import->context,
                                                    import->cache, &import->index, import->error));
    return cocos_ok(import) && import->index ? cel_map_get(&import->index->names, uuid, length)
                                             : NULL;
}

static void
give_up(cocos_import_t *import, asset_t *asset)
{
    asset->broken = true;
    cel_cocos_omit(import, COCOS_OMIT_ASSET, asset->name);
}

/* An absent file is only missing. One outside the root, past a limit or corrupt is an error. */
static bool
was_read(cocos_import_t *import, asset_t *asset, cel_status_t status, const cel_error_t *problem)
{
    if (status == CEL_ERROR_NOT_FOUND)
        give_up(import, asset);
    else if (status != CEL_OK)
        cocos_check(import, CEL_FAIL(import->error, status, "%s", problem->message));
    return status == CEL_OK;
}

static void
open_asset(cocos_import_t *import, asset_t *asset)
{
    cel_buffer_t meta = {0};
    cel_error_t problem;

    asset->file = cel_filename_join(import->to_assets, asset->name);
    asset->path = asset->file ? cel_filename_join(import->folder, asset->file) : NULL;
    if (!cocos_allocated(import, asset->path))
        return;
    asset->document.file = asset->path;
    cel_buffer_printf(&meta, "%s.meta", asset->path);
    if (cocos_allocated(import, !meta.failed))
        was_read(import, asset, cel_json_load(import->context, meta.data, &asset->meta, &problem),
                 &problem);
    cel_buffer_finish(&meta);
}

/* A sub-asset's uuid gives the asset that holds it. */
static asset_t *
find_asset(cocos_import_t *import, const char *uuid)
{
    if (!uuid || !cocos_ok(import))
        return NULL;
    size_t length = strcspn(uuid, "@");
    asset_t *asset = cel_map_get(&import->assets, uuid, length);
    if (!asset) {
        const char *name = look_up(import, uuid, length);
        if (!name) {
            cel_cocos_omit(import, COCOS_OMIT_ASSET, uuid);
            if (import->index && import->index->problem.status != CEL_OK)
                cel_cocos_omit(import, COCOS_OMIT_META, import->index->problem.message);
            return NULL;
        }
        asset = calloc(1, sizeof *asset);
        if (!asset || !cel_map_put(&import->assets, uuid, length, asset)) {
            free(asset);
            cocos_allocated(import, false);
            return NULL;
        }
        asset->name = name;
        open_asset(import, asset);
    }
    return cocos_ok(import) && !asset->broken ? asset : NULL;
}

static json_t *
sub_meta(const asset_t *asset, const char *uuid)
{
    const char *at = strchr(uuid, '@');

    return at ? json_object_get(json_object_get(asset->meta, "subMetas"), at + 1) : NULL;
}

const json_t *
cel_cocos_asset_meta(cocos_import_t *import, const char *uuid)
{
    const asset_t *asset = find_asset(import, uuid);

    return asset ? asset->meta : NULL;
}

cocos_document_t *
cel_cocos_asset_document(cocos_import_t *import, const char *uuid, const char *type)
{
    asset_t *asset = find_asset(import, uuid);
    cel_error_t problem;

    if (!asset)
        return NULL;
    /* A model's file holds its prefab and clips as sub-assets. */
    if (strchr(uuid, '@')) {
        cel_cocos_omit(import, COCOS_OMIT_3D, asset->name);
        return NULL;
    }
    if (!asset->document.objects &&
        !was_read(import, asset,
                  cel_json_load(import->context, asset->path, &asset->document.objects, &problem),
                  &problem))
        return NULL;
    if (cel_cocos_is(json_array_get(asset->document.objects, 0), type))
        return &asset->document;
    cel_cocos_omit(import,
                   cel_cocos_is(asset->document.objects, type) ? COCOS_OMIT_ANIMATION
                                                               : COCOS_OMIT_ASSET,
                   asset->name);
    return NULL;
}

const char *
cel_cocos_asset_image(cocos_import_t *import, const char *uuid, bool *nearest)
{
    asset_t *asset = find_asset(import, uuid);
    const char *key;
    json_t *sub;
    cel_error_t problem;

    if (!asset ||
        !was_read(import, asset, cel_file_check(import->context, asset->path, &problem), &problem))
        return NULL;
    if (strcmp(cel_cocos_text(asset->meta, "importer", "image"), "image") != 0) {
        give_up(import, asset);
        return NULL;
    }
    *nearest = false;
    json_object_foreach (json_object_get(asset->meta, "subMetas"), key, sub)
        if (strcmp(cel_cocos_text(sub, "importer", ""), "texture") == 0)
            *nearest = strcmp(cel_cocos_text(json_object_get(sub, "userData"), "magfilter", ""),
                              "nearest") == 0;
    return asset->file;
}

/* What trimming took from the near side, when the centre of what is left lies `offset` further. */
static double
margin(double trimmed, double offset)
{
    return cel_clamp(round(trimmed / 2 + offset), 0, trimmed);
}

static bool
read_frame(cocos_import_t *import, const char *uuid, const json_t *sub, cocos_frame_t *frame)
{
    const json_t *data = json_object_get(sub, "userData");
    const char *image = cel_cocos_text(data, "imageUuidOrDatabaseUri", uuid);

    *frame = (cocos_frame_t){
        .x = cel_cocos_pixels(data, "trimX"),
        .y = cel_cocos_pixels(data, "trimY"),
        .width = cel_cocos_pixels(data, "width"),
        .height = cel_cocos_pixels(data, "height"),
        .rotated = cel_cocos_flag(data, "rotated", false),
    };
    if (frame->width < 1 || frame->height < 1) {
        const asset_t *asset = find_asset(import, uuid);
        cel_cocos_omit(import, COCOS_OMIT_ASSET, asset ? asset->name : uuid);
        return false;
    }
    frame->border_left = fmin(cel_cocos_pixels(data, "borderLeft"), frame->width);
    frame->border_right =
        fmin(cel_cocos_pixels(data, "borderRight"), frame->width - frame->border_left);
    frame->border_top = fmin(cel_cocos_pixels(data, "borderTop"), frame->height);
    frame->border_bottom =
        fmin(cel_cocos_pixels(data, "borderBottom"), frame->height - frame->border_top);
    frame->raw_width = fmax(cel_cocos_pixels(data, "rawWidth"), frame->width);
    frame->raw_height = fmax(cel_cocos_pixels(data, "rawHeight"), frame->height);
    frame->left = margin(frame->raw_width - frame->width, cel_cocos_number(data, "offsetX", 0));
    frame->top = margin(frame->raw_height - frame->height, -cel_cocos_number(data, "offsetY", 0));
    /* A plain image's frame may name it by a db:// address, or not at all. */
    frame->image = cel_cocos_asset_image(import, *image && !strchr(image, ':') ? image : uuid,
                                         &frame->nearest);
    return frame->image;
}

bool
cel_cocos_asset_frame(cocos_import_t *import, const char *uuid, cocos_frame_t *frame)
{
    if (uuid && cel_cocos_stand_in_frame(uuid, frame))
        return true;
    const asset_t *asset = find_asset(import, uuid);
    return uuid && asset && read_frame(import, uuid, sub_meta(asset, uuid), frame);
}

bool
cel_cocos_asset_atlas_frame(cocos_import_t *import, const char *atlas, const char *name,
                            cocos_frame_t *frame)
{
    const char *key;
    json_t *sub;

    json_t *frames = json_object_get(cel_cocos_asset_meta(import, atlas), "subMetas");

    cel_cocos_spend(import, 2 * json_object_size(frames));
    json_object_foreach (frames, key, sub)
        if (strcmp(cel_cocos_text(sub, "name", key), name) == 0)
            return read_frame(import, atlas, sub, frame);
    cel_cocos_omit(import, COCOS_OMIT_ASSET, name);
    return false;
}

const cocos_font_face_t *
cel_cocos_asset_font(cocos_import_t *import, const char *uuid)
{
    asset_t *asset = find_asset(import, uuid);
    cel_error_t problem;
    cel_bytes_t bytes;

    if (!asset)
        return NULL;
    if (*asset->face.family)
        return &asset->face;
    if (!was_read(import, asset,
                  cel_file_read(import->context, asset->path, import->context->max_file_bytes,
                                &bytes, &problem),
                  &problem))
        return NULL;
    bool named = cel_cocos_font_face_read(&bytes, &asset->face);
    free(bytes.data);
    if (!named) {
        give_up(import, asset);
        return NULL;
    }
    /* The engine too takes the glyphs that a font lacks from the machine's. */
    cel_scene_set_system_fonts(import->scene, true);
    return cocos_check(import, cel_scene_add_font(import->scene, asset->file, import->error))
               ? &asset->face
               : NULL;
}

/* A script's type is its uuid in 23 characters: five hex digits, then the rest in base 64. */
static bool
expand_uuid(const char *type, char uuid[static 37])
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char hex[33];

    if (strlen(type) != 23 || strspn(type, alphabet) != 23)
        return false;
    memcpy(hex, type, 5);
    for (size_t i = 0; i < 9; i++) {
        ptrdiff_t high = strchr(alphabet, type[5 + 2 * i]) - alphabet,
                  low = strchr(alphabet, type[6 + 2 * i]) - alphabet;
        snprintf(hex + 5 + 3 * i, 4, "%03x", (unsigned)(high * 64 + low) & 0xfff);
    }
    snprintf(uuid, 37, "%.8s-%.4s-%.4s-%.4s-%.12s", hex, hex + 8, hex + 12, hex + 16, hex + 20);
    return true;
}

const char *
cel_cocos_script_name(cocos_import_t *import, const char *type)
{
    char uuid[37];
    const char *name = expand_uuid(type, uuid) ? look_up(import, uuid, strlen(uuid)) : NULL;

    return name ? cel_filename_base(name) : type;
}
