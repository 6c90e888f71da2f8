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
    const cel_importer_t *importer;
    char *placed = NULL;

    if (goldens)
        return mirror(goldens, folder);
    /* A folder may hold any format's files. */
    for (size_t i = 0; scene && !placed && (importer = cel_importer_at(i)); i++) {
        if (!importer->place_goldens ||
            (scene != folder && importer != cel_importer_for_name(scene)))
            continue;
        if (importer->place_goldens(scene, folder, CEL_GOLDEN_FOLDER, &placed) != CEL_OK)
            return NULL;
    }
    return placed ? placed : cel_filename_append(folder, CEL_GOLDEN_FOLDER "/");
}
