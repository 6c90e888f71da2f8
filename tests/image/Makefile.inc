check_PROGRAMS += %D%/compare %D%/encoders %D%/mipmaps %D%/pixels %D%/png %D%/png-bands \
	%D%/profiles
TESTS += %D%/compare %D%/encoders %D%/mipmaps %D%/pixels %D%/png %D%/png-bands \
	%D%/profiles
%C%_compare_LDADD = $(RENDER_TEST_LIBS)
%C%_encoders_LDADD = $(RENDER_TEST_LIBS)
%C%_mipmaps_LDADD = $(RENDER_TEST_LIBS)
%C%_pixels_LDADD = $(RENDER_TEST_LIBS)
%C%_png_LDADD = $(RENDER_TEST_LIBS)
%C%_png_bands_LDADD = $(RENDER_TEST_LIBS)
%C%_profiles_LDADD = $(RENDER_TEST_LIBS)
IMAGE_TESTS = %D%/test_chromium.py %D%/test_diff.py %D%/test_formats.py %D%/test_output.py \
	%D%/test_profiles.py %D%/test_streamed.py
TESTS += $(IMAGE_TESTS)
EXTRA_DIST += $(IMAGE_TESTS) %D%/chromium %D%/image_files.py %D%/images.h
