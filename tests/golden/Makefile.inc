GOLDEN_TESTS = %D%/manifest %D%/mutation %D%/suite
GOLDEN_COMMAND_TESTS = %D%/test_blame.py %D%/test_editions.py %D%/test_exact_blame.py \
	%D%/test_guards.py %D%/test_notices.py %D%/test_pairs.py \
	%D%/test_reports.py %D%/test_review.py %D%/test_safety.py %D%/test_suite.py %D%/test_travel.py \
	%D%/test_upkeep.py
check_PROGRAMS += $(GOLDEN_TESTS)
TESTS += $(GOLDEN_TESTS) $(GOLDEN_COMMAND_TESTS)
EXTRA_DIST += $(GOLDEN_COMMAND_TESTS) %D%/golden_case.py

%C%_manifest_LDADD = $(RENDER_TEST_LIBS)
%C%_mutation_LDADD = $(RENDER_TEST_LIBS)
%C%_suite_LDADD = $(RENDER_TEST_LIBS)
