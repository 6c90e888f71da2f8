render_librender_la_SOURCES += \
	%D%/compare-bands.c \
	%D%/compare-delta.c \
	%D%/compare-edges.c \
	%D%/compare-oklab.c \
	%D%/compare-picture.c \
	%D%/compare.c \
	%D%/compare.h
