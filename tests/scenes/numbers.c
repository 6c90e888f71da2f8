#include "support/support.h"

#include "base/buffer.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

static void
add_digits(cel_buffer_t *text, uint32_t count)
{
    while (count-- > 0)
        cel_buffer_printf(text, "%u", test_random_below(10));
}

TEST(a_number_is_read_to_the_bit_as_strtod_reads_it)
{
    static const char *const signs[] = {"", "-", "+"}, *const tails[] = {"",   "e",  "e-3", "E+2",
                                                                         ".5", "-1", "px"};
    cel_buffer_t text = {0};

    for (int i = 0; i < 50000; i++) {
        cel_buffer_truncate(&text, 0);
        cel_buffer_text(&text, signs[test_random_below(3)]);
        add_digits(&text, 1 + test_random_below(12));
        cel_buffer_text(&text, test_random_below(4) ? "." : "");
        add_digits(&text, test_random_below(12));
        cel_buffer_text(&text, tails[test_random_below(7)]);

        const char *cursor = text.data;
        char *end;
        double expected = strtod(text.data, &end), number;
        if (!cel_scan_number(&cursor, &number) || cursor != end || number != expected ||
            signbit(number) != signbit(expected))
            ck_abort_msg("%s is read wrongly", text.data);
    }
    cel_buffer_finish(&text);
}
