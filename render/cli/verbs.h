#ifndef CEL_CLI_VERBS_H
#define CEL_CLI_VERBS_H

#include "cli.h"

extern const cli_verb_t cli_render;
extern const cli_verb_t cli_inspect;
extern const cli_verb_t cli_test;
extern const cli_verb_t cli_merge;
extern const cli_verb_t cli_convert;
extern const cli_verb_t cli_diff;
extern const cli_verb_t cli_pack;
extern const cli_verb_t cli_unpack;
extern const cli_verb_t cli_selftest;

#endif
