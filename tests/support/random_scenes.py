"""Seeded random scenes, drawn with the art of Block Dash."""

import random
from pathlib import Path

ART = Path(__file__).resolve().parents[2] / "samples/block-dash/art"
WIDTH, HEIGHT = 320, 240
BLENDS = """source-in source-out source-atop destination-over destination-in destination-out
    destination-atop lighter copy xor multiply screen overlay darken lighten hard-light soft-light
    difference exclusion hue saturation color luminosity""".split()
THEMES = ["shapes", "strokes", "paints", "sprites", "layers", "blends", "text", "mixed",
          "filters"]


class Generator:
    def __init__(self, seed, theme):
        self.random = random.Random(f"{seed} {theme}")
        self.theme = theme

    def number(self, low, high):
        return round(self.random.uniform(low, high), 2)

    def pick(self, *choices):
        return self.random.choice(choices)

    def maybe(self, chance, **keys):
        return keys if self.random.random() < chance else {}

    def has(self, *themes):
        return self.theme in (*themes, "mixed")

    def colour(self):
        return f"#{self.random.randrange(1 << 24):06x}" + self.pick("", "", "", "c0", "70")

    def point(self):
        return [self.number(-45, 45), self.number(-45, 45)]

    def image(self):
        return str(ART / self.pick("coin.png", "crate.png", "grass.png", "sword.png"))

    def paint(self):
        if not self.has("paints"):
            return self.colour()
        stops = [[self.number(0, 1), self.colour()] for _ in range(self.pick(1, 2, 3, 3))]
        repeat = self.pick("repeat", "repeat", "repeat-x", "repeat-y", "no-repeat")
        return self.pick(
            self.colour(),
            {"type": "linear", "from": self.point(), "to": self.point(), "stops": stops},
            {"type": "radial", "from": [*self.point(), self.number(0, 20)],
             "to": [*self.point(), self.number(20, 120)], "stops": stops},
            {"type": "conic", "center": self.point(), "rotation": self.number(-7, 7),
             "stops": stops},
            {"type": "pattern", "image": self.image(), "repeat": repeat})

    def path(self):
        def points(count):
            return " ".join("{} {}".format(*self.point()) for _ in range(count))

        def step():
            arc = (f"A{self.number(5, 60)} {self.number(5, 60)} {self.number(0, 360)} "
                   f"{self.pick(0, 1)} {self.pick(0, 1)} {points(1)}")
            return self.pick(f"L{points(1)}", f"l{points(1)}", f"H{self.number(-45, 45)}", arc,
                             f"v{self.number(-45, 45)}", f"Q{points(2)}", f"C{points(3)}",
                             f"S{points(2)}", f"T{points(1)}")
        return f"M{points(1)}" + "".join(step() for _ in range(3)) + self.pick("", "Z")

    def style(self):
        stroke = {"stroke": self.paint(), "lineWidth": self.number(1.5, 9),
                  "lineJoin": self.pick("miter", "round", "bevel"),
                  "lineCap": self.pick("butt", "round", "square")}
        if self.theme == "strokes":
            dashes = [self.number(4, 20) for _ in range(self.pick(1, 2, 3))]
            return {**stroke, **self.maybe(0.5, lineDash=dashes, lineDashOffset=self.number(-9, 9)),
                    **self.maybe(0.3, miterLimit=self.number(1, 4))}
        return {"fill": self.paint(), **self.maybe(0.3, **stroke)}

    def box(self):
        return {"width": self.number(15, 90), "height": self.number(15, 90),
                "anchorX": self.pick(0, 0.5, 1), "anchorY": self.pick(0, 0.5)}

    def shape(self):
        radius = self.pick(0, self.number(2, 50), [self.number(0, 30) for _ in range(4)])
        return {**self.pick({"type": "rect", "radius": radius, **self.box()},
                            {"type": "ellipse", **self.box()},
                            {"type": "path", "d": self.path(),
                             "fillRule": self.pick("nonzero", "evenodd")}), **self.style()}

    def sprite(self):
        form = self.pick({}, {}, self.box(), {"width": self.number(20, 90)},
                         {"source": [3, 2, 17, 14], **self.box()},
                         {"slice": [5, 6, 7, 8], **self.box()},
                         {"tiled": True, **self.box()})
        return {"type": "sprite", "image": self.image(), **form,
                **self.maybe(0.2, tint=self.colour()), **self.maybe(0.2, smoothing=False)}

    def text(self):
        font = self.pick("", "bold ") + f"{self.number(14, 30)}px DejaVu "
        font += self.pick("Sans", "Serif")
        return {"type": "text", "font": font, "fill": self.colour(),
                "text": self.pick("Score 1024", "AVATAR <b>&", "two\nlines", "Ελλάδα", "office"),
                "textAlign": self.pick("start", "end", "left", "right", "center"),
                "textBaseline": self.pick("alphabetic", "top", "hanging", "middle", "ideographic",
                                          "bottom"),
                **self.maybe(0.2, letterSpacing=self.number(-1, 4)),
                **self.maybe(0.2, direction="rtl")}

    def filter(self):
        amount = self.pick(self.number(0, 1.8), f"{self.number(0, 120)}%", "")
        return self.pick(
            f"blur({self.number(0.8, 5)}px)", f"hue-rotate({self.number(-360, 360)}deg)",
            f"drop-shadow({self.pick(-9, 0, 4)}px 6px {self.number(0, 5)}px {self.colour()})",
            *(f"{name}({amount})" for name in ("brightness", "contrast", "grayscale", "invert",
                                               "opacity", "saturate", "sepia")))

    def effects(self):
        if self.theme == "filters":
            return self.maybe(0.7, filter=" ".join(self.filter() for _ in range(self.pick(1, 3))))
        if self.theme == "blends":
            return {**self.maybe(0.4, blend=self.pick(*BLENDS)), **self.maybe(0.3, isolate=True),
                    **self.maybe(0.3, opacity=self.number(0.3, 1))}
        if not self.has("layers"):
            return {}
        shadow = {"color": self.colour(), "blur": self.pick(0, self.number(1, 20)),
                  "offsetX": self.pick(-9, 0, 4), "offsetY": self.pick(-3, 6, 12)}
        return {**self.maybe(0.2, opacity=self.number(0.2, 1)), **self.maybe(0.15, shadow=shadow),
                **self.maybe(0.15, blur=self.number(0.8, 6)), **self.maybe(0.1, clip=self.path()),
                **self.maybe(0.1, mask=self.shape(), maskInverted=self.pick(True, False)),
                **self.maybe(0.1, fade={"near": 10, "far": 120, "min": 0.2}),
                **self.maybe(0.1, blend=self.pick("multiply", "screen", "lighter"))}

    def placement(self):
        return {**self.maybe(0.5, rotation=self.number(-3.2, 3.2)),
                **self.maybe(0.3, scaleX=self.number(0.7, 1.5) * self.pick(1, 1, -1),
                             scaleY=self.number(0.7, 1.5)),
                **self.maybe(0.1, skewX=self.number(-0.5, 0.5)),
                **self.maybe(0.2, alpha=self.number(0.3, 1), zIndex=self.pick(-1, 1))}

    def node(self, depth, x, y):
        makers = {"sprites": [self.sprite], "text": [self.text],
                  "layers": [self.shape, self.sprite], "mixed": [self.shape, self.sprite]}
        node = {**self.pick(*makers.get(self.theme, [self.shape]))(), "x": x, "y": y,
                **self.placement(), **self.effects()}
        if depth < 2 and self.theme != "text" and self.random.random() < 0.4:
            node["children"] = [self.node(depth + 1, *self.point()) for _ in range(2)]
        return node

    def track(self, name):
        key, values = self.pick(
            ("x", [self.number(-50, WIDTH + 50) for _ in range(3)]),
            ("y", [self.number(-50, HEIGHT + 50) for _ in range(3)]),
            ("rotation", [self.number(-3, 3) for _ in range(3)]), ("opacity", [1, 0, 0.7]),
            ("active", [True, False, True]), ("zIndex", [0, 2, -2]), ("blur", [0, 3, 0]),
            ("width", [20, 90, 40]))
        return {"node": name, "property": key, "keys": [[i / 2, v] for i, v in enumerate(values)]}


def random_scene(seed, theme):
    """A scene with a clip called "go" that lasts a second and moves a few of its nodes."""
    generator = Generator(seed, theme)
    nodes = [{**generator.node(0, generator.number(20, WIDTH - 20),
                               generator.number(20, HEIGHT - 20)), "name": f"n{i}"}
             for i in range(5 if theme == "text" else 8)]
    tracks = [generator.track(node["name"]) for node in nodes[::3]]
    return {"width": WIDTH, "height": HEIGHT, "root": {"children": nodes},
            **generator.maybe(0.8, background="#1b2033"),
            "animations": {"go": {"duration": 1, "tracks": tracks}}}
