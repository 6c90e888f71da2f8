#include "fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size);
    cel_node_t *map = cel_node_create(CEL_KIND_TILEMAP, NULL),
               *copy = cel_node_create(CEL_KIND_TILEMAP, NULL);

    if (cel_node_set(map, "cells", cel_text(text), NULL) == CEL_OK) {
        cel_value_t written = cel_node_get(map, "cells");
        REQUIRE(cel_node_set(copy, "cells", written, NULL) == CEL_OK);
        REQUIRE(strcmp(cel_node_get(copy, "cells").as.text, written.as.text) == 0);
    }
    cel_node_destroy(map);
    cel_node_destroy(copy);
    free(text);
    return 0;
}
