SVG_TESTS = %D%/test_browser.py %D%/test_images.py %D%/test_limits.py %D%/test_svg.py
TESTS += $(SVG_TESTS)
EXTRA_DIST += $(SVG_TESTS) %D%/cases.py %D%/chromium.png

FUZZ_TARGETS += tests/fuzz/svg
tests_fuzz_svg_SOURCES = tests/fuzz/svg.c $(FUZZ_SHARED)
tests_fuzz_svg_LDADD = $(FUZZ_LIBS)
