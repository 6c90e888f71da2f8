check_PROGRAMS += %D%/load
%C%_load_SOURCES = %D%/load.c
%C%_load_LDADD = $(CORE_TEST_LIBS)
TESTS += %D%/load
