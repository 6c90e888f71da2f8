check_PROGRAMS += %D%/atlas-read
TESTS += %D%/atlas-read
%C%_atlas_read_LDADD = $(CORE_TEST_LIBS)
