/* The engine's easing functions, by the number that a key stores. Any other number is linear. */
#ifndef CEL_FORMAT_COCOS_CLIPS_EASING_H
#define CEL_FORMAT_COCOS_CLIPS_EASING_H

double cel_cocos_ease(int method, double ratio);

#endif
