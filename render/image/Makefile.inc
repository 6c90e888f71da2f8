render_librender_la_SOURCES += \
	%D%/apng.h \
	%D%/convert.h \
	%D%/cpu.h \
	%D%/frame.h \
	%D%/image.h
