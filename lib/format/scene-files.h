#ifndef CEL_FORMAT_SCENE_FILES_H
#define CEL_FORMAT_SCENE_FILES_H

#include <celtree/scene.h>

/*
 * Refuses to save `scene` over anything but a scene, or over an input other than its own file.
 * `guard` receives the one to write through.
 */
cel_status_t cel_scene_check_target(const cel_scene_t *scene, const char *path, cel_guard_t **guard,
                                    cel_error_t *error);

#endif
