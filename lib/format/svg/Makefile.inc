lib_libcore_la_SOURCES += \
	%D%/document.c \
	%D%/document.h \
	%D%/image-size.c \
	%D%/librsvg.c \
	%D%/librsvg.h \
	%D%/links.c \
	%D%/rewrite.c \
	%D%/rewrite.h \
	%D%/svg.c
