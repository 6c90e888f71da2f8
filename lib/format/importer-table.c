#include "format/importer.h"

#define IMPORTERS(X)                                                                               \
    X(cel_aseprite_importer)                                                                       \
    X(cel_cocos_importer) X(cel_ldtk_importer) X(cel_svg_importer) X(cel_tiled_importer)

#define DECLARE(importer) extern const cel_importer_t importer;
#define ROW(importer) &(importer),

IMPORTERS(DECLARE)

const cel_importer_t *
cel_importer_at(size_t index)
{
    static const cel_importer_t *const importers[] = {IMPORTERS(ROW)};

    return index < CEL_COUNT(importers) ? importers[index] : NULL;
}

const char *
cel_scene_format_at(size_t index)
{
    return cel_importer_at(index) ? cel_importer_at(index)->name : NULL;
}
