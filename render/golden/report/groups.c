#include "golden/report/groups.h"

#include "base/map.h"
#include "base/sort.h"
#include "base/text.h"

#include <stdlib.h>

enum {
    RANK_BROKEN,
    RANK_CAUSE,
    RANK_OTHER
};

typedef struct grouping {
    cel_groups_t groups;
    cel_map_t causes, others; /* by title */
} grouping_t;

static cel_group_t *
group_of(grouping_t *grouping, const char *title, int rank)
{
    cel_map_t *known = rank == RANK_CAUSE ? &grouping->causes : &grouping->others;
    cel_group_t *group = cel_map_get(known, title, strlen(title));

    if (group)
        return group;
    group = CEL_RESERVE(grouping->groups, 1) ? calloc(1, sizeof *group) : NULL;
    if (!group)
        return NULL;
    *group = (cel_group_t){.title = title, .is_cause = rank == RANK_CAUSE, .rank = rank};
    grouping->groups.items[grouping->groups.count++] = group;
    return cel_map_put(known, title, strlen(title), group) ? group : NULL;
}

/* The causes of one shot can overlap, so their pixels add up only as far as the shot's. */
static bool
add_member(cel_group_t *group, cel_group_member_t member)
{
    if (!group)
        return false;
    size_t count = group->members.count;
    group->pixels += member.pixels;
    if (count == 0 || group->members.items[count - 1].shot != member.shot)
        return CEL_PUSH(group->members, member);
    uint64_t *pixels = &group->members.items[count - 1].pixels;
    *pixels += member.pixels;
    *pixels = *pixels < member.shot->differing ? *pixels : member.shot->differing;
    return true;
}

/* The group that a shot is in whatever its causes, or NULL. */
static const char *
title_of(const cel_shot_t *shot)
{
    static const char *const titles[CEL_OUTCOME_COUNT] = {
        [CEL_OUTCOME_DIFFERENT] = "Changed",   [CEL_OUTCOME_MISSING] = "No golden yet",
        [CEL_OUTCOME_ERROR] = "Broken",        [CEL_OUTCOME_UPDATED] = "Updated",
        [CEL_OUTCOME_CREATED] = "New goldens",
    };

    if (shot->old_golden && shot->outcome != CEL_OUTCOME_ERROR)
        return "Renamed";
    if (shot->outcome == CEL_OUTCOME_DIFFERENT && shot->width == 0)
        return "Removed shots";
    return shot->cause_count > 0 ? NULL : titles[shot->outcome];
}

static bool
add_shot(grouping_t *grouping, const cel_shot_t *shot, size_t index)
{
    const char *title = title_of(shot);
    int rank = shot->outcome == CEL_OUTCOME_ERROR ? RANK_BROKEN : RANK_OTHER + (int)shot->outcome;
    bool added = !title || add_member(group_of(grouping, title, rank),
                                      (cel_group_member_t){shot, NULL, index, shot->differing});

    for (size_t i = 0; added && i < shot->cause_count; i++) {
        const cel_cause_t *cause = cel_shot_cause(shot, i);
        added = add_member(group_of(grouping, cause->group, RANK_CAUSE),
                           (cel_group_member_t){shot, cause, index, cause->pixels});
    }
    return added;
}

static int
order_of(uint64_t first, uint64_t second)
{
    return (first > second) - (first < second);
}

static int
by_scene(const void *first, const void *second)
{
    const cel_group_member_t *a = first, *b = second;
    int order = cel_compare_naturally(a->shot->scene, b->shot->scene);

    return order ? order : order_of(a->index, b->index);
}

static int
by_weight(const void *first, const void *second)
{
    const cel_group_t *a = *(cel_group_t *const *)first, *b = *(cel_group_t *const *)second;
    const int orders[] = {a->rank - b->rank, order_of(b->members.count, a->members.count),
                          order_of(b->pixels, a->pixels)};

    for (size_t i = 0; i < CEL_COUNT(orders); i++)
        if (orders[i] != 0)
            return orders[i];
    return cel_compare_naturally(a->title, b->title);
}

cel_groups_t
cel_groups_of(cel_buffer_t *report, const cel_suite_t *suite)
{
    grouping_t grouping = {0};
    cel_groups_t *groups = &grouping.groups;
    bool made = true;

    for (size_t i = 0; made && i < cel_suite_shot_count(suite); i++)
        made = add_shot(&grouping, cel_suite_shot(suite, i), i);
    for (size_t i = 0; made && i < groups->count; i++) {
        cel_group_t *group = groups->items[i];
        cel_sort(group->members.items, group->members.count, sizeof(cel_group_member_t), by_scene);
    }
    if (!made)
        cel_groups_finish(groups);
    if (groups->count > 0)
        cel_sort(groups->items, groups->count, sizeof(cel_group_t *), by_weight);
    report->failed |= !made;
    cel_map_finish(&grouping.causes, NULL);
    cel_map_finish(&grouping.others, NULL);
    return *groups;
}

void
cel_groups_finish(cel_groups_t *groups)
{
    for (size_t i = 0; i < groups->count; i++) {
        free(groups->items[i]->members.items);
        free(groups->items[i]);
    }
    free(groups->items);
    *groups = (cel_groups_t){0};
}
