render_librender_la_SOURCES += \
	render/paint/tilemap-compose.c \
	render/paint/tilemap-images.c \
	render/paint/tilemap.c \
	render/paint/tilemap.h
