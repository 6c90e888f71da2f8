check_PROGRAMS += %D%/atlas-read %D%/layout %D%/on-disk %D%/packer
%C%_atlas_read_LDADD = $(CORE_TEST_LIBS)
%C%_layout_LDADD = $(RENDER_TEST_LIBS)
%C%_on_disk_LDADD = $(RENDER_TEST_LIBS)
%C%_packer_LDADD = $(RENDER_TEST_LIBS)

TESTS += %D%/atlas-read %D%/layout %D%/on-disk %D%/packer %D%/test_pack.py %D%/test_unpack.py
EXTRA_DIST += %D%/test_pack.py %D%/test_unpack.py
