lib_libcore_la_SOURCES += \
	%D%/content.c \
	%D%/content.h \
	%D%/kind.c \
	%D%/kind.h \
	%D%/shapes.c \
	%D%/shapes.h \
	%D%/sprite.c \
	%D%/sprite.h \
	%D%/structure.c \
	%D%/structure.h \
	%D%/text.c \
	%D%/text.h
