check_PROGRAMS += %D%/atlas-read %D%/layout %D%/on-disk %D%/packer %D%/embedding
%C%_embedding_LDADD = $(RENDER_TEST_LIBS)
%C%_atlas_read_LDADD = $(CORE_TEST_LIBS)
%C%_layout_LDADD = $(RENDER_TEST_LIBS)
%C%_on_disk_LDADD = $(RENDER_TEST_LIBS)
%C%_packer_LDADD = $(RENDER_TEST_LIBS)

TESTS += %D%/atlas-read %D%/layout %D%/on-disk %D%/packer %D%/test_pack.py %D%/test_unpack.py
EXTRA_DIST += %D%/test_pack.py %D%/test_unpack.py

TESTS += %D%/embedding %D%/test_games.py %D%/test_project.py
EXTRA_DIST += %D%/test_games.py %D%/test_project.py %D%/peers.py

# It needs love, xvfb and pngquant.
.PHONY: check-sheets
check-sheets: celtree
	CELTREE='$(abs_builddir)/celtree' $(PY_LOG_COMPILER) $(srcdir)/%D%/peers.py

FUZZ_TARGETS += tests/fuzz/name-template tests/fuzz/nine-patch tests/fuzz/project \
	tests/fuzz/text-template
tests_fuzz_name_template_SOURCES = tests/fuzz/name-template.c $(FUZZ_SHARED)
tests_fuzz_name_template_LDADD = $(FUZZ_LIBS)
tests_fuzz_nine_patch_SOURCES = tests/fuzz/nine-patch.c $(FUZZ_SHARED)
tests_fuzz_nine_patch_LDADD = $(FUZZ_LIBS)
tests_fuzz_project_SOURCES = tests/fuzz/project.c $(FUZZ_JSON)
tests_fuzz_project_LDADD = $(FUZZ_LIBS)
tests_fuzz_text_template_SOURCES = tests/fuzz/text-template.c $(FUZZ_SHARED)
tests_fuzz_text_template_LDADD = $(FUZZ_LIBS)

EXTRA_DIST += tests/bench/sheets.py
