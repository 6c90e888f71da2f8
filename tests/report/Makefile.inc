REPORT_TESTS = %D%/test_commands.py %D%/test_markdown.py %D%/test_merge.py \
	%D%/test_tutorial.py
check_PROGRAMS += %D%/folders %D%/powershell
%C%_powershell_LDADD = $(RENDER_TEST_LIBS)
%C%_powershell_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=cel_system_shell
%C%_folders_LDADD = $(RENDER_TEST_LIBS)
TESTS += %D%/folders %D%/powershell $(REPORT_TESTS)
EXTRA_DIST += $(REPORT_TESTS) %D%/report_case.py %D%/slurm
