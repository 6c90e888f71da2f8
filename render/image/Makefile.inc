render_librender_la_SOURCES += \
	%D%/apng.c \
	%D%/apng.h \
	%D%/convert.c \
	%D%/convert.h \
	%D%/cpu.h \
	%D%/decode.c \
	%D%/decode.h \
	%D%/exif.c \
	%D%/exif.h \
	%D%/frame.c \
	%D%/frame.h \
	%D%/image.c \
	%D%/image.h \
	%D%/jpeg.c \
	%D%/png-compress.h \
	%D%/png-fast.c \
	%D%/png-filter.c \
	%D%/png-filter.h \
	%D%/png-read.c \
	%D%/png-small.c \
	%D%/png-write.c \
	%D%/png.c \
	%D%/png.h \
	%D%/webp.c
