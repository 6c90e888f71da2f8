check_PROGRAMS += %D%/measure
%C%_measure_LDADD = render/librender.la
EXTRA_DIST += %D%/bench.py %D%/canvas.js %D%/everyday.js %D%/heavy.js %D%/maps.py \
	%D%/workloads.py

# The peers are optional: without npm their columns are left empty. BENCH picks parts.
.PHONY: bench
bench: celtree %D%/measure
	-$(MAKE) $(AM_MAKEFLAGS) npm-packages addon
	$(PYTHON) -B $(srcdir)/%D%/bench.py . $(BENCH)
	test -n '$(BENCH)' || $(PYTHON) -B $(srcdir)/%D%/maps.py .
	test -n '$(BENCH)' || $(PYTHON) -B $(srcdir)/%D%/sheets.py .
