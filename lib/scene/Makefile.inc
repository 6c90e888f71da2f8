lib_libcore_la_SOURCES += \
	%D%/camera.c \
	%D%/clone.c \
	%D%/content.c \
	%D%/content.h \
	%D%/fade.c \
	%D%/fader.c \
	%D%/font.c \
	%D%/font.h \
	%D%/iterator.c \
	%D%/iterator.h \
	%D%/measure.c \
	%D%/naming.c \
	%D%/naming.h \
	%D%/node.c \
	%D%/node.h \
	%D%/paint.c \
	%D%/property-table.c \
	%D%/property.c \
	%D%/property.h \
	%D%/scene.c \
	%D%/scene.h \
	%D%/slot.c \
	%D%/transform.c \
	%D%/tree.c
