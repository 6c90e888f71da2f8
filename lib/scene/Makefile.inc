lib_libcore_la_SOURCES += \
	%D%/camera.c \
	%D%/clone.c \
	%D%/extras.c \
	%D%/fade.c \
	%D%/fader.c \
	%D%/include.c \
	%D%/include.h \
	%D%/iterator.c \
	%D%/iterator.h \
	%D%/measure.c \
	%D%/merge-mix.c \
	%D%/merge-plan.c \
	%D%/merge.c \
	%D%/merge.h \
	%D%/naming.c \
	%D%/naming.h \
	%D%/node.c \
	%D%/node.h \
	%D%/property-table.c \
	%D%/property.c \
	%D%/property.h \
	%D%/scene.c \
	%D%/scene.h \
	%D%/setters.c \
	%D%/transform.c \
	%D%/tree.c \
	%D%/view.c
