#include "golden/suite/suite.h"

bool
cel_suite_passed(const cel_suite_t *suite)
{
    return !suite->emptiness && cel_suite_count(suite, CEL_OUTCOME_DIFFERENT) == 0 &&
           cel_suite_count(suite, CEL_OUTCOME_MISSING) == 0 &&
           cel_suite_count(suite, CEL_OUTCOME_ERROR) == 0;
}

size_t
cel_suite_shot_count(const cel_suite_t *suite)
{
    return suite->entries.count;
}

size_t
cel_suite_count(const cel_suite_t *suite, cel_outcome_t outcome)
{
    size_t count = 0;

    for (size_t i = 0; i < suite->entries.count; i++)
        count += suite->entries.items[i].shot.outcome == outcome;
    return count;
}

bool
cel_shot_has_older_golden(const cel_shot_t *shot)
{
    return shot->golden_edition > 0 && shot->golden_edition < CEL_EDITION;
}

size_t
cel_suite_older_count(const cel_suite_t *suite)
{
    size_t count = 0;

    for (size_t i = 0; i < suite->entries.count; i++) {
        const cel_shot_t *shot = &suite->entries.items[i].shot;
        count += shot->outcome == CEL_OUTCOME_PASSED && cel_shot_has_older_golden(shot);
    }
    return count;
}

const cel_shot_t *
cel_suite_shot(const cel_suite_t *suite, size_t index)
{
    return index < suite->entries.count ? &suite->entries.items[index].shot : NULL;
}

const cel_cause_t *
cel_shot_cause(const cel_shot_t *shot, size_t index)
{
    return index < shot->cause_count ? &((const cel_shot_entry_t *)shot)->blame.causes[index]
                                     : NULL;
}

size_t
cel_suite_stale_count(const cel_suite_t *suite)
{
    return suite->stale.count;
}

const cel_stale_t *
cel_suite_stale(const cel_suite_t *suite, size_t index)
{
    return index < suite->stale.count ? &suite->stale.items[index] : NULL;
}

const cel_warning_t *
cel_suite_warning(const cel_suite_t *suite, size_t index)
{
    return index < suite->warnings.count ? suite->warnings.items[index] : NULL;
}
