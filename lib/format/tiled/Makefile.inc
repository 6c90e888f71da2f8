lib_libcore_la_SOURCES += \
	%D%/animation.c \
	%D%/facts.c \
	%D%/image-names.h \
	%D%/images.c \
	%D%/layer-data.c \
	%D%/layers.c \
	%D%/objects.c \
	%D%/tiled.c \
	%D%/tiled.h \
	%D%/tilesets.c \
	%D%/tmx.c
