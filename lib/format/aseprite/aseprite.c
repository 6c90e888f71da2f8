#include "format/importer.h"

static bool
recognises(const cel_input_t *input)
{
    (void)input;
    return false;
}

const cel_importer_t cel_aseprite_importer = {
    .name = "aseprite", .extensions = (const char *const[]){NULL}, .recognises = recognises};
