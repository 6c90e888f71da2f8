/* Reading the inside of a RichText tag, which is like HTML but far looser. */
#ifndef CEL_FORMAT_COCOS_CONTENT_RICH_TAG_H
#define CEL_FORMAT_COCOS_CONTENT_RICH_TAG_H

#include <celtree/geom.h>

enum {
    COCOS_TAG_SIZE = 512
};

/* Whether the first word of `tag` is `name`. */
bool cel_cocos_tag_is(const char *tag, const char *name);

/* The value after "name=", without any quotes. False, leaving `value` alone, if there is none. */
bool cel_cocos_tag_text(const char *tag, const char *name, char value[COCOS_TAG_SIZE]);

/* A whole number from 0 to 10,000. */
double cel_cocos_tag_number(const char *tag, const char *name, double fallback);

/* One of the engine's few names, or hex digits. */
cel_color_t cel_cocos_tag_color(const char *tag, cel_color_t fallback);

#endif
