lib_libcore_la_SOURCES += \
	%D%/ldtk.c \
	%D%/ldtk.h \
	%D%/level.c \
	%D%/tiles.c
