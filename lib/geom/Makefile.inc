lib_libcore_la_SOURCES += \
	%D%/box.c \
	%D%/box.h \
	%D%/color-names.c \
	%D%/color.c \
	%D%/color.h \
	%D%/length.c \
	%D%/length.h \
	%D%/maths.c \
	%D%/maths.h \
	%D%/matrix.c \
	%D%/matrix.h \
	%D%/outline.c \
	%D%/path-canvas.c \
	%D%/path-parse.c \
	%D%/path.c \
	%D%/path.h \
	%D%/polygon.c \
	%D%/polygon.h \
	%D%/stroke.c
