#include "geom/maths.h"
#include "base/memory.h"
#include "support/scenes.h"

#include <float.h>
#include <math.h>

static void
assert_close(double found, double expected, double last_places)
{
    ck_assert_msg(found == expected || (isnan(found) && isnan(expected)) ||
                      fabs(found - expected) <= last_places * DBL_EPSILON * fabs(expected),
                  "%.17g is not %.17g", found, expected);
}

static void
assert_all_close(double x, double y)
{
    assert_close(cel_atan2(y, x), atan2(y, x), 3);
    assert_close(cel_atan(x), atan(x), 3);
    assert_close(cel_asin(x), asin(x), 4);
    assert_close(cel_exp(x), exp(x), 3);
    assert_close(cel_cbrt(x), cbrt(x), 4);
    assert_close(cel_hypot(x, y), hypot(x, y), 2);
}

TEST(each_function_agrees_with_the_c_library_but_for_its_last_bits)
{
    for (int i = 0; i < 5000; i++) {
        double x = test_random_below(2000001) / 1e5 - 10, y = test_random_below(2000001) / 1e5 - 10;
        assert_all_close(x, y);
        assert_all_close(x / 10, y * 1e200);
        assert_close(cel_sin(100 * x), sin(100 * x), 2);
        assert_close(cel_cos(100 * x), cos(100 * x), 2);
        assert_close(cel_tan(x), tan(x), 3);
        assert_close(2 + cel_sin(x * 1e12), 2 + sin(x * 1e12), 4);
        assert_close(cel_pow(x, y), pow(x, y), 8);
        assert_close(cel_pow(x, round(y)), pow(x, round(y)), 8);
    }
}

TEST(zeros_and_infinities_give_what_c_defines)
{
    static const double numbers[] = {0, -0.0, 1, -1, 2, 1e-300, 1e300, INFINITY, -INFINITY, NAN};

    for (size_t i = 0; i < CEL_COUNT(numbers); i++) {
        for (size_t j = 0; j < CEL_COUNT(numbers); j++)
            assert_all_close(numbers[i], numbers[j]);
        assert_close(cel_pow(fabs(numbers[i]), 0.5), sqrt(fabs(numbers[i])), 4);
    }
    ck_assert(cel_sin(M_PI_2) == 1 && cel_cos(M_PI) == -1 && cel_atan2(1, 1) == M_PI_4);
}
