lib_libcore_la_SOURCES += \
	%D%/bmfont.c \
	%D%/bmfont.h \
	%D%/layout.c \
	%D%/read-binary.c \
	%D%/read-tags.c \
	%D%/read.c \
	%D%/read.h
