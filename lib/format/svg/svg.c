#include "format/importer.h"

static bool
recognises(const cel_input_t *input)
{
    (void)input;
    return false;
}

const cel_importer_t cel_svg_importer = {
    .name = "svg", .extensions = (const char *const[]){NULL}, .recognises = recognises};
