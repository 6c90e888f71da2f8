ACLOCAL_AMFLAGS = -I build-aux/m4

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers -Werror=switch \
	-Werror=implicit-function-declaration $(WERROR)

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/lib -I$(srcdir)/render -I$(srcdir)/tests -I. \
	$(CORE_CFLAGS) $(RENDER_CFLAGS) $(CHECK_CFLAGS)
# Without fused multiply-add, pixels are the same on every CPU.
# Pairing up the x and y of points that are passed by value only stalls loads.
AM_CFLAGS = -std=c11 -pthread -fvisibility=hidden -ffp-contract=off -fno-math-errno \
	-fno-tree-slp-vectorize -fno-semantic-interposition $(WARNINGS)
LIBRARY_LDFLAGS = $(AM_LDFLAGS) -version-info 2:0:2 -no-undefined
if ELF
AM_LDFLAGS = -Wl,--as-needed
# "-z defs" catches a stray call to Cairo in the core.
LIBRARY_LDFLAGS += -Wl,-z,defs -Wl,--no-undefined-version
endif

lib_LTLIBRARIES =
noinst_LTLIBRARIES =
check_PROGRAMS =
pkgconfig_DATA =
pkginclude_HEADERS =
BUILT_SOURCES =
CLEANFILES =
DISTCLEANFILES = font-folders.h
TESTS =
EXTRA_DIST = CHANGELOG.md LICENSE README.md dev docs packaging tests/fresh-root .clang-format .clang-tidy .flake8

include lib/Makefile.inc
include render/Makefile.inc
include samples/Makefile.inc
include tests/Makefile.inc

dist_pkgdata_DATA = docs/scene.schema.json
dist_man_MANS = docs/celtree.1

# packaging/product.py links the library of a package with these.
.PHONY: print-libraries
print-libraries:
	@echo $(LDFLAGS) $(RENDER_LIBS) $(CORE_LIBS) $(LIBS) -lm -pthread
