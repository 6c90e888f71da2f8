# Every file in the tarball is linted, but for the frozen releases'. "make -j" runs these together.
LINTED = cd $(srcdir) && find lib render tests samples packaging \
	\( -name node_modules -o -path 'tests/frozen/[0-9]*' \) -prune -o
# Without carets it prints no count of hidden warnings, which parallel runs would jumble.
TIDY = xargs -P "$$(nproc)" -I FILE clang-tidy --quiet FILE -- -fno-caret-diagnostics $(DEFS) \
	-D_GNU_SOURCE -Ilib -Irender -Itests -I'$(abs_builddir)' \
	-isystem '$(abs_builddir)/$(NODE_API_INCLUDE)' \
	$$(echo $(CORE_CFLAGS) $(RENDER_CFLAGS) $(CHECK_CFLAGS) | sed 's/-I/-isystem /g')
NO_FINDINGS = 2>&1 | { ! grep .; }

.PHONY: lint lint-c lint-cxx lint-format lint-python lint-shell
lint: lint-c lint-cxx lint-format lint-python lint-shell

# The largest go first, so that no core is left alone with one at the end.
lint-c: $(BUILT_SOURCES) node-api/stamp
	$(LINTED) -name '*.c' ! -path 'packaging/*' -print | xargs ls -S | $(TIDY) -std=c11 $(WARNINGS) $(NO_FINDINGS)

lint-cxx: $(BUILT_SOURCES)
	$(LINTED) -name '*.cc' -print | $(TIDY) $(AM_CXXFLAGS) $(NO_FINDINGS)

lint-format:
	$(LINTED) \( -name '*.[ch]' -o -name '*.cc' \) -print | xargs clang-format --dry-run --Werror

lint-python:
	$(LINTED) -name '*.py' -print | xargs flake8
	cd $(srcdir) && mypy --strict --ignore-missing-imports --cache-dir=/dev/null packaging tests/bench \
		tests/frozen/abi.py tests/frozen/observe.py tests/frozen/record.py

lint-shell:
	cd $(srcdir) && shellcheck dev tests/fresh-root tests/fuzz/run tests/node/check-package \
		tests/report/slurm samples/lantern/run $$(ls .ci/run 2>/dev/null)
	cd $(srcdir) && shellcheck -s bash render/cli/completion.bash
