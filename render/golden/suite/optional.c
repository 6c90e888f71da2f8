/* The formats that a search of a folder takes only when it is asked to. */
#include "golden/suite/recognize.h"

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
    return importer && !importer->is_always_searched &&
           !lists(also, importer->name, strlen(importer->name));
}

bool
cel_search_passes_over(const char *path, const char *also)
{
    return cel_is_optional(cel_importer_for_name(path), also);
}

static bool
names_optional(const char *word, size_t length)
{
    const cel_importer_t *importer;

    for (size_t i = 0; (importer = cel_importer_at(i)); i++)
        if (cel_is_optional(importer, NULL) && lists(importer->name, word, length))
            return true;
    return false;
}

bool
cel_search_knows(const char *also)
{
    for (size_t length;; also += length + 1) {
        length = strcspn(also, ",");
        if (!names_optional(also, length))
            return false;
        if (!also[length])
            return true;
    }
}
