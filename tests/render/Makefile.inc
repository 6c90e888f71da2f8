RENDER_TESTS = %D%/embedding %D%/goldens %D%/layers %D%/surface
check_PROGRAMS += $(RENDER_TESTS)
TESTS += $(RENDER_TESTS) %D%/test_rasteriser.py
EXTRA_DIST += %D%/pixels.h %D%/scenes %D%/test_rasteriser.py

%C%_embedding_LDADD = $(RENDER_TEST_LIBS)
%C%_goldens_LDADD = $(RENDER_TEST_LIBS)
%C%_layers_LDADD = $(RENDER_TEST_LIBS)
%C%_surface_LDADD = $(RENDER_TEST_LIBS)
