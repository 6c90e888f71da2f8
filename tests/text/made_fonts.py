"""Small fonts of our own. Run with a folder's name, it saves them there."""

import string
import sys

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation


def box(right, top=500, left=0, bottom=0):
    pen = TTGlyphPen(None)
    if right:
        pen.moveTo((left, bottom))
        for point in ((left, top), (right, top), (right, bottom)):
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def build(family, glyphs, characters, advance=1000, **os2):
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(key): name for key, name in characters.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {name: (advance, getattr(glyph, "xMin", 0)) for name, glyph in glyphs.items()})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    builder.setupOS2(**{"usWeightClass": 400, "fsType": 0, **os2})
    builder.setupPost()
    return builder


def bars(width=300, family="Bars", **os2):
    """A font whose "a" is a bar, kerned against itself, and whose emoji has no outline."""
    builder = build(family, {".notdef": box(100), "a": box(width), "face": box(0)},
                    {"a": "a", "😀": "face"}, **os2)
    builder.addOpenTypeFeatures("feature kern { pos a a -200; } kern;")
    return builder


def axes():
    """The "I" is a bar 200 wide that advances 400. Each axis adds to both; slnt leans it."""
    def wider(by):
        return [(0, 0), (0, 0), (by, 0), (by, 0), (0, 0), (by, 0), (0, 0), (0, 0)]

    builder = build("Axes", {".notdef": box(100), "I": box(200)}, {"I": "I"}, advance=400)
    builder.setupFvar([("wght", 100, 400, 900, "Weight"), ("wdth", 50, 100, 150, "Width"),
                       ("opsz", 20, 20, 60, "Size"), ("slnt", -10, 0, 0, "Slant")], [])
    builder.setupGvar({"I": [
        TupleVariation({"wght": (0, 1, 1)}, wider(500)),
        TupleVariation({"wght": (-1, -1, 0)}, wider(-150)),
        TupleVariation({"wdth": (0, 1, 1)}, wider(200)),
        TupleVariation({"wdth": (-1, -1, 0)}, wider(-100)),
        TupleVariation({"opsz": (0, 1, 1)}, wider(-80)),
        TupleVariation({"slnt": (-1, -1, 0)}, [(0, 0), (300, 0), (300, 0)] + [(0, 0)] * 5)]})
    return builder


def solid(entry, alpha=1):
    return {"Format": 2, "PaletteIndex": entry, "Alpha": alpha}


def inside(paint, glyph="square"):
    return {"Format": 10, "Glyph": glyph, "Paint": paint}


def gradient(kind, extend="pad", offsets=(0, 1), **numbers):
    stops = [{"StopOffset": offset, "PaletteIndex": i, "Alpha": 1}
             for i, offset in enumerate(offsets)]
    return inside({"Format": kind, "ColorLine": {"Extend": extend, "ColorStop": stops}, **numbers})


def moved(kind, **numbers):
    return {"Format": kind, "Paint": inside(solid(1), "bar"), **numbers}


def mixed(mode):
    return {"Format": 32, "CompositeMode": mode, "SourcePaint": inside(solid(2), "bar"),
            "BackdropPaint": inside(solid(0, 0.75), "post")}


LINE = {"x0": 200, "y0": 0, "x1": 600, "y1": 0, "x2": 200, "y2": 500}
RINGS = {"x0": 400, "y0": 400, "r0": 50, "x1": 400, "y1": 400, "r1": 250}
CENTRE = {"centerX": 400, "centerY": 400}
PAINTS = dict(zip(string.ascii_lowercase, [
    inside(solid(0)), inside(solid(0xffff, 0.5)),
    {"Format": 1, "Layers": [inside(solid(0)), inside(solid(1), "bar")]},
    gradient(4, **LINE), gradient(4, "reflect", **{**LINE, "x2": 500}),
    gradient(4, "pad", (-0.5, 0.5, 1.5), **LINE), gradient(6, **RINGS),
    gradient(6, "reflect", (0.25, 0.75), **{**RINGS, "x0": 350}),
    gradient(8, **CENTRE, startAngle=0, endAngle=360),
    gradient(8, "reflect", **CENTRE, startAngle=30, endAngle=120),
    {"Format": 11, "Glyph": "c"},
    moved(12, Transform={"xx": 0.5, "yx": 0.25, "xy": 0, "yy": 1, "dx": 100, "dy": -100}),
    moved(14, dx=100, dy=-200), moved(16, scaleX=0.5, scaleY=1.5),
    moved(18, scaleX=0.5, scaleY=1.5, **CENTRE), moved(20, scale=0.5),
    moved(22, scale=0.5, **CENTRE), moved(24, angle=10), moved(26, angle=60, **CENTRE),
    moved(28, xSkewAngle=-10, ySkewAngle=10), moved(30, xSkewAngle=30, ySkewAngle=0, **CENTRE),
    mixed("src_in"), mixed("xor"), mixed("multiply"), mixed("dest_over"), inside(solid(2))]))


def paints(glyphs=None):
    """A COLRv1 font with another kind of paint for each letter. The "z" has a clip box."""
    glyphs = glyphs or PAINTS
    builder = build("Paints", {".notdef": box(100), "square": box(800, 800),
                               "bar": box(750, 500, 0, 250), "post": box(500, 800, 250),
                               **{name: box(0) for name in PAINTS}},
                    {name: name for name in PAINTS})
    builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1), (0, 1, 0, 1)]])
    builder.setupCOLR(glyphs, version=1,
                      clipBoxes={"z": (0, 0, 500, 250)} if "z" in glyphs else None)
    return builder


if __name__ == "__main__":
    for font in (bars, axes, paints):
        font().save(f"{sys.argv[1]}/{font.__name__}.ttf")
