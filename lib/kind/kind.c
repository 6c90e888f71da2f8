#include "kind/kind.h"

#define UNSEEN(kind, name) [kind] = {#name, &cel_##name##_class, false},
#define DRAWN(kind, name) [kind] = {#name, &cel_##name##_class, true},

static const struct {
    const char *name;
    const cel_kind_class_t *class;
    bool draws;
} kinds[] = {CEL_KINDS(UNSEEN, DRAWN)};

const cel_kind_class_t *
cel_kind_class(cel_kind_t kind)
{
    return kinds[kind].class;
}

bool
cel_kind_draws(cel_kind_t kind)
{
    return kinds[kind].draws;
}

const char *
cel_kind_name(cel_kind_t kind)
{
    return (size_t)kind < CEL_COUNT(kinds) ? kinds[kind].name : "";
}

bool
cel_kind_named(const char *name, cel_kind_t *kind)
{
    for (*kind = CEL_KIND_GROUP; (size_t)*kind < CEL_COUNT(kinds); ++*kind)
        if (strcmp(name, kinds[*kind].name) == 0)
            return true;
    return false;
}
