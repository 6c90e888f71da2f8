/* libceltree-render: images, drawing, golden tests and sprite sheets. */
#ifndef CELTREE_RENDER_H
#define CELTREE_RENDER_H

#include <celtree/celtree.h>

#include <celtree/canvas-golden.h>
#include <celtree/canvas.h>
#include <celtree/diff.h>
#include <celtree/font.h>
#include <celtree/golden.h>
#include <celtree/image.h>
#include <celtree/project.h>
#include <celtree/renderer.h>
#include <celtree/report.h>
#include <celtree/selftest.h>
#include <celtree/sequence.h>
#include <celtree/sheet.h>

#endif
