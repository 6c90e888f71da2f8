pkginclude_HEADERS += render/celtree/canvas.h
