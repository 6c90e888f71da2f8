pkginclude_HEADERS += render/celtree/canvas-golden.h
render_librender_la_SOURCES += \
	%D%/draw-list.c \
	%D%/draw-list.h \
	%D%/undo.c \
	%D%/verify.c \
	%D%/wording.c \
	%D%/wording.h
