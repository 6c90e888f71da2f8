/* Capital and small letters, from Unicode 17.0. Any other character stays as it is. */
#ifndef CEL_BASE_LETTER_CASE_H
#define CEL_BASE_LETTER_CASE_H

#include <stdint.h>

uint32_t cel_upper_case(uint32_t code);
uint32_t cel_lower_case(uint32_t code);

#endif
