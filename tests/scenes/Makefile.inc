SCENES_TESTS = \
	%D%/test_bitmap_fonts.py \
	%D%/test_includes.py \
	%D%/test_pins.py \
	%D%/test_reading.py
SCENES_C_TESTS = %D%/editing %D%/numbers
check_PROGRAMS += $(SCENES_C_TESTS)
TESTS += $(SCENES_TESTS) $(SCENES_C_TESTS)
EXTRA_DIST += $(SCENES_TESTS)
%C%_editing_LDADD = $(CORE_TEST_LIBS)
%C%_numbers_LDADD = $(CORE_TEST_LIBS)

FUZZ_TARGETS += tests/fuzz/bmfont
tests_fuzz_bmfont_SOURCES = tests/fuzz/bmfont.c $(FUZZ_SHARED)
tests_fuzz_bmfont_LDADD = $(FUZZ_LIBS)
