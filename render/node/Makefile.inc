include render/golden/canvas/Makefile.inc

# "make addon" links the npm package's addon from this build's objects, as celtree.node. Nothing else
# needs Node.js. install.js, which compiles the package, asks for it too.
EXTRA_LTLIBRARIES = %D%/celtree.la
%C%_celtree_la_SOURCES = \
	%D%/addon/addon.c \
	%D%/addon/addon.h \
	%D%/addon/attributes.c \
	%D%/addon/canvas.c \
	%D%/addon/commands.c \
	%D%/addon/fonts.c \
	%D%/addon/golden.c \
	%D%/addon/handle.c \
	%D%/addon/output.c \
	%D%/addon/owner.c \
	%D%/addon/paints.c \
	%D%/addon/pdf.c \
	%D%/addon/place-scene.c \
	%D%/addon/scene.c \
	%D%/addon/sheet.c \
	%D%/addon/values.c \
	%D%/addon/warnings.c
%C%_celtree_la_CPPFLAGS = $(AM_CPPFLAGS) -isystem $(NODE_API_INCLUDE)
%C%_celtree_la_LIBADD = render/librender.la
%C%_celtree_la_LDFLAGS = $(AM_LDFLAGS) -module -avoid-version -shrext .node -rpath '$(abs_builddir)'

NODE_API_INCLUDE = node-api/node_modules/node-api-headers/include
if ELF
# The library's threads may outlive the worker that loaded it, so it is never unloaded.
%C%_celtree_la_LDFLAGS += -Wl,-Bsymbolic -Wl,-z,nodelete
endif
$(%C%_celtree_la_OBJECTS): node-api/stamp
node-api/stamp:
	$(AM_V_GEN)npm install --silent --no-save --prefix node-api node-api-headers@1 && : >$@

.PHONY: addon
addon: celtree.node
celtree.node: %D%/celtree.la
	$(AM_V_GEN)cp %D%/.libs/celtree.node $@.tmp && mv $@.tmp $@

CLEANFILES += celtree.node %D%/celtree.la
EXTRA_DIST += package.json %D%/browser.js %D%/command.js %D%/index.d.ts %D%/index.js %D%/install.js %D%/src \
	%D%/setup.d.ts %D%/setup.js %D%/test.d.ts %D%/test.js
