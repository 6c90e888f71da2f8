# record.py made 0.1/ with that release's own code. Nothing in it may change.
FROZEN_TESTS = %D%/test_abi.py %D%/test_commands.py %D%/test_stored.py
TESTS += $(FROZEN_TESTS)
EXTRA_DIST += $(FROZEN_TESTS) %D%/0.1 %D%/abi.py %D%/client.c %D%/frozen_case.py %D%/observe.py \
	%D%/record.py
