/* A program that needs only the core library, and what that links to. */
#include <celtree/celtree.h>

int
main(void)
{
    static const char text[] = "{\"width\": 1, \"height\": 1, \"root\": {}}";
    cel_scene_t *scene = NULL;
    cel_status_t status = cel_scene_parse(text, strlen(text), "scene", NULL, &scene, NULL);

    cel_scene_destroy(scene);
    return status != CEL_OK;
}
