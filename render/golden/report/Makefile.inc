pkginclude_HEADERS += render/celtree/report.h
render_librender_la_SOURCES += \
	%D%/accept.c \
	%D%/batch.c \
	%D%/batch.h \
	%D%/folder.c \
	%D%/folder.h \
	%D%/groups.c \
	%D%/groups.h \
	%D%/html.c \
	%D%/inputs.c \
	%D%/inputs.h \
	%D%/json.c \
	%D%/junit.c \
	%D%/markdown.c \
	%D%/merge.c \
	%D%/origin.c \
	%D%/origin.h \
	%D%/page-pictures.c \
	%D%/page-run.c \
	%D%/page.h \
	%D%/picture-store.c \
	%D%/picture-store.h \
	%D%/report.c \
	%D%/report.h \
	%D%/rerun.c \
	%D%/rerun.h \
	%D%/results-read.c \
	%D%/shell.c \
	%D%/shell.h \
	%D%/text.c

# html.c includes the page's parts as lists of bytes.
PAGE_PARTS = %D%/dom.js %D%/gestures.js %D%/list.js %D%/page.css %D%/page.html %D%/page.js \
	%D%/pictures.js %D%/png.js %D%/viewer.js
PAGE_BYTES = $(PAGE_PARTS:=.bytes)
EXTRA_DIST += $(PAGE_PARTS)
BUILT_SOURCES += $(PAGE_BYTES)
CLEANFILES += $(PAGE_BYTES)

%D%/html.lo: $(PAGE_BYTES)

$(PAGE_BYTES): $(PAGE_PARTS)
	$(AM_V_GEN)$(MKDIR_P) %D% && od -An -v -tu1 $(srcdir)/$(@:.bytes=) > $@.tmp && \
		sed 's/[0-9][0-9]*/&,/g' $@.tmp > $@ && rm $@.tmp
