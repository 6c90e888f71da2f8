#include "fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cel_project_t *project;
    cel_error_t error;
    size_t count;

    if (cel_project_parse((const char *)data, size, "input", &project, &error) != CEL_OK) {
        REQUIRE(strncmp(error.message, "input", 5) == 0);
        return 0;
    }
    const cel_recipe_t *const *recipes = cel_project_recipes(project, &count);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(*recipes[i]->output && **recipes[i]->inputs);
        for (size_t j = 0; j < recipes[i]->rule_count; j++)
            REQUIRE(*recipes[i]->rules[j].glob && recipes[i]->rules[j].options->extrude >= 0);
    }
    cel_project_destroy(project);
    return 0;
}
