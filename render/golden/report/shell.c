#include "golden/report/shell.h"

#include "base/system/system.h"

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+=:./_-"

static bool
is_powershell(void)
{
    return cel_system_shell() == CEL_SHELL_WINDOWS;
}

const cel_shell_syntax_t *
cel_shell_syntax(void)
{
    static const cel_shell_syntax_t posix = {
        .name = "sh",
        .then = " && ",
        .remove = "rm -f --",
        .enter = "(cd --",
        .leave = ")",
        .accept = CEL_ACCEPT_VARIABLE "=",
        .accept_for = " ",
        .accept_end = "",
    };
    /* The PowerShell that comes with Windows has no &&. */
    static const cel_shell_syntax_t powershell = {
        .name = "powershell",
        .then = "; ",
        .remove = "& { Remove-Item -Force -ErrorAction Ignore -LiteralPath $args }",
        .enter = "Push-Location -LiteralPath",
        .leave = "; Pop-Location",
        .accept = "$env:" CEL_ACCEPT_VARIABLE " = ",
        .accept_for = " -join ','; ",
        .accept_end = "; $env:" CEL_ACCEPT_VARIABLE " = $null",
    };

    return is_powershell() ? &powershell : &posix;
}

/* PowerShell takes the curly quotes, from U+2018 on, as plain ones. */
static bool
is_curly_quote(const char *text, unsigned char first, unsigned char last)
{
    return strncmp(text, "\xe2\x80", 2) == 0 && (unsigned char)text[2] >= first &&
           (unsigned char)text[2] <= last;
}

static void
add_in_single_quotes(cel_buffer_t *command, const char *word)
{
    const bool doubles = is_powershell();

    cel_buffer_text(command, "'");
    for (; *word; word++) {
        if (*word == '\'')
            cel_buffer_text(command, doubles ? "'" : "'\\'");
        else if (doubles && is_curly_quote(word, 0x98, 0x9b))
            cel_buffer_add(command, word, 3);
        cel_buffer_add(command, word, 1);
    }
    cel_buffer_text(command, "'");
}

/* Whether cmd.exe and PowerShell both take it as it is, between double quotes. */
static bool
suits_double_quotes(const char *word)
{
    for (const char *at = word; *at; at++)
        if (strchr("\"$`%!\r\n", *at) || is_curly_quote(at, 0x9c, 0x9e) || strcmp(at, "\\") == 0)
            return false;
    return true;
}

static bool
is_plain(const char *word)
{
    /* PowerShell cuts a word such as -a.b in two. */
    if (is_powershell() && word[0] == '-' && word[1] != '-' && strpbrk(word, ".:"))
        return false;
    return *word && !word[strspn(word, is_powershell() ? PLAIN : PLAIN "@%,")];
}

void
cel_command_add_word(cel_buffer_t *command, const char *word)
{
    cel_buffer_text(command, command->size ? " " : "");
    if (is_plain(word))
        cel_buffer_text(command, word);
    else if (is_powershell() && suits_double_quotes(word))
        cel_buffer_printf(command, "\"%s\"", word);
    else
        add_in_single_quotes(command, word);
}

void
cel_command_add_value(cel_buffer_t *command, const char *value)
{
    if (!is_powershell() && is_plain(value))
        cel_buffer_text(command, value);
    else
        add_in_single_quotes(command, value);
}
