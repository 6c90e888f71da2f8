#include "fuzz/fuzz.h"

#include "base/glob.h"
#include "sheet/name-template.h"

/* The input serves as a glob too. */
int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const cel_provenance_t full = {"a/b.ase", "layer", "slice", "tag", 12, 3, true, true, true};
    char *text = fuzz_text(data, size);

    REQUIRE(!cel_glob_matches(text, "a/é.png") || cel_glob_selects(text, "a/é.png") ||
            strncmp(text, "./", 2) == 0 || text[strlen(text) - 1] == '/');
    if (cel_name_template_check(text, NULL) == CEL_OK) {
        free(cel_name_template_fill(text, &full));
        char *name = cel_name_template_fill(text, &(cel_provenance_t){.source = "b"});
        REQUIRE(name && (strpbrk(text, "{}") || strcmp(name, text) == 0));
        free(name);
    }
    free(text);
    return 0;
}
