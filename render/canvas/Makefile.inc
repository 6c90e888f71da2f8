pkginclude_HEADERS += render/celtree/canvas.h
lib_libcore_la_SOURCES += \
	lib/geom/color-css.h \
	lib/geom/color-parse.c \
	lib/geom/color-spaces.c \
	lib/geom/finite.h \
	lib/value/paint.h
render_librender_la_SOURCES += \
	%D%/attributes.c \
	%D%/calls.c \
	%D%/calls.h \
	%D%/canvas.c \
	%D%/canvas.h \
	%D%/clip.c \
	%D%/draw.c \
	%D%/draw.h \
	%D%/files.c \
	%D%/fonts.c \
	%D%/hit.c \
	%D%/images.c \
	%D%/paint.c \
	%D%/paint.h \
	%D%/path.c \
	%D%/pixels.c \
	%D%/queue-items.c \
	%D%/queue.c \
	%D%/queue.h \
	%D%/record-paint.c \
	%D%/record.c \
	%D%/record.h \
	%D%/shapes.c \
	%D%/source.c \
	%D%/source.h \
	%D%/state.c \
	%D%/state.h \
	%D%/text-attributes.c \
	%D%/text.c
