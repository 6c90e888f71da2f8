lib_libcore_la_SOURCES += \
	%D%/content.c \
	%D%/content.h \
	%D%/kind.c \
	%D%/kind.h \
	%D%/layer.c \
	%D%/layer.h \
	%D%/shapes.c \
	%D%/shapes.h \
	%D%/sprite.c \
	%D%/sprite.h \
	%D%/structure.c \
	%D%/structure.h \
	%D%/text.c \
	%D%/text.h

pkginclude_HEADERS += lib/celtree/tilemap.h
lib_libcore_la_SOURCES += \
	%D%/tilemap-grid.c \
	%D%/tilemap.c \
	%D%/tilemap.h \
	lib/format/value-tiles.c \
	lib/format/value-tiles.h \
	lib/scene/tilemap-cells.c
