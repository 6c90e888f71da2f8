render_librender_la_SOURCES += \
	%D%/check-shot.c \
	%D%/drawn-shot.c \
	%D%/drawn-shot.h \
	%D%/ignore-area.c \
	%D%/ignore.c \
	%D%/layout.c \
	%D%/layout.h \
	%D%/listener.c \
	%D%/notices.c \
	%D%/optional.c \
	%D%/pair.c \
	%D%/pair.h \
	%D%/plan.c \
	%D%/recognize.c \
	%D%/recognize.h \
	%D%/renames.c \
	%D%/results.c \
	%D%/shot-settings.c \
	%D%/shot-settings.h \
	%D%/sources.c \
	%D%/stale.c \
	%D%/suite.c \
	%D%/suite.h \
	%D%/walk.c \
	%D%/walk.h
