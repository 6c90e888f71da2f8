TESTS += %D%/test_svg.py
EXTRA_DIST += %D%/test_svg.py
