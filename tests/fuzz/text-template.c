#include "fuzz/fuzz.h"

#include "format/atlas/template.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const extensions[] = {".lua", ".xml", ".csv"};
    json_t *values = json_pack("{ss s[{ss si sb}{ss sn}]}", "image", "a\"<\n", "frames", "name",
                               "1'", "x", 3, "rotated", true, "name", "", "data");
    char *text = fuzz_text(data, size);
    const cel_template_t source = {"input", text, strlen(text), extensions[size % 3], 1 << 16};
    cel_buffer_t written = {0};
    cel_error_t error;

    if (cel_template_fill(&source, values, &written, &error) != CEL_OK)
        REQUIRE(strncmp(error.message, "input", 5) == 0);
    cel_buffer_finish(&written);
    json_decref(values);
    free(text);
    return 0;
}
