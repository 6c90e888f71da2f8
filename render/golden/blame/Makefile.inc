render_librender_la_SOURCES += \
	%D%/align.c \
	%D%/blame.c \
	%D%/blame.h \
	%D%/cause.c \
	%D%/cells.c \
	%D%/changes.c \
	%D%/digest.c \
	%D%/digest.h \
	%D%/draw-lines.c \
	%D%/draw-lines.h \
	%D%/facts-write.c \
	%D%/facts.c \
	%D%/file-list.c \
	%D%/file-list.h \
	%D%/file-names.c \
	%D%/likeness.c \
	%D%/likeness.h \
	%D%/machine-fonts.c \
	%D%/manifest-read.c \
	%D%/manifest-write.c \
	%D%/manifest.h \
	%D%/pixel-counts.c \
	%D%/shape.c \
	%D%/shape.h
