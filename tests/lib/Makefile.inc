# These link without Cairo.
LIB_TESTS = %D%/building %D%/clip %D%/geom %D%/maths %D%/measure %D%/portable %D%/threads \
	%D%/transform %D%/tree
check_PROGRAMS += $(LIB_TESTS) %D%/list-properties
TESTS += $(LIB_TESTS)

%C%_building_LDADD = $(CORE_TEST_LIBS)
%C%_clip_LDADD = $(CORE_TEST_LIBS)
%C%_geom_LDADD = $(CORE_TEST_LIBS)
%C%_maths_LDADD = $(CORE_TEST_LIBS)
%C%_measure_LDADD = $(CORE_TEST_LIBS)
%C%_portable_SOURCES = %D%/portable.c tests/faults/failing-heap.c
%C%_portable_LDADD = $(CORE_TEST_LIBS)
%C%_portable_LDFLAGS = $(tests_faults_allocation_LDFLAGS)
%C%_threads_LDADD = $(CORE_TEST_LIBS)
%C%_transform_LDADD = $(CORE_TEST_LIBS)
%C%_tree_LDADD = $(CORE_TEST_LIBS)
%C%_list_properties_LDADD = lib/libcore.la
