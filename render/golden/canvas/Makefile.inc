pkginclude_HEADERS += render/celtree/canvas-golden.h
render_librender_la_SOURCES += \
	%D%/clips.c \
	%D%/clips.h \
	%D%/draw-list.c \
	%D%/draw-list.h \
	%D%/findings.c \
	%D%/findings.h \
	%D%/geometry.c \
	%D%/geometry.h \
	%D%/undo.c \
	%D%/verify.c \
	%D%/verify.h \
	%D%/wording.c \
	%D%/wording.h
