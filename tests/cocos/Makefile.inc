check_PROGRAMS += %D%/load
%C%_load_SOURCES = %D%/load.c
%C%_load_LDADD = $(CORE_TEST_LIBS)

cocos_scripts = \
	%D%/test_clips.py \
	%D%/test_files.py \
	%D%/test_goldens.py \
	%D%/test_labels.py \
	%D%/test_markup.py \
	%D%/test_prefabs.py \
	%D%/test_sprites.py \
	%D%/test_view.py
TESTS += %D%/load $(cocos_scripts)
EXTRA_DIST += $(cocos_scripts) %D%/project.py
