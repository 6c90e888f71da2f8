lib_libcore_la_SOURCES += \
	%D%/blurs.c \
	%D%/colors.c \
	%D%/filter.c \
	%D%/filter.h \
	%D%/functions.h
