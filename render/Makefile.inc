noinst_LTLIBRARIES += %D%/librender.la
%C%_librender_la_LIBADD = lib/libcore.la $(RENDER_LIBS)
%C%_librender_la_SOURCES =

include %D%/image/Makefile.inc
include %D%/svg/Makefile.inc
include %D%/paint/Makefile.inc
include %D%/tree/Makefile.inc
include %D%/golden/Makefile.inc
include %D%/golden/blame/Makefile.inc
include %D%/golden/report/Makefile.inc
include %D%/golden/suite/Makefile.inc
include %D%/sheet/Makefile.inc
include %D%/canvas/Makefile.inc
include %D%/selftest/Makefile.inc
include %D%/node/Makefile.inc
include %D%/cli/Makefile.inc

lib_LTLIBRARIES += %D%/libceltree-render.la
%C%_libceltree_render_la_SOURCES =
%C%_libceltree_render_la_LIBADD = $(%C%_librender_la_OBJECTS) lib/libceltree.la \
	$(RENDER_LIBS) $(CORE_LIBS) -lm
%C%_libceltree_render_la_LDFLAGS = $(LIBRARY_LDFLAGS)
if ELF
%C%_libceltree_render_la_LDFLAGS += -Wl,--version-script=%D%/libceltree-render.sym
endif
%C%_libceltree_render_la_DEPENDENCIES = $(%C%_librender_la_OBJECTS) lib/libceltree.la \
	%D%/libceltree-render.sym
CLEANFILES += %D%/libceltree-render.sym

%D%/libceltree-render.sym: lib/exports.awk $(pkginclude_HEADERS)
	$(AM_V_GEN)$(AWK) -f $(srcdir)/lib/exports.awk $(srcdir)/%D%/celtree/*.h >$@

schemadir = $(pkgdatadir)
schema_DATA = docs/project.schema.json

cmakedir = $(libdir)/cmake/celtree
cmake_DATA = %D%/celtree-config.cmake %D%/celtree-config-version.cmake
EXTRA_DIST += %D%/celtree-config.cmake.in %D%/celtree-config-version.cmake.in
CLEANFILES += $(cmake_DATA)
CMAKE_VALUES = -e 's|[@]libdir@|$(libdir)|' -e 's|[@]includedir@|$(includedir)|' \
	-e 's|[@]VERSION@|$(VERSION)|' -e 's|[@]CORE_LIBS@|$(CORE_LIBS)|' \
	-e 's|[@]RENDER_LIBS@|$(RENDER_LIBS) $(LIBS)|'

%D%/celtree-config.cmake: %D%/celtree-config.cmake.in Makefile
	$(AM_V_GEN)sed $(CMAKE_VALUES) $(srcdir)/$@.in >$@
%D%/celtree-config-version.cmake: %D%/celtree-config-version.cmake.in Makefile
	$(AM_V_GEN)sed $(CMAKE_VALUES) $(srcdir)/$@.in >$@

pkgconfig_DATA += %D%/celtree-render.pc
pkginclude_HEADERS += \
	%D%/celtree/check.h \
	%D%/celtree/diff.h \
	%D%/celtree/font.h \
	%D%/celtree/golden.h \
	%D%/celtree/image.h \
	%D%/celtree/project.h \
	%D%/celtree/render.h \
	%D%/celtree/renderer.h \
	%D%/celtree/sequence.h \
	%D%/celtree/sheet.h
