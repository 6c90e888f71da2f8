#include "golden/suite/layout.h"

#include "base/filename.h"
#include "format/cocos/project.h"

/*
 * The mirror starts at the nearest folder that holds both sides, or else at the top of the scenes'
 * repository. So it depends neither on the working folder nor on the paths that a run is given.
 */
static char *
mirror(const char *goldens, const char *folder)
{
    size_t top = strlen(folder);

    while (strncmp(goldens, folder, top) != 0 && !cel_filename_holds(folder, top, ".git"))
        top = cel_filename_parent_length(folder, top);
    return cel_filename_append(goldens, folder + top);
}

char *
cel_layout_goldens(const char *goldens, const char *folder, const char *cocos_folder)
{
    cocos_project_t project;

    if (goldens)
        return mirror(goldens, folder);
    /* The editor would import whatever is written among a project's assets. */
    if (cocos_folder && cocos_project_find(cocos_folder, &project, NULL) == CEL_OK && project.found)
        return cocos_project_beside_assets(&project, CEL_GOLDEN_FOLDER, folder);
    return cel_filename_append(folder, CEL_GOLDEN_FOLDER "/");
}
