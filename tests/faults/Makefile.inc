FAULT_TESTS = %D%/allocation %D%/findings %D%/guard %D%/locale
FAULT_COMMAND_TESTS = %D%/test_extremes.py %D%/test_guard.py %D%/test_limits.py %D%/test_reads.py %D%/test_writes.py
check_PROGRAMS += $(FAULT_TESTS)
TESTS += $(FAULT_TESTS) $(FAULT_COMMAND_TESTS)
EXTRA_DIST += $(FAULT_COMMAND_TESTS) %D%/capped.py

%C%_allocation_SOURCES = %D%/allocation.c %D%/art-jobs.c %D%/review-jobs.c %D%/failing-heap.c %D%/failing-heap.h %D%/jobs.c %D%/jobs.h
%C%_allocation_LDADD = $(RENDER_TEST_LIBS)
%C%_allocation_LDFLAGS = $(AM_LDFLAGS) \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=strndup,--wrap=free
%C%_guard_LDADD = $(RENDER_TEST_LIBS)
%C%_locale_SOURCES = %D%/locale.c %D%/jobs.c %D%/jobs.h
%C%_locale_LDADD = $(RENDER_TEST_LIBS)
%C%_findings_LDADD = $(CORE_TEST_LIBS)
