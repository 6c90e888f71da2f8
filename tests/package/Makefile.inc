PACKAGE_TESTS = %D%/test_docs.py %D%/test_interface.py
TESTS += $(PACKAGE_TESTS)
EXTRA_DIST += $(PACKAGE_TESTS)

# It links only if the command needs nothing but the exported API.
check_PROGRAMS += %D%/shared-celtree
%C%_shared_celtree_SOURCES =
%C%_shared_celtree_LDADD = $(celtree_OBJECTS) render/libceltree-render.la lib/libceltree.la $(CORE_LIBS) -lm
