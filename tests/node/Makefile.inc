check_PROGRAMS += %D%/verify
TESTS += %D%/verify
%C%_verify_LDADD = $(RENDER_TEST_LIBS)

# This needs micromamba and git, so it is not part of "make check".
.PHONY: check-node
check-node: celtree
	CELTREE='$(abs_builddir)/celtree' $(srcdir)/%D%/check-package

EXTRA_DIST += \
	%D%/check-package \
	%D%/causes.test.js \
	%D%/clients.test.js \
	%D%/context.test.js \
	%D%/dashboards.js \
	%D%/eslint.config.js \
	%D%/files.test.js \
	%D%/fonts.test.js \
	%D%/golden.test.js \
	%D%/images.test.js \
	%D%/installed.test.js \
	%D%/newest.json \
	%D%/package.json \
	%D%/robustness.test.js \
	%D%/runners.test.js \
	%D%/scenes.test.js \
	%D%/support.js \
	%D%/types.test.js \
	%D%/types-dom.mts \
	%D%/types.mts
