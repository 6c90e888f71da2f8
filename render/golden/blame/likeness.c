#include "golden/blame/likeness.h"

#include "base/filename.h"
#include "base/sort.h"
#include "format/json-write.h"

#include <stdlib.h>

static bool
add_trait(cel_traits_t *traits, const char *owner, const char *key, json_t *value)
{
    cel_buffer_t text = {0};

    cel_buffer_printf(&text, "%s.%s=", owner, key);
    if (json_is_string(value))
        cel_buffer_text(&text, cel_filename_base(json_string_value(value)));
    else
        cel_json_add(&text, value);
    bool added = !text.failed && CEL_PUSH(*traits, cel_hash(text.data, text.size));
    cel_buffer_finish(&text);
    return added;
}

static bool
names_own_file(const cel_manifest_t *manifest, const json_t *value)
{
    const char *own = cel_filename_base(manifest->scene_file);

    return json_is_string(value) && strncmp(json_string_value(value), own, strlen(own)) == 0;
}

static int
by_value(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;

    return (a > b) - (a < b);
}

bool
cel_traits_list(const cel_manifest_t *manifest, cel_traits_t *traits)
{
    const char *key;
    json_t *value;

    for (size_t i = 0; i < manifest->record_count; i++)
        json_object_foreach (manifest->records[i].properties, key, value)
            if (!names_own_file(manifest, value) &&
                !add_trait(traits, cel_node_name(manifest->records[i].node), key, value))
                return false;
    json_object_foreach (manifest->files, key, value)
        if (!add_trait(traits, "", "", value))
            return false;
    if (traits->count > 0)
        cel_sort(traits->items, traits->count, sizeof *traits->items, by_value);
    return true;
}

double
cel_traits_likeness(const cel_traits_t *first, const cel_traits_t *second)
{
    size_t shared = 0;

    for (size_t i = 0, j = 0; i < first->count && j < second->count;) {
        int order = by_value(&first->items[i], &second->items[j]);
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return shared ? 2.0 * (double)shared / (double)(first->count + second->count) : 0;
}
