EXTRA_DIST += %D%

# Each C sample is compiled against the installed library, as a user would, and run.
installcheck-local:
	rm -rf installcheck && mkdir installcheck
	@set -e; cd installcheck; \
	export PKG_CONFIG_PATH='$(DESTDIR)$(pkgconfigdir)':$$PKG_CONFIG_PATH; \
	flags=$$($(PKG_CONFIG) --cflags --libs celtree-render); \
	for sample in '$(abs_srcdir)'/%D%/*.c; do \
		$(CC) $(CFLAGS) "$$sample" $$flags -lm -o sample; \
		LD_LIBRARY_PATH='$(DESTDIR)$(libdir)' ./sample; \
	done; \
	'$(DESTDIR)$(bindir)/celtree' render '$(abs_srcdir)/%D%/block-dash/block-dash.json' -o demo.png
	rm -rf installcheck
