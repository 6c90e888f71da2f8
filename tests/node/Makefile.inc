check_PROGRAMS += %D%/verify
TESTS += %D%/verify
%C%_verify_LDADD = $(RENDER_TEST_LIBS)

# This needs Node.js, npm and git, so it is not part of "make check".
.PHONY: check-node
check-node: celtree
	CELTREE='$(abs_builddir)/celtree' $(srcdir)/%D%/check-package

EXTRA_DIST += \
	%D%/check-package \
	%D%/causes.test.js \
	%D%/context.test.js \
	%D%/dashboards.js \
	%D%/eslint.config.js \
	%D%/files.test.js \
	%D%/golden.test.js \
	%D%/images.test.js \
	%D%/package.json \
	%D%/robustness.test.js \
	%D%/support.js \
	%D%/types.test.js \
	%D%/types.mts
