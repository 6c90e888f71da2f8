render_librender_la_SOURCES += \
	%D%/batch.c \
	%D%/blur.c \
	%D%/blur.h \
	%D%/damage.c \
	%D%/damage.h \
	%D%/effects.c \
	%D%/effects.h \
	%D%/embed.c \
	%D%/extent.c \
	%D%/extent.h \
	%D%/filters.c \
	%D%/filters.h \
	%D%/items.c \
	%D%/items.h \
	%D%/layer.c \
	%D%/measurer.c \
	%D%/renderer.c \
	%D%/renderer.h \
	%D%/screen.c \
	%D%/screen.h \
	%D%/sequence.c \
	%D%/snapshot.c \
	%D%/snapshot.h \
	%D%/still.c \
	%D%/versions.c \
	%D%/walk.c \
	%D%/walk.h
