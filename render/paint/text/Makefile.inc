render_librender_la_SOURCES += \
	%D%/bitmap-text.c \
	%D%/bitmap-text.h \
	%D%/built-in.c \
	%D%/built-in.h \
	%D%/candidates.c \
	%D%/candidates.h \
	%D%/colr-fill.c \
	%D%/colr.c \
	%D%/colr.h \
	%D%/embed.c \
	%D%/embed.h \
	%D%/face.c \
	%D%/face.h \
	%D%/fit.c \
	%D%/fit.h \
	%D%/font-entry.c \
	%D%/fontconfig.c \
	%D%/fonts.c \
	%D%/fonts.h \
	%D%/glyphs.c \
	%D%/glyphs.h \
	%D%/instance.c \
	%D%/layout.c \
	%D%/letters.c \
	%D%/lines.c \
	%D%/machine.c \
	%D%/machine.h \
	%D%/markup.c \
	%D%/markup.h \
	%D%/match.c \
	%D%/match.h \
	%D%/metrics.c \
	%D%/metrics.h \
	%D%/place.c \
	%D%/place.h \
	%D%/punctuation.c \
	%D%/shape.c \
	%D%/shape.h \
	%D%/shaper.c \
	%D%/shaper.h \
	%D%/text.c \
	%D%/text.h \
	%D%/typeface.c \
	%D%/typeface.h \
	%D%/unicode.c \
	%D%/unicode.h

EXTRA_DIST += %D%/find-fonts
dist_doc_DATA = %D%/licenses/DejaVu.txt %D%/licenses/Liberation.txt
