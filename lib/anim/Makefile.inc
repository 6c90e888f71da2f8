lib_libcore_la_SOURCES += \
	%D%/bind.c \
	%D%/clip.c \
	%D%/clip.h \
	%D%/ease.c \
	%D%/ease.h \
	%D%/play.c \
	%D%/play.h \
	%D%/pose.c \
	%D%/timeline.c
