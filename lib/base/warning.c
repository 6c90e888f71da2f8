#include "base/context.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

void
cel_warning_give(const cel_context_t *context, cel_warning_t warning)
{
    char message[4096];

    snprintf(message, sizeof message, "%s%s%s", warning.file ? warning.file : "",
             warning.file ? ": " : "", warning.text);
    warning.message = message;
    if (context->on_warning)
        context->on_warning(context->warn_data, &warning);
    if (context->warn)
        context->warn(context->warn_data, message);
}

void
cel_warn(const cel_context_t *context, const char *code, const char *file, const char *format, ...)
{
    char text[2048];
    va_list arguments;

    if (!cel_context_hears(context))
        return;
    va_start(arguments, format);
    cel_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    cel_warning_give(context, (cel_warning_t){.code = code, .file = file, .text = text});
}

cel_warning_t *
cel_warning_copy(const cel_warning_t *warning)
{
    cel_warning_t fields = *warning;
    const char **const strings[] = {&fields.file, &fields.node, &fields.text, &fields.message};
    size_t size = sizeof fields;

    for (size_t i = 0; i < CEL_COUNT(strings); i++)
        size += *strings[i] ? strlen(*strings[i]) + 1 : 0;
    cel_warning_t *copy = malloc(size);
    if (!copy)
        return NULL;
    char *room = (char *)(copy + 1);
    for (size_t i = 0; i < CEL_COUNT(strings); i++) {
        if (!*strings[i])
            continue;
        size = strlen(*strings[i]) + 1;
        *strings[i] = memcpy(room, *strings[i], size);
        room += size;
    }
    *copy = fields;
    return copy;
}
