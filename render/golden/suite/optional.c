/* The formats that a search of a folder takes only when it is asked to. */
#include "golden/suite/recognize.h"

/* Folders that were searched before these could be read must give what they gave then. */
#define OPTIONAL_FORMATS "aseprite,tiled,ldtk,svg"

static bool
lists(const char *list, const char *word, size_t length)
{
    for (; list; list = strchr(list, ',') ? strchr(list, ',') + 1 : NULL)
        if (strcspn(list, ",") == length && strncmp(list, word, length) == 0)
            return true;
    return false;
}

bool
cel_is_optional(const cel_importer_t *importer, const char *also)
{
    return importer && lists(OPTIONAL_FORMATS, importer->name, strlen(importer->name)) &&
           !lists(also, importer->name, strlen(importer->name));
}

bool
cel_search_passes_over(const char *path, const char *also)
{
    return cel_is_optional(cel_importer_for_name(path), also);
}

bool
cel_search_knows(const char *also)
{
    for (size_t length;; also += length + 1) {
        length = strcspn(also, ",");
        if (!lists(OPTIONAL_FORMATS, also, length))
            return false;
        if (!also[length])
            return true;
    }
}
