render_librender_la_SOURCES += \
	render/paint/layer.c \
	%D%/arrange-grid.c \
	%D%/arrange-packed.c \
	%D%/arrange.h \
	%D%/details.c \
	%D%/details.h \
	%D%/layout.c \
	%D%/layout.h \
	%D%/mark.c \
	%D%/mark.h \
	%D%/names.c \
	%D%/names.h \
	%D%/packer.c \
	%D%/packer.h \
	%D%/pictures.c \
	%D%/pictures.h \
	%D%/progress.h \
	%D%/resample.c \
	%D%/resample.h \
	%D%/save.c \
	%D%/scenes.c \
	%D%/sheet.c \
	%D%/skyline.c \
	%D%/skyline.h \
	%D%/stamp.c \
	%D%/stamp.h \
	%D%/unpack.c
