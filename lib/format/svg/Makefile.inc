lib_libcore_la_SOURCES += \
	%D%/source.c \
	%D%/source.h \
	%D%/svg.c
