RENDER_TESTS = %D%/embedding %D%/goldens %D%/layers %D%/loops %D%/surface
check_PROGRAMS += $(RENDER_TESTS)
RENDER_COMMAND_TESTS = %D%/test_anchors.py %D%/test_blends.py %D%/test_caches.py \
	%D%/test_rasteriser.py %D%/test_selftest.py %D%/test_sources.py %D%/test_vectors.py
TESTS += $(RENDER_TESTS) $(RENDER_COMMAND_TESTS)
EXTRA_DIST += %D%/pixels.h %D%/scenes $(RENDER_COMMAND_TESTS)

%C%_embedding_LDADD = $(RENDER_TEST_LIBS)
%C%_goldens_LDADD = $(RENDER_TEST_LIBS)
%C%_layers_LDADD = $(RENDER_TEST_LIBS)
%C%_loops_LDADD = $(RENDER_TEST_LIBS)
%C%_surface_LDADD = $(RENDER_TEST_LIBS)
