TESTS += %D%/test_facts.py %D%/test_pixels.py %D%/test_stdin.py %D%/test_translucent.py %D%/test_verbs.py
EXTRA_DIST += %D%/ase_file.py %D%/test_facts.py %D%/test_pixels.py %D%/test_stdin.py %D%/test_translucent.py %D%/test_verbs.py

FUZZ_TARGETS += tests/fuzz/aseprite
tests_fuzz_aseprite_SOURCES = tests/fuzz/aseprite.c tests/fuzz/shot.h $(FUZZ_SHARED)
tests_fuzz_aseprite_LDADD = $(FUZZ_LIBS)
