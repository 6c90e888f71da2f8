REPORT_TESTS = %D%/test_commands.py %D%/test_markdown.py %D%/test_merge.py \
	%D%/test_tutorial.py
check_PROGRAMS += %D%/folders
%C%_folders_LDADD = $(RENDER_TEST_LIBS)
TESTS += %D%/folders $(REPORT_TESTS)
EXTRA_DIST += $(REPORT_TESTS) %D%/report_case.py %D%/slurm
