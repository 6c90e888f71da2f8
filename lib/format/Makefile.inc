lib_libcore_la_SOURCES += \
	%D%/importer-table.c \
	%D%/importer.c \
	%D%/importer.h \
	%D%/json-parse.c \
	%D%/json-scan.cc \
	%D%/json-scan.h \
	%D%/json-tape.c \
	%D%/json-tape.h \
	%D%/json-write.c \
	%D%/json-write.h \
	%D%/json.c \
	%D%/json.h \
	%D%/map-reader.c \
	%D%/map-reader.h \
	%D%/picture-file.c \
	%D%/picture-file.h \
	%D%/playback.h \
	%D%/scene-assign.c \
	%D%/scene-clips.c \
	%D%/scene-document.c \
	%D%/scene-include.c \
	%D%/scene-load.c \
	%D%/scene-nodes.c \
	%D%/scene-read.h \
	%D%/scene-reader.c \
	%D%/scene-survey.c \
	%D%/scene-values.c \
	%D%/scene-write.c \
	%D%/unread-formats.c \
	%D%/value-json.h \
	%D%/value-read.c \
	%D%/value-write.c \
	%D%/xml.c \
	%D%/xml.h

include %D%/bmfont/Makefile.inc
