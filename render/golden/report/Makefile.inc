render_librender_la_SOURCES += \
	%D%/accept.c \
	%D%/html.c \
	%D%/json.c \
	%D%/junit.c \
	%D%/origin.c \
	%D%/origin.h \
	%D%/picture-store.c \
	%D%/picture-store.h \
	%D%/report.c \
	%D%/report.h \
	%D%/text.c

# html.c includes the page's parts as lists of bytes.
PAGE_PARTS = %D%/page.css %D%/page.html %D%/page.js %D%/viewer.js
PAGE_BYTES = $(PAGE_PARTS:=.bytes)
EXTRA_DIST += $(PAGE_PARTS)
BUILT_SOURCES += $(PAGE_BYTES)
CLEANFILES += $(PAGE_BYTES)

%D%/html.lo: $(PAGE_BYTES)

$(PAGE_BYTES): $(PAGE_PARTS)
	$(AM_V_GEN)$(MKDIR_P) %D% && od -An -v -tu1 $(srcdir)/$(@:.bytes=) > $@.tmp && \
		sed 's/[0-9][0-9]*/&,/g' $@.tmp > $@ && rm $@.tmp
