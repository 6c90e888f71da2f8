/* Easing fades over time, for one camera. */
#include <celtree/camera.h>

#include "scene/node.h"

#include "base/sort.h"

#include <stdlib.h>

typedef struct entry {
    uintptr_t node; /* only compared, since the node may be gone */
    double shown, target;
    size_t parent; /* an index, until the entries are sorted */
    uint32_t serial;
    bool in_assembly;
} entry_t;

typedef CEL_ARRAY(entry_t) entries_t;

struct cel_fader {
    double speed;
    entries_t entries; /* by node */
};

cel_fader_t *
cel_fader_create(double speed)
{
    cel_fader_t *fader = speed > 0 ? calloc(1, sizeof *fader) : NULL;

    if (fader)
        fader->speed = speed;
    return fader;
}

void
cel_fader_destroy(cel_fader_t *fader)
{
    if (fader)
        free(fader->entries.items);
    free(fader);
}

static int
compare_nodes(const void *first, const void *second)
{
    uintptr_t a = ((const entry_t *)first)->node, b = ((const entry_t *)second)->node;

    return (a > b) - (a < b);
}

bool
cel_fader_factor(const cel_fader_t *fader, const cel_node_t *node, double *factor)
{
    entry_t wanted = {.node = (uintptr_t)node};
    const entry_t *found = fader->entries.count
                               ? bsearch(&wanted, fader->entries.items, fader->entries.count,
                                         sizeof wanted, compare_nodes)
                               : NULL;

    if (!found || found->serial != node->serial)
        return false;
    *factor = found->shown;
    return true;
}

static entry_t
inherit(const entries_t *entries, const cel_node_t *node)
{
    if (entries->count == 0)
        return (entry_t){.node = (uintptr_t)node, .shown = 1, .target = 1};
    size_t parent = entries->count - 1;
    while (entries->items[parent].node != (uintptr_t)node->parent)
        parent = entries->items[parent].parent;
    entry_t entry = entries->items[parent];
    entry.node = (uintptr_t)node;
    entry.parent = parent;
    return entry;
}

static cel_status_t
ease_tree(const cel_fader_t *fader, entries_t *entries, cel_node_t *root, cel_point_t eye,
          double step, const cel_measurer_t *measurer, cel_error_t *error)
{
    CEL_FOR_EACH_IN_SUBTREE (it, root) {
        it.skip = !it.node->active;
        if (it.skip)
            continue;
        entry_t entry = inherit(entries, it.node);
        double before;
        if (!entry.in_assembly && cel_node_has_fade(it.node)) {
            CEL_TRY(cel_node_fade(it.node, eye, measurer, &entry.target, error));
            entry.in_assembly = true;
            entry.shown = entry.target;
        }
        if (cel_fader_factor(fader, it.node, &before))
            entry.shown = cel_clamp(entry.target, before - step, before + step);
        entry.serial = cel_node_serial(it.node);
        if (!CEL_PUSH(*entries, entry))
            return cel_out_of_memory(error);
    }
    return CEL_OK;
}

cel_status_t
cel_fader_update(cel_fader_t *fader, cel_node_t *root, cel_point_t eye, double seconds,
                 const cel_measurer_t *measurer, cel_error_t *error)
{
    entries_t entries = {0};

    if (!(seconds >= 0))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a time of at least 0");
    cel_status_t status = ease_tree(fader, &entries, root, eye,
                                    seconds > 0 ? fader->speed * seconds : 0, measurer, error);
    if (status != CEL_OK) {
        free(entries.items);
        return status;
    }
    if (entries.count)
        cel_sort(entries.items, entries.count, sizeof(entry_t), compare_nodes);
    free(fader->entries.items);
    fader->entries = entries;
    return CEL_OK;
}
