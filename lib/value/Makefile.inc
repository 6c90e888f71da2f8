lib_libcore_la_SOURCES += \
	%D%/cells-text.c \
	%D%/cells.c \
	%D%/cells.h \
	%D%/font.c \
	%D%/font.h \
	%D%/paint.c \
	%D%/slot.c \
	%D%/tilesets.c \
	%D%/tilesets.h \
	%D%/value.h
