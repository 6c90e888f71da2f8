/* Prints "kind property" lines, which test_schema.py holds the JSON Schema to. */
#include "scene/property.h"

#include <stdio.h>

int
main(void)
{
    for (cel_kind_t kind = CEL_KIND_GROUP; kind < CEL_KIND_CALLBACK; kind++)
        for (const cel_property_t *property = cel_properties(); property->name; property++)
            if (cel_property_applies(property, kind))
                printf("%s %s\n", cel_kind_name(kind), property->name);
    return 0;
}
