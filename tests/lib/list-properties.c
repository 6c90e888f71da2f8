/* Prints "kind property" lines, which test_schema.py holds the JSON Schema to. */
#include "scene/property.h"

#include <stdio.h>

int
main(void)
{
    for (cel_kind_t kind = CEL_KIND_GROUP; *cel_kind_name(kind); kind++) {
        CEL_FOR_EACH_PROPERTY (property, kind) {
            /* A track finds its property by the name alone. */
            if (cel_property_named(property->name) != property)
                return 1;
            if (!cel_kind_class(kind)->is_unsaved)
                printf("%s %s\n", cel_kind_name(kind), property->name);
        }
    }
    return 0;
}
