# Linked with the libraries' objects, so that it runs from any prefix and from the build folder.
bin_PROGRAMS = celtree
celtree_LDADD = render/librender.la
# It sees only the installed headers and the system's command.h, so
# a private function cannot even be declared.
celtree_CPPFLAGS = -D_GNU_SOURCE -Iinclude $(CORE_CFLAGS) $(RENDER_CFLAGS)
$(celtree_OBJECTS): include/stamp
include/stamp: Makefile
	$(AM_V_GEN)rm -rf include && $(MKDIR_P) include/celtree && \
		for header in $(pkginclude_HEADERS); do ln -s '$(abs_srcdir)'/$$header include/celtree; done && \
		$(MKDIR_P) include/base/system && ln -s '$(abs_srcdir)'/lib/base/system/command.h include/base/system && : >$@
clean-local:
	rm -rf include

celtree_SOURCES = \
	%D%/cli.c \
	%D%/cli.h \
	%D%/convert.c \
	%D%/destination.c \
	%D%/destination.h \
	%D%/diff-folders.c \
	%D%/diff-folders.h \
	%D%/diff-options.c \
	%D%/diff-options.h \
	%D%/diff-print.c \
	%D%/diff-print.h \
	%D%/diff.c \
	%D%/files.c \
	%D%/files.h \
	%D%/inspect.c \
	%D%/main.c \
	%D%/merge.c \
	%D%/options.c \
	%D%/options.h \
	%D%/pack.c \
	%D%/render.c \
	%D%/reports.c \
	%D%/reports.h \
	%D%/scene-input.c \
	%D%/scene-input.h \
	%D%/selftest.c \
	%D%/suite-options.c \
	%D%/suite-options.h \
	%D%/test.c \
	%D%/unpack.c \
	%D%/verbs.h \
	%D%/watch.c \
	%D%/watch.h

EXTRA_DIST += %D%/completion.bash
completiondir = $(datadir)/bash-completion/completions
nodist_completion_DATA = %D%/completions/celtree
CLEANFILES += $(nodist_completion_DATA)

%D%/completions/celtree: %D%/completion.bash
	$(AM_V_GEN)$(MKDIR_P) %D%/completions && cp -f $(srcdir)/%D%/completion.bash $@
