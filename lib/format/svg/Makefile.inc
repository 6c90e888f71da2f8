lib_libcore_la_SOURCES += \
	%D%/svg.c
