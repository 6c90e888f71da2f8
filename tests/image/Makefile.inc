check_PROGRAMS += %D%/compare %D%/encoders %D%/pixels %D%/png
TESTS += %D%/compare %D%/encoders %D%/pixels %D%/png
%C%_compare_LDADD = $(RENDER_TEST_LIBS)
%C%_encoders_LDADD = $(RENDER_TEST_LIBS)
%C%_pixels_LDADD = $(RENDER_TEST_LIBS)
%C%_png_LDADD = $(RENDER_TEST_LIBS)
TESTS += %D%/test_diff.py %D%/test_formats.py %D%/test_output.py
EXTRA_DIST += %D%/images.h %D%/test_diff.py %D%/test_formats.py %D%/test_output.py
