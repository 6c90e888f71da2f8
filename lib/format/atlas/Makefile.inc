lib_libcore_la_SOURCES += \
	%D%/atlas.c \
	%D%/atlas.h \
	%D%/find-image.c \
	%D%/load.c \
	%D%/read-animations.c \
	%D%/read-aseprite.c \
	%D%/read-json.c \
	%D%/read-libgdx.c \
	%D%/read-mesh.c \
	%D%/read-plist.c \
	%D%/read-starling.c \
	%D%/read-xml.c \
	%D%/read.c \
	%D%/read.h \
	%D%/sampling.c \
	%D%/slices.c \
	%D%/slices.h \
	%D%/template.c \
	%D%/template.h \
	%D%/write-css.c \
	%D%/write-godot.c \
	%D%/write-json.c \
	%D%/write-libgdx.c \
	%D%/write-slices.c \
	%D%/write-xml.c \
	%D%/write.c \
	%D%/write.h
