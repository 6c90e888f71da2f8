# Every file in the tarball is linted. clang-tidy runs once for each file, so that -j helps.
LINTED = cd $(srcdir) && find lib render tests samples \( -name node_modules -o -path tests/frozen/0.1 \) -prune -o

.PHONY: lint
lint: $(BUILT_SOURCES)
	$(LINTED) -name '*.[ch]' -print | xargs clang-format --dry-run --Werror
	cd $(srcdir) && shellcheck dev tests/fuzz/run $$(ls .ci/run 2>/dev/null) && shellcheck -s bash render/cli/completion.bash
	$(LINTED) -name '*.py' -print | xargs flake8
	cd $(srcdir) && mypy --strict --ignore-missing-imports --cache-dir=/dev/null tests/bench
	$(LINTED) -name '*.c' -print | xargs -P "$$(nproc)" -I FILE clang-tidy --quiet FILE -- \
		-std=c11 $(DEFS) -D_GNU_SOURCE -Ilib -Irender -Itests -I'$(abs_builddir)' $(WARNINGS) \
		$$(echo $(CORE_CFLAGS) $(RENDER_CFLAGS) $(CHECK_CFLAGS) | sed 's/-I/-isystem /g') 2>&1 | \
		{ ! grep -v ' generated\.$$'; }
