TEXT_TESTS = %D%/caches %D%/canvas-fonts %D%/many-fonts %D%/shorthand
TEXT_COMMAND_TESTS = %D%/test_finding.py %D%/test_font_files.py %D%/test_lengths.py \
	%D%/test_pdf.py \
	%D%/test_wrapping.py
check_PROGRAMS += $(TEXT_TESTS)
TESTS += $(TEXT_TESTS) $(TEXT_COMMAND_TESTS)
EXTRA_DIST += $(TEXT_COMMAND_TESTS) %D%/made_fonts.py %D%/paints-chromium.png

%C%_caches_LDADD = $(RENDER_TEST_LIBS)
%C%_canvas_fonts_LDADD = $(RENDER_TEST_LIBS)
%C%_many_fonts_LDADD = $(RENDER_TEST_LIBS)
%C%_shorthand_LDADD = $(CORE_TEST_LIBS)
