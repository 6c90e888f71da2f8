"""No SVG aborts or hangs the process. SVG_SEEDS=2000 tries more random files."""

import os
import random
import subprocess

from cases import BOX, checks, filtered, svg
from command import CommandTest, needs

USUAL = "0 1 2 3 .5 8 20 40 -1 -9 50% 120%".split()
ODD = "1e-30 1e-7 .001 1e4 -1e5 3e6 1e9 -1e12 1e30 1e39 9e9em x".split()
IDS = "pcmfgkab"
STEPS = {
    "feOffset": "dx dy", "feGaussianBlur": "stdDeviation", "feTile": "", "feFlood": "",
    "feMorphology": "radius", "feDropShadow": "dx stdDeviation", "feDisplacementMap": "scale",
    "feTurbulence stitchTiles='stitch'": "baseFrequency numOctaves seed", "feImage href='#a'": "",
    "feComposite operator='arithmetic'": "k1 k4", "feMerge": "", "feBlend": "",
    "feConvolveMatrix kernelMatrix='1 2 3 4 5 6 7 8 9'": "targetX divisor kernelUnitLength order",
    "feDiffuseLighting": "surfaceScale kernelUnitLength", "feComponentTransfer": "",
    "feSpecularLighting": "specularExponent kernelUnitLength", f"feImage href='{checks()}'": ""}
PARTS = {"fePointLight": "x y z", "feSpotLight": "z pointsAtX limitingConeAngle",
         "feFuncA type='table'": "tableValues", "feFuncR type='gamma'": "exponent",
         "feMergeNode": ""}
FRAME = "x y width height"


class Maker(random.Random):
    def number(self):
        return self.choice(ODD if self.random() < 0.06 else USUAL)

    def numbers(self, count):
        return " ".join(self.number().rstrip("%") for _ in range(count))

    def tag(self, start, names="", content="", chance=0.7):
        given = "".join(f" {name}='{self.number()}'" for name in names.split()
                        if self.random() < chance)
        return f"<{start}{given}>{content}</{start.split()[0]}>"

    def units(self, *names):
        return "".join(f" {name}Units='{self.choice(['userSpaceOnUse', 'objectBoundingBox'])}'"
                       for name in names)

    def transform(self):
        return self.choice([f"matrix({self.numbers(6)})", f"scale({self.numbers(2)})", "rotate(30)",
                            f"translate({self.numbers(2)})", f"skewX({self.numbers(1)})"])

    def view_box(self):
        return f" viewBox='{self.numbers(4)}'" * (self.random() < 0.5)

    def looks(self):
        return "".join(f" {name}='{value}'" for name, value in {
            "fill": self.choice(["url(#p)", "url(#g)", "context-fill"]), "mask": "url(#m)",
            "stroke": self.choice(["red", "url(#p)", "url(#g)"]), "clip-path": "url(#c)",
            "filter": self.choice(["url(#f)", "url(#f)", f"blur({self.numbers(1)}px)"]),
            "marker-mid": "url(#k)", "transform": self.transform(), "opacity": ".5",
            "stroke-dasharray": self.numbers(2), "stroke-width": self.number(),
            "font-size": self.number(), "letter-spacing": self.number(),
            "vector-effect": "non-scaling-stroke"}.items()
            if self.random() < (0.4 if name == "filter" else 0.15))

    def content(self, depth=0):
        return "".join(self.element(depth) for _ in range(self.randint(0, 2)))

    def element(self, depth):
        start, names, content = self.choice([
            ("rect", FRAME + " rx", ""), ("rect width='30' height='20'", "x y", ""),
            ("circle", "cx r", ""), ("text", "x dy", "ab"), (f"image href='{checks()}'", FRAME, ""),
            (f"path d='M{self.numbers(4)}A{self.numbers(3)} 0 1 {self.numbers(2)}z'", "", ""),
            (f"use href='#{self.choice(IDS)}'", FRAME, ""), ("g", "", None),
            ("svg" + self.view_box(), FRAME, None)])
        return self.tag(start + self.looks(), names,
                        self.content(depth + 1) if content is None and depth < 3 else content or "")

    def step(self):
        start, names = self.choice(list(STEPS.items()))
        frame = "".join(f" {name}='{self.number()}'" for name in FRAME.split()
                        if self.random() < 0.2)
        return self.tag(start + frame, names, self.tag(*self.choice(list(PARTS.items()))), 0.5)

    def file(self):
        return svg("<defs>" + "".join([
            self.tag("filter id='f'" + self.units("filter", "primitive"), FRAME,
                     "".join(self.step() for _ in range(self.randint(0, 3))), 0.2),
            self.tag(f"pattern id='p' patternTransform='{self.transform()}'" + self.view_box()
                     + self.units("pattern", "patternContent"), FRAME, self.content(2), 0.9),
            self.tag(f"radialGradient id='g' gradientTransform='{self.transform()}' "
                     "spreadMethod='repeat'" + self.units("gradient"), "r fx fr",
                     "<stop/><stop offset='1' stop-color='red'/>"),
            self.tag("clipPath id='c'" + self.units("clipPath") + self.looks(), "",
                     self.content(2)),
            self.tag("mask id='m'" + self.units("mask", "maskContent"), FRAME,
                     self.content(2), 0.2),
            self.tag("marker id='k'" + self.view_box(), "markerWidth refX orient", self.content(2)),
            self.tag("g id='a'", "", self.content(1)),
            self.tag("symbol id='b'" + self.view_box(), "", self.content(1))])
            + "</defs>" + "".join(self.element(0) for _ in range(5)))


def chain(link, count, body):
    return svg("<defs>" + "".join(link.format(i, i + 1) for i in range(count)) + f"</defs>{body}")


@needs("limits")
class Limits(CommandTest):
    def outcome(self, content, *options):
        self.write("a.svg", content)
        # Cairo and librsvg leak on some of these.
        leaky = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}
        return subprocess.run([os.environ["CELTREE"], "render", "a.svg", "-o", "out.png", *options],
                              cwd=self.folder, capture_output=True, text=True, timeout=120,
                              env=leaky)

    def test_random_files_are_drawn_or_refused(self):
        codes = []
        for seed in range(int(os.environ.get("SVG_SEEDS", 60))):
            run = self.outcome(Maker(seed).file(), "--scale", ("1", "0.1", "3.3")[seed % 3])
            self.assertIn(run.returncode, (0, 2), f"seed {seed}: {run.stderr}")
            codes.append(run.returncode)
        self.assertGreater(codes.count(0), len(codes) / 3)

    def test_what_would_never_end_is_past_a_limit(self):
        use, clip = '<use href="#a0"/>', f'{BOX} mask="url(#a0)"/>'
        doubling = "".join(f"--a{i}: var(--a{i + 1}) var(--a{i + 1});" for i in range(30))
        for content in [
                chain('<g id="a{0}"><use href="#a{1}"/></g>', 5000, use),
                chain('<g id="a{0}"><use href="#a{1}"/><use href="#a{1}"/></g>', 60, use),
                chain('<mask id="a{0}">' + BOX + ' mask="url(#a{1})"/></mask>', 5000, clip),
                chain('<linearGradient id="a{0}" href="#a{1}"/>', 5000, f'{BOX} fill="url(#a0)"/>'),
                svg(f'{BOX} style="{doubling} --a30: 1; fill: var(--a0)"/>'),
                svg("<style>" + ":not(" * 5000 + "a" + ")" * 5000 + "{fill: red}</style>"),
                svg("<svg>" * 390 + "</svg>" * 390),
                svg("<style>" + "@media all {" * 5000 + "</style>"),
                svg('<path d="M0 0H3e6" stroke="red" stroke-dasharray=".2"/>'),
                svg('<path d="M0 0L1e12 9L9 -1e12"/>')]:
            run = self.outcome(content)
            self.assertEqual(run.returncode, 2, content[:200])
            self.assertIn("limit", run.stderr)

    def test_what_aborts_librsvg_is_drawn(self):
        for content in [
                filtered('<feTurbulence baseFrequency="1e30" numOctaves="2000000000"/>'),
                filtered('<feOffset dx="1e30" dy="-3e9"/>'),
                filtered("<feOffset/><feTile/>", shape='<svg viewBox="0 120 8 40"'),
                filtered('<feConvolveMatrix kernelMatrix="1" order="1" kernelUnitLength="1e6"/>'),
                svg(f'{BOX} fill="hsl(1e38, 50%, 50%)"/>'),
                svg('<style>:lang("x-"), :lang("-") {fill: red}</style><text y="9">a</text>'),
                svg('<text font-size="1e9" xml:lang="-">a</text>')]:
            run = self.outcome(content)
            self.assertEqual(run.returncode, 0, content + run.stderr)
