pkginclude_HEADERS += render/celtree/selftest.h
render_librender_la_SOURCES += \
	%D%/canvas-player.c \
	%D%/canvas-player.h \
	%D%/codecs.c \
	%D%/random-drawings.c \
	%D%/run.c \
	%D%/run.h \
	%D%/scenes.c

# run.c includes these as lists of bytes.
SELFTEST_FILES = \
	%D%/files/16-bit.png \
	%D%/files/animated.apng \
	%D%/files/animated.gif \
	%D%/files/animated.webp \
	%D%/files/encoded.json \
	%D%/files/five-letters.ttf \
	%D%/files/hashes.txt \
	%D%/files/indexed.png \
	%D%/files/lossless.webp \
	%D%/files/lossy.webp \
	%D%/files/plain.bmp \
	%D%/files/profile.png \
	%D%/files/progressive.jpg \
	%D%/files/scenes.json \
	%D%/files/subsampled.jpg \
	%D%/files/tile.png
EXTRA_DIST += %D%/embed $(SELFTEST_FILES)
BUILT_SOURCES += %D%/files.bytes
CLEANFILES += %D%/files.bytes

%D%/run.lo: %D%/files.bytes

%D%/files.bytes: %D%/embed $(SELFTEST_FILES)
	$(AM_V_GEN)$(MKDIR_P) %D% && (cd $(srcdir) && sh %D%/embed $(SELFTEST_FILES)) >$@.tmp && mv $@.tmp $@
