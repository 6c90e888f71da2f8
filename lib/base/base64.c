#include "base/base64.h"

#include "base/text.h"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void
cel_base64_encode(cel_buffer_t *text, const void *data, size_t size)
{
    for (size_t at = 0; at < size; at += 3) {
        size_t count = size - at < 3 ? size - at : 3;
        char group[4] = {'=', '=', '=', '='};
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)((const uint8_t *)data)[at + i] << (16 - 8 * i);
        for (size_t i = 0; i <= count; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        cel_buffer_add(text, group, sizeof group);
    }
}

bool
cel_base64_decode(cel_buffer_t *bytes, const char *text)
{
    uint32_t bits = 0;

    for (int count = 0; *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (cel_is_space(*text))
            continue;
        if (!digit)
            return false;
        bits = (bits & 0xff) << 6 | (uint32_t)(digit - digits);
        count += 6;
        if (count >= 8) {
            count -= 8;
            cel_buffer_add(bytes, &(uint8_t){(uint8_t)(bits >> count)}, 1);
        }
    }
    return text[strspn(text, "= \t\r\n")] == '\0';
}
