lib_libcore_la_SOURCES += \
	%D%/aseprite.c \
	%D%/chunks.c \
	%D%/chunks.h \
	%D%/clips.c \
	%D%/document.c \
	%D%/document.h \
	%D%/facts.c \
	%D%/facts.h \
	%D%/nodes.c \
	%D%/nodes.h \
	%D%/pixels.c \
	%D%/shots.c \
	%D%/user-data.c
