lib_libcore_la_SOURCES += \
	%D%/tiled.c
