lib_libcore_la_SOURCES += \
	%D%/aseprite.c
