COMMAND_TESTS = \
	%D%/test_convert.py \
	%D%/test_filters.py \
	%D%/test_inspect.py \
	%D%/test_render.py \
	%D%/test_same_pixels.py \
	%D%/test_scene_files.py \
	%D%/test_schema.py \
	%D%/test_sprites.py \
	%D%/test_systems.py \
	%D%/test_text.py \
	%D%/test_units.py
TESTS += $(COMMAND_TESTS)
EXTRA_DIST += $(COMMAND_TESTS)
