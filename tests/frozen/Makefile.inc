# record.py made each numbered folder with that release's own code. Nothing in them may change.
FROZEN_TESTS = %D%/test_abi.py %D%/test_commands.py %D%/test_stored.py
TESTS += $(FROZEN_TESTS)
EXTRA_DIST += $(FROZEN_TESTS) %D%/0.1 %D%/0.2 %D%/abi.py %D%/canvases.c %D%/client.c \
	%D%/frozen_case.py %D%/observe.py %D%/record.py
