#ifndef CELTREE_CELTREE_H
#define CELTREE_CELTREE_H
#include <celtree/atlas.h>
#include <celtree/base.h>
#include <celtree/camera.h>
#include <celtree/clip.h>
#include <celtree/geom.h>
#include <celtree/measure.h>
#include <celtree/node.h>
#include <celtree/path.h>
#include <celtree/property.h>
#include <celtree/scene.h>
#include <celtree/setters.h>
#include <celtree/tilemap.h>
#include <celtree/transform.h>
#endif
