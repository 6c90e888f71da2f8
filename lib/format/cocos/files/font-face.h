/* Cocos picks a font by its file, and a scene by family and style, which the file's tables give. */
#ifndef CEL_FORMAT_COCOS_FILES_FONT_FACE_H
#define CEL_FORMAT_COCOS_FILES_FONT_FACE_H

#include <celtree/base.h>

typedef struct cocos_font_face {
    char family[256];
    int weight;
    bool italic;
} cocos_font_face_t;

/* False unless `file` is a TrueType or OpenType font, or a collection, that names its family. */
bool cel_cocos_font_face_read(const cel_bytes_t *file, cocos_font_face_t *face);

#endif
