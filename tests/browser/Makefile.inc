# These need Node.js, npm and Chromium, so they are not part of "make check".
BROWSER_TESTS = %D%/calls.test.mjs %D%/fine.test.mjs %D%/report.test.mjs %D%/sheets.test.mjs \
	%D%/text.test.mjs
EXTRA_DIST += $(BROWSER_TESTS) %D%/canvas2d.mjs %D%/chromium.mjs %D%/package.json \
	%D%/fine-calls.mjs %D%/random-calls.mjs %D%/render.mjs %D%/test_canvas2d.py

.PHONY: npm-packages check-browser
npm-packages:
	cd $(srcdir)/%D% && npm install --silent --no-package-lock

check-browser: celtree celtree.node npm-packages
	$(AM_TESTS_ENVIRONMENT) cd $(srcdir) && $(PYTHON) -B tests/support/tap.py %D%/test_canvas2d.py
	$(AM_TESTS_ENVIRONMENT) cd $(srcdir) && \
		PYTHON='$(PYTHON)' CELTREE_ADDON='$(abs_builddir)/celtree.node' node --test $(BROWSER_TESTS)
