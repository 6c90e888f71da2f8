/* The fields of Cocos objects. One that is missing or unfit has its default, as in the engine. */
#ifndef CEL_FORMAT_COCOS_FILES_FIELD_H
#define CEL_FORMAT_COCOS_FILES_FIELD_H

#include <celtree/geom.h>

#include <jansson.h>

/* Numbers are sometimes saved as strings. The result is within ±2^32, so products stay finite. */
double cel_cocos_as_number(const json_t *value, double fallback);

double cel_cocos_number(const json_t *object, const char *key, double fallback);
int cel_cocos_integer(const json_t *object, const char *key, int fallback);

/* A place or length in an image: whole, and from 0 to 100,000. */
double cel_cocos_pixels(const json_t *object, const char *key);

/* A bit mask, which may be saved with or without a sign. */
uint32_t cel_cocos_as_bits(const json_t *value, uint32_t fallback);

bool cel_cocos_flag(const json_t *object, const char *key, bool fallback);
const char *cel_cocos_text(const json_t *object, const char *key, const char *fallback);
cel_color_t cel_cocos_color(const json_t *object, const char *key, cel_color_t fallback);
cel_point_t cel_cocos_point(const json_t *object, const char *key, cel_point_t fallback);

/* The uuid of the asset that the field refers to, or NULL. */
const char *cel_cocos_uuid(const json_t *object, const char *key);

bool cel_cocos_is(const json_t *object, const char *type);

#define COCOS_WHITE ((cel_color_t){255, 255, 255, 255})
#define COCOS_BLACK ((cel_color_t){0, 0, 0, 255})

#endif
