TESTS += %D%/test_images.py %D%/test_svg.py
EXTRA_DIST += %D%/test_images.py %D%/test_svg.py
