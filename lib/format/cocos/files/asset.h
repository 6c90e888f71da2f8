/* Assets by uuid. A uuid may be NULL; one that names nothing usable is reported as missing. */
#ifndef CEL_FORMAT_COCOS_FILES_ASSET_H
#define CEL_FORMAT_COCOS_FILES_ASSET_H

#include "format/cocos/files/document.h"
#include "format/cocos/files/font-face.h"

typedef struct cocos_stand_in cocos_stand_in_t;

typedef struct cocos_frame {
    const char *image; /* relative to the imported file; NULL for a stand-in */
    const cocos_stand_in_t *stand_in;
    double x, y;                             /* of its pixels in the image */
    double width, height;                    /* trimmed and upright */
    double left, top, raw_width, raw_height; /* where those lie in the untrimmed frame */
    double border_top, border_right, border_bottom, border_left;
    bool rotated, nearest;
} cocos_frame_t;

/* The asset's .meta file. */
const json_t *cel_cocos_asset_meta(cocos_import_t *import, const char *uuid);

/* A file whose first object has the type `type`. */
cocos_document_t *cel_cocos_asset_document(cocos_import_t *import, const char *uuid,
                                           const char *type);

/* An image's file, relative to the imported one. */
const char *cel_cocos_asset_image(cocos_import_t *import, const char *uuid, bool *nearest);

bool cel_cocos_asset_frame(cocos_import_t *import, const char *uuid, cocos_frame_t *frame);
bool cel_cocos_asset_atlas_frame(cocos_import_t *import, const char *atlas, const char *name,
                                 cocos_frame_t *frame);

/* Adds a font file to the scene, and gives what selects it. */
const cocos_font_face_t *cel_cocos_asset_font(cocos_import_t *import, const char *uuid);

/* The file name of the script that a component's type stands for, or else the type. */
const char *cel_cocos_script_name(cocos_import_t *import, const char *type);

void cel_cocos_assets_finish(cocos_import_t *import);

#endif
