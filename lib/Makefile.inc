# The tests and the command link these objects directly.
noinst_LTLIBRARIES += %D%/libcore.la
%C%_libcore_la_LIBADD = $(CORE_LIBS) -lm
%C%_libcore_la_SOURCES =
# The version script decides what is exported.
%C%_libcore_la_CFLAGS = $(AM_CFLAGS) -fvisibility=default
# Its one C++ file needs no C++ runtime, so it is linked as C.
%C%_libcore_la_LINK = $(LINK)
AM_CXXFLAGS = -std=c++11 -fno-exceptions -fno-rtti -fvisibility=hidden -DNDEBUG -Wall -Wextra $(WERROR)

include %D%/base/Makefile.inc
include %D%/geom/Makefile.inc
include %D%/filter/Makefile.inc
include %D%/value/Makefile.inc
include %D%/kind/Makefile.inc
include %D%/scene/Makefile.inc
include %D%/anim/Makefile.inc
include %D%/format/Makefile.inc
include %D%/format/atlas/Makefile.inc
include %D%/format/aseprite/Makefile.inc
include %D%/format/cocos/Makefile.inc
include %D%/format/ldtk/Makefile.inc
include %D%/format/svg/Makefile.inc
include %D%/format/tiled/Makefile.inc

lib_LTLIBRARIES += %D%/libceltree.la
%C%_libceltree_la_SOURCES =
%C%_libceltree_la_LIBADD = %D%/libcore.la
%C%_libceltree_la_LDFLAGS = $(LIBRARY_LDFLAGS)
if ELF
%C%_libceltree_la_LDFLAGS += -Wl,-Bsymbolic -Wl,--version-script=%D%/libceltree.sym
EXTRA_%C%_libceltree_la_DEPENDENCIES = %D%/libceltree.sym
endif
EXTRA_DIST += %D%/exports.awk
CLEANFILES += %D%/libceltree.sym

%D%/libceltree.sym: %D%/exports.awk $(pkginclude_HEADERS) $(render_librender_la_OBJECTS)
	$(AM_V_GEN)$(NM) $$(echo $(render_librender_la_OBJECTS) | sed 's|\([^/]*\)\.lo|.libs/\1.o|g') | \
		$(AWK) -v private=CELTREE_PRIVATE_$(VERSION) -f $(srcdir)/%D%/exports.awk \
		$(srcdir)/%D%/celtree/*.h - >$@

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
	%D%/celtree/path.h \
	%D%/celtree/property.h \
	%D%/celtree/scene.h \
	%D%/celtree/setters.h \
	%D%/celtree/transform.h
