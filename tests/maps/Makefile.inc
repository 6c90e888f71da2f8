MAPS_TESTS = \
	%D%/test_facts.py \
	%D%/test_ldtk.py \
	%D%/test_tiled.py \
	%D%/test_tilemap.py
check_PROGRAMS += %D%/cells
TESTS += $(MAPS_TESTS) %D%/cells
EXTRA_DIST += $(MAPS_TESTS) %D%/tiles.py tests/bench/maps.py
%C%_cells_LDADD = $(CORE_TEST_LIBS)

FUZZ_TARGETS += tests/fuzz/cells tests/fuzz/ldtk tests/fuzz/tiled
tests_fuzz_cells_SOURCES = tests/fuzz/cells.c $(FUZZ_SHARED)
tests_fuzz_cells_LDADD = $(FUZZ_LIBS)
tests_fuzz_ldtk_SOURCES = tests/fuzz/map.c $(FUZZ_JSON)
tests_fuzz_ldtk_LDADD = $(FUZZ_LIBS)
tests_fuzz_tiled_SOURCES = tests/fuzz/map.c $(FUZZ_JSON)
tests_fuzz_tiled_LDADD = $(FUZZ_LIBS)
