lib_libcore_la_SOURCES += \
	%D%/ldtk.c
