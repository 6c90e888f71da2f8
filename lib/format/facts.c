#include "format/facts.h"

#include "base/buffer.h"
#include "format/load-cache.h"

#include <stdlib.h>

static void
finish_fact(cel_fact_t *fact)
{
    free(fact->name);
    json_decref(fact->values);
}

static void
finish_facts(void *block)
{
    cel_facts_t *facts = block;

    for (size_t i = 0; i < facts->list.count; i++)
        finish_fact(&facts->list.items[i]);
    free(facts->list.items);
    free(facts->source);
}

cel_facts_t *
cel_facts_create(void)
{
    return cel_shared_create(sizeof(cel_facts_t), finish_facts);
}

bool
cel_facts_start(cel_scene_t *scene, const cel_load_options_t *options, cel_facts_t **facts)
{
    *facts = NULL;
    if (!options->cache || !options->cache->is_for_shots)
        return true;
    if (!CEL_RESERVE(scene->facts, 1))
        return false;
    *facts = cel_facts_create();
    return *facts && CEL_PUSH(scene->facts, *facts);
}

bool
cel_facts_add(cel_facts_t *facts, cel_fact_t fact)
{
    bool is_whole = fact.name && fact.values,
         is_void = !fact.is_thing && json_object_size(fact.values) == 0;

    if (is_whole && !is_void && CEL_PUSH(facts->list, fact))
        return true;
    finish_fact(&fact);
    return is_whole && is_void;
}

char *
cel_facts_source(const char *file, const char *level)
{
    cel_buffer_t source = {0};

    cel_buffer_printf(&source, "%s%s%s", file, level ? "#" : "", level ? level : "");
    return cel_buffer_take_text(&source);
}

bool
cel_facts_include(cel_scene_t *scene, cel_scene_t *imported, const char *file, const char *level)
{
    if (imported->facts.count == 0)
        return true;
    cel_facts_t *facts = imported->facts.items[0];
    facts->source = cel_facts_source(file, level);
    if (!facts->source || !CEL_PUSH(scene->facts, facts))
        return false;
    imported->facts.count = 0;
    return true;
}
