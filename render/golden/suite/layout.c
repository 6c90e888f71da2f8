#include "golden/suite/layout.h"

#include "base/filename.h"
#include "format/importer.h"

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
cel_layout_goldens(const char *goldens, const char *folder, const char *scene)
{
    const cel_importer_t *importer = scene ? cel_importer_for_name(scene) : NULL;
    char *placed = NULL;

    if (goldens)
        return mirror(goldens, folder);
    if (importer && importer->place_goldens && importer->place_goldens(scene, folder, CEL_GOLDEN_FOLDER, &placed) != CEL_OK)
        return NULL;
    return placed ? placed : cel_filename_append(folder, CEL_GOLDEN_FOLDER "/");
}

