# "./dev fuzz" builds these in a build folder of their own, with clang and its sanitizers.
FUZZ_TARGETS = %D%/atlas %D%/cocos %D%/cocos-asset %D%/color %D%/font %D%/font-file \
	%D%/image %D%/manifest \
	%D%/markup %D%/path %D%/png-rows %D%/render %D%/scene

EXTRA_PROGRAMS = $(FUZZ_TARGETS)
EXTRA_DIST += %D%/run %D%/seeds %D%/words.dict

FUZZ_LIBS = render/librender.la
FUZZ_SHARED = %D%/fuzz.c %D%/fuzz.h
FUZZ_JSON = $(FUZZ_SHARED) %D%/mutate-json.c
%C%_atlas_SOURCES = %D%/atlas.c $(FUZZ_JSON)
%C%_atlas_LDADD = $(FUZZ_LIBS)
%C%_cocos_SOURCES = %D%/cocos.c $(FUZZ_JSON)
%C%_cocos_LDADD = $(FUZZ_LIBS)
%C%_cocos_asset_SOURCES = %D%/cocos-asset.c $(FUZZ_JSON)
%C%_cocos_asset_LDADD = $(FUZZ_LIBS)
%C%_color_SOURCES = %D%/color.c $(FUZZ_SHARED)
%C%_color_LDADD = $(FUZZ_LIBS)
%C%_font_SOURCES = %D%/font.c $(FUZZ_SHARED)
%C%_font_LDADD = $(FUZZ_LIBS)
%C%_font_file_SOURCES = %D%/font-file.c $(FUZZ_SHARED)
%C%_font_file_LDADD = $(FUZZ_LIBS)
%C%_image_SOURCES = %D%/image.c $(FUZZ_SHARED)
%C%_image_LDADD = $(FUZZ_LIBS)
%C%_manifest_SOURCES = %D%/manifest.c $(FUZZ_JSON)
%C%_manifest_LDADD = $(FUZZ_LIBS)
%C%_markup_SOURCES = %D%/markup.c $(FUZZ_SHARED)
%C%_markup_LDADD = $(FUZZ_LIBS)
%C%_path_SOURCES = %D%/path.c $(FUZZ_SHARED)
%C%_path_LDADD = $(FUZZ_LIBS)
%C%_png_rows_SOURCES = %D%/png-rows.c $(FUZZ_SHARED)
%C%_png_rows_LDADD = $(FUZZ_LIBS)
%C%_render_SOURCES = %D%/render.c $(FUZZ_JSON)
%C%_render_LDADD = $(FUZZ_LIBS)
%C%_scene_SOURCES = %D%/scene.c $(FUZZ_JSON)
%C%_scene_LDADD = $(FUZZ_LIBS)

.PHONY: fuzz
fuzz: $(FUZZ_TARGETS)
	$(srcdir)/%D%/run $$(t='$(TARGETS)'; basename -a $${t:-$(FUZZ_TARGETS)})
