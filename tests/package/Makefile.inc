PACKAGE_TESTS = %D%/test_docs.py %D%/test_interface.py
TESTS += $(PACKAGE_TESTS)
EXTRA_DIST += $(PACKAGE_TESTS)

# It links only if the command needs nothing but the exported API and the system's folder.
check_PROGRAMS += %D%/shared-celtree
%C%_shared_celtree_SOURCES =
%C%_shared_celtree_LDADD = $(celtree_OBJECTS) render/libceltree-render.la lib/libceltree.la $(CORE_LIBS) -lm \
	lib/base/libcore_la-error.lo lib/base/libcore_la-text.lo \
	lib/base/system/libcore_la-posix-files.lo lib/base/system/libcore_la-posix-process.lo

# The package is used where it was staged, so it must not depend on its prefix.
EXTRA_DIST += %D%/cmake
.PHONY: check-cmake
check-cmake: all
	rm -rf cmake-check
	$(MAKE) $(AM_MAKEFLAGS) -s install DESTDIR='$(abs_builddir)/cmake-check/root' >/dev/null
	cmake -S $(srcdir)/%D%/cmake -B cmake-check/build \
		-Dceltree_DIR='$(abs_builddir)/cmake-check/root$(cmakedir)'
	cmake --build cmake-check/build
	cd cmake-check/build && ctest --output-on-failure
	readelf -d cmake-check/build/sheet-tool | grep -q libceltree-render
	! readelf -d cmake-check/build/sheet-tool-static | grep libceltree
	rm -rf cmake-check
