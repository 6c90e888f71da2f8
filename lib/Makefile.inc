# The objects are also linked into libceltree-render, the command and the tests. That is how they
# reach functions that libceltree does not export.
noinst_LTLIBRARIES += %D%/libcore.la
%C%_libcore_la_LIBADD = $(CORE_LIBS) -lm
%C%_libcore_la_SOURCES =
# Its one C++ file needs no C++ runtime, so it is linked as C.
%C%_libcore_la_LINK = $(LINK)
AM_CXXFLAGS = -std=c++11 -fno-exceptions -fno-rtti -fvisibility=hidden -DNDEBUG -Wall -Wextra $(WERROR)

include %D%/base/Makefile.inc
include %D%/geom/Makefile.inc
include %D%/scene/Makefile.inc
include %D%/anim/Makefile.inc
include %D%/format/Makefile.inc
include %D%/format/atlas/Makefile.inc
include %D%/format/cocos/Makefile.inc

lib_LTLIBRARIES += %D%/libceltree.la
%C%_libceltree_la_SOURCES =
%C%_libceltree_la_LIBADD = %D%/libcore.la
%C%_libceltree_la_LDFLAGS = $(AM_LDFLAGS) $(LIBRARY_LDFLAGS) \
	-Wl,--version-script=$(srcdir)/%D%/libceltree.sym
EXTRA_%C%_libceltree_la_DEPENDENCIES = %D%/libceltree.sym
EXTRA_DIST += %D%/libceltree.sym

pkgconfig_DATA += %D%/celtree.pc
pkginclude_HEADERS += \
	%D%/celtree/atlas.h \
	%D%/celtree/base.h \
	%D%/celtree/camera.h \
	%D%/celtree/celtree.h \
	%D%/celtree/clip.h \
	%D%/celtree/geom.h \
	%D%/celtree/measure.h \
	%D%/celtree/node.h \
	%D%/celtree/property.h \
	%D%/celtree/scene.h \
	%D%/celtree/transform.h
