lib_libcore_la_SOURCES += \
	%D%/font.c \
	%D%/font.h \
	%D%/paint.c \
	%D%/slot.c \
	%D%/value.h
