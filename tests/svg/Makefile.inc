TESTS += %D%/test_svg.py
EXTRA_DIST += %D%/test_svg.py

FUZZ_TARGETS += tests/fuzz/svg
tests_fuzz_svg_SOURCES = tests/fuzz/svg.c $(FUZZ_SHARED)
tests_fuzz_svg_LDADD = $(FUZZ_LIBS)
