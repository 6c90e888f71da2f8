lib_libcore_la_SOURCES += \
	%D%/json-write.c \
	%D%/json-write.h \
	%D%/json.c \
	%D%/json.h
