# Every test speaks TAP. C tests use Check; tests of the command use Python's unittest.
TEST_EXTENSIONS = .py
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
PY_LOG_DRIVER = $(LOG_DRIVER)
PY_LOG_COMPILER = $(PYTHON) -B $(srcdir)/%D%/support/tap.py
AM_TESTS_ENVIRONMENT = export CELTREE='$(abs_builddir)/celtree' SOURCE_DIR='$(abs_srcdir)' \
	BUILD_DIR='$(abs_builddir)' CC='$(CC)' CXX='$(CXX)' CFLAGS='$(CFLAGS)' \
	CELTREE_FAILURES='$(abs_builddir)/failures' \
	TSAN_OPTIONS='suppressions=$(abs_srcdir)/%D%/support/tsan.supp atexit_sleep_ms=0 die_after_fork=0' \
	LSAN_OPTIONS='suppressions=$(abs_srcdir)/%D%/support/lsan.supp:print_suppressions=0';

check_LTLIBRARIES = %D%/libsupport.la
%C%_libsupport_la_SOURCES = %D%/support/support.c %D%/support/support.h
%C%_libsupport_la_LIBADD = $(CHECK_LIBS)
EXTRA_DIST += %D%/support/command.py %D%/support/likeness.py %D%/support/random_scenes.py \
	%D%/support/assets %D%/support/lsan.supp %D%/support/scenes.h %D%/support/tap.py %D%/support/tsan.supp

CORE_TEST_LIBS = %D%/libsupport.la lib/libcore.la
RENDER_TEST_LIBS = %D%/libsupport.la render/librender.la
include %D%/lib/Makefile.inc
include %D%/render/Makefile.inc
include %D%/command/Makefile.inc
include %D%/text/Makefile.inc
include %D%/frozen/Makefile.inc
include %D%/cocos/Makefile.inc
include %D%/image/Makefile.inc
include %D%/golden/Makefile.inc
include %D%/browser/Makefile.inc
include %D%/package/Makefile.inc
EXTRA_DIST += %D%/packages
include %D%/bench/Makefile.inc
include %D%/lint.inc
include %D%/fuzz/Makefile.inc
include %D%/sheet/Makefile.inc
include %D%/aseprite/Makefile.inc
include %D%/canvas/Makefile.inc
include %D%/maps/Makefile.inc
include %D%/node/Makefile.inc
include %D%/report/Makefile.inc
include %D%/review/Makefile.inc
include %D%/scenes/Makefile.inc
include %D%/svg/Makefile.inc
include %D%/faults/Makefile.inc
