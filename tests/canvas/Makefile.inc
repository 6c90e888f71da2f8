CANVAS_TESTS = %D%/attributes %D%/bitmaps %D%/drawing %D%/queue %D%/record %D%/short-cuts \
	%D%/text
check_PROGRAMS += $(CANVAS_TESTS)
TESTS += $(CANVAS_TESTS)
EXTRA_DIST += %D%/canvases.h

%C%_attributes_LDADD = $(RENDER_TEST_LIBS)
%C%_bitmaps_LDADD = $(RENDER_TEST_LIBS)
%C%_drawing_LDADD = $(RENDER_TEST_LIBS)
%C%_queue_LDADD = $(RENDER_TEST_LIBS)
%C%_record_LDADD = $(RENDER_TEST_LIBS)
%C%_short_cuts_LDADD = $(RENDER_TEST_LIBS)
%C%_text_LDADD = $(RENDER_TEST_LIBS)

FUZZ_TARGETS += tests/fuzz/canvas
tests_fuzz_canvas_SOURCES = tests/fuzz/canvas.c $(FUZZ_SHARED)
tests_fuzz_canvas_LDADD = $(FUZZ_LIBS)
