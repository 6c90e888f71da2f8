#include "verbs.h"

#include <stdio.h>
#include <stdlib.h>

static const cli_verb_t *const verbs[] = {
    &cli_render, &cli_inspect, &cli_convert, &cli_diff,     &cli_test,
    &cli_merge,  &cli_pack,    &cli_unpack,  &cli_selftest, NULL,
};

static void
print_usage(FILE *stream)
{
    fputs("Usage: celtree VERB [OPTION...] [FILE...]\n\n", stream);
    for (const cli_verb_t *const *verb = verbs; *verb; verb++)
        fprintf(stream, "  %-9s %s\n", (*verb)->name, (*verb)->summary);
    fputs("\n\"celtree VERB --help\" gives options and examples, and \"celtree --version\" the "
          "libraries.\n"
          "Exit status: 0 success, 1 images differ or a test failed, 2 bad usage or input.\n",
          stream);
}

static int
run(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return CLI_BAD_INPUT;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        print_usage(stdout);
        return CLI_OK;
    }
    if (strcmp(argv[1], "--version") == 0) {
        char *versions = cli_need(cel_library_versions());
        fputs(versions, stdout);
        free(versions);
        return CLI_OK;
    }
    for (const cli_verb_t *const *verb = verbs; *verb; verb++) {
        if (strcmp(argv[1], (*verb)->name) == 0)
            return (*verb)->run(*verb, argc - 1, argv + 1);
    }
    return cli_fail("unknown verb \"%s\"; see \"celtree --help\"", argv[1]);
}

int
main(int argc, char **argv)
{
    argv = cli_need(cel_system_start_command(&argc, argv));
    return cli_flush(run(argc, argv));
}
