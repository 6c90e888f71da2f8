lib_libcore_la_SOURCES += \
	%D%/facts.c \
	%D%/ldtk.c \
	%D%/ldtk.h \
	%D%/level.c \
	%D%/tiles.c
