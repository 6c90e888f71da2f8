#include "format/importer.h"

static bool
recognises(const cel_input_t *input)
{
    (void)input;
    return false;
}

const cel_importer_t cel_ldtk_importer = {
    .name = "ldtk", .extensions = (const char *const[]){NULL}, .recognises = recognises};
