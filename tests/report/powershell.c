/* The commands that a report has on Windows. The linker gives this program that system's shell. */
#include "base/system/system.h"
#include "golden/report/rerun.h"
#include "golden/report/shell.h"
#include "support/support.h"

#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
cel_shell_t __wrap_cel_system_shell(void);

cel_shell_t
__wrap_cel_system_shell(void)
{
    return CEL_SHELL_WINDOWS;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

TEST(words_stay_text)
{
    static const char *const words[][2] = {
        {"--goldens=C:/a/b.png", "--goldens=C:/a/b.png"},
        {"a b&c*", "\"a b&c*\""},
        {"@a,b", "\"@a,b\""},
        {"-a.b", "\"-a.b\""},
        {"it's", "\"it's\""},
        {"$(it's)", "'$(it''s)'"},
        {"%PATH%", "'%PATH%'"},
        {"“a” ‘b’", "'“a” ‘‘b’’'"},
    };

    for (size_t i = 0; i < CEL_COUNT(words); i++) {
        cel_buffer_t command = {0};
        cel_command_add_word(&command, words[i][0]);
        ck_assert_str_eq(command.data, words[i][1]);
        cel_buffer_finish(&command);
    }
}

TEST(a_rerun_leaves_the_folder_and_the_variable_as_they_were)
{
    const cel_origin_t origin = {.root = "/top/", .working = "/top/my game/"};
    char *command = cel_rerun_command(&origin, "it's.png", "npx jest", NULL);

    ck_assert_str_eq(command, "Push-Location -LiteralPath \"my game/\"; $env:CELTREE_ACCEPT = "
                              "'my game/it''s.png' -join ','; npx jest; $env:CELTREE_ACCEPT = "
                              "$null; Pop-Location");
    free(command);
}
