#include "options.h"
#include "verbs.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct tally {
    size_t count;
    json_t *checks; /* NULL without --json */
    bool lists_hashes;
} tally_t;

static void
hear(void *data, const cel_selftest_check_t *check)
{
    tally_t *tally = data;
    char hash[17];

    snprintf(hash, sizeof hash, "%016" PRIx64, check->hash);
    tally->count += check->is_compared || check->failure;
    if (tally->checks)
        json_array_append_new(
            tally->checks,
            cli_need(json_pack("{ss ss sb ss?}", "name", check->name, "hash", hash, "compared",
                               check->is_compared, "failure", check->failure)));
    else if (tally->lists_hashes && check->is_compared)
        printf("%s %s\n", hash, check->name);
    else if (check->failure)
        printf("FAIL %s: %s\n", check->name, check->failure);
}

static void
print_json(json_t *checks, bool is_ok)
{
    json_t *all =
        cli_need(json_pack("{sb si so}", "ok", is_ok, "edition", CEL_EDITION, "checks", checks));

    json_dumpf(all, stdout, JSON_INDENT(1));
    putchar('\n');
    json_decref(all);
}

static int
run(const cli_verb_t *verb, int argc, char **argv)
{
    tally_t tally = {0};
    bool json = false;
    const cli_option_t options[] = {
        {"json", NULL, NULL, &json, "print JSON, with the hash of each check"},
        {"hashes", NULL, NULL, &tally.lists_hashes, "only list the hashes that this build gives"},
        {0},
    };
    cli_words_t operands;

    cli_parse(verb, argc, argv, options, &operands);
    if (operands.count > 0)
        return cli_misuse(verb, "expected no files");
    if (json && tally.lists_hashes)
        return cli_misuse(verb, "expected --json or --hashes, not both");
    tally.checks = json ? cli_need(json_array()) : NULL;
    size_t failures = cel_selftest(hear, &tally);
    if (tally.lists_hashes)
        return CLI_OK;
    if (json)
        print_json(tally.checks, failures == 0);
    else if (failures == 0)
        printf("%zu checks passed: this machine draws edition %d exactly\n", tally.count,
               CEL_EDITION);
    else
        printf("%zu of %zu checks failed: goldens from other machines may fail here\n", failures,
               tally.count);
    return failures == 0 ? CLI_OK : CLI_DIFFERENT;
}

const cli_verb_t cli_selftest = {
    .name = "selftest",
    .summary = "Check that this machine draws the same pixels as every other",
    .usage = "[OPTION...]",
    .examples = "  celtree selftest                       names each check that differs\n"
                "  celtree selftest --json > linux.json   every hash, to compare two builds\n",
    .run = run,
};
