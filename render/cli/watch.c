#include "watch.h"

#include "files.h"

#include <stdio.h>

static void
pause_briefly(void)
{
    cel_system_sleep(200);
}

int
cli_run_or_watch(bool watches, cli_words_t inputs, int (*run)(void *data), void *data)
{
    if (!watches)
        return run(data);
    for (size_t i = 0; i < inputs.count; i++)
        if (cli_is_stream(inputs.items[i]))
            return cli_fail("--watch cannot read stdin again");
    for (;; cli_renew_guard()) {
        const char *changed;
        cel_guard_watch(cli_guard());
        int code = run(data);
        if (cli_flush(CLI_OK) != CLI_OK)
            return CLI_BAD_INPUT;
        /* A run that read nothing failed for its options, which no file can mend. */
        if (!cel_guard_is_watching_any(cli_guard()))
            return code;
        fputs("celtree: watching for changes\n", stderr);
        while (!(changed = cel_guard_poll(cli_guard())))
            pause_briefly();
        fprintf(stderr, "celtree: %s has changed\n", changed);
        /* An editor may save in several steps. */
        do
            pause_briefly();
        while (cel_guard_poll(cli_guard()));
    }
}
