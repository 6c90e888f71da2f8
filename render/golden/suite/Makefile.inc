render_librender_la_SOURCES += \
	%D%/ignore.c \
	%D%/layout.c \
	%D%/layout.h \
	%D%/listener.c \
	%D%/plan.c \
	%D%/recipe.c \
	%D%/recipe.h \
	%D%/recognize.c \
	%D%/recognize.h \
	%D%/results.c \
	%D%/sources.c \
	%D%/stale.c \
	%D%/suite.c \
	%D%/suite.h \
	%D%/take.c \
	%D%/take.h \
	%D%/trial.c \
	%D%/walk.c \
	%D%/walk.h
