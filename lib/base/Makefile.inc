lib_libcore_la_SOURCES += \
	%D%/base64.c \
	%D%/base64.h \
	%D%/buffer.c \
	%D%/buffer.h \
	%D%/context.c \
	%D%/context.h \
	%D%/error.c \
	%D%/error.h \
	%D%/file-lock.c \
	%D%/file-read.c \
	%D%/file-sweep.c \
	%D%/file-write.c \
	%D%/file.h \
	%D%/filename.c \
	%D%/filename.h \
	%D%/map.c \
	%D%/map.h \
	%D%/memory.c \
	%D%/memory.h \
	%D%/parallel.c \
	%D%/parallel.h \
	%D%/text.c \
	%D%/text.h \
	%D%/warning.c
