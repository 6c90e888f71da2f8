"""Every blend, on every route, against the formulas of Compositing and Blending Level 1."""

import os

import numpy as np
from command import CommandTest, scene
from PIL import Image

SIDE = 40

# The factors of the source and of the backdrop, from their alphas.
OPERATORS = {
    "source-over": lambda s, b: (1, 1 - s), "destination-over": lambda s, b: (1 - b, 1),
    "source-in": lambda s, b: (b, 0), "destination-in": lambda s, b: (0, s),
    "source-out": lambda s, b: (1 - b, 0), "destination-out": lambda s, b: (0, 1 - s),
    "source-atop": lambda s, b: (b, 1 - s), "destination-atop": lambda s, b: (1 - b, s),
    "xor": lambda s, b: (1 - b, 1 - s), "lighter": lambda s, b: (1, 1), "copy": lambda s, b: (1, 0),
}


def hard_light(s, b):
    return np.where(s <= 0.5, 2 * s * b, 1 - 2 * (1 - s) * (1 - b))


def soft_light(s, b):
    lighter = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return np.where(s <= 0.5, b - (1 - 2 * s) * b * (1 - b), b + (2 * s - 1) * (lighter - b))


def divide(a, b):
    return a / np.maximum(b, 1e-12)


def luminosity(color):
    return (color @ [0.3, 0.59, 0.11])[..., None]


def with_luminosity(color, model):
    level = luminosity(model)
    color = color + level - luminosity(color)
    low, high = color.min(2, keepdims=True), color.max(2, keepdims=True)
    color = np.where(low < 0, level + divide((color - level) * level, level - low), color)
    return np.where(high > 1, level + divide((color - level) * (1 - level), high - level), color)


def with_saturation(color, model):
    return divide((color - color.min(2, keepdims=True)) * np.ptp(model, 2, keepdims=True),
                  np.ptp(color, 2, keepdims=True))


# What the colours of the source and of the backdrop mix to.
MODES = {
    "multiply": lambda s, b: s * b, "screen": lambda s, b: s + b - s * b,
    "overlay": lambda s, b: hard_light(b, s), "hard-light": hard_light, "soft-light": soft_light,
    "darken": np.minimum, "lighten": np.maximum,
    "color-dodge": lambda s, b: np.minimum(1, divide(b, 1 - s)),
    "color-burn": lambda s, b: 1 - np.minimum(1, divide(1 - b, s)),
    "difference": lambda s, b: abs(s - b), "exclusion": lambda s, b: s + b - 2 * s * b,
    "hue": lambda s, b: with_luminosity(with_saturation(s, b), b),
    "saturation": lambda s, b: with_luminosity(with_saturation(b, s), b),
    "color": with_luminosity, "luminosity": lambda s, b: with_luminosity(b, s),
}

# Pixman rounds these by cutting 0..1 into 256 equal parts, which favours the ends a little.
IN_FLOATS = {"soft-light", "color-dodge", "color-burn", "hue", "saturation", "color", "luminosity"}


def blend(name, source, backdrop):
    """All three pictures are premultiplied, from 0 to 1."""
    s, b = source[..., 3:], backdrop[..., 3:]
    if name in OPERATORS:
        of_source, of_backdrop = OPERATORS[name](s, b)
        return np.minimum(1, source * of_source + backdrop * of_backdrop)
    mixed = MODES[name](divide(source[..., :3], s), divide(backdrop[..., :3], b))
    return source * (1 - b) + backdrop * (1 - s) + np.dstack([mixed, np.ones_like(s)]) * s * b


def premultiplied(rgba):
    """In the whole levels that the renderer keeps."""
    pixels = np.array(rgba, float)
    pixels[..., :3] = np.round(pixels[..., :3] * pixels[..., 3:] / 255)
    return pixels / 255


class Blends(CommandTest):
    def setUp(self):
        super().setUp()
        self.source, self.backdrop = np.random.default_rng(1).integers(0, 256, (2, SIDE, SIDE, 4),
                                                                       np.uint8)
        self.backdrop[:8, :, 3] = self.source[4:12, :, 3] = 255
        self.backdrop[-1, :, 3] = self.source[-2, :, 3] = 0
        self.write("source.png", Image.fromarray(self.source))
        self.write("backdrop.png", Image.fromarray(self.backdrop))

    def assert_true_to_formulas(self, make_nodes, source, names=(*OPERATORS, *MODES), bias=0):
        """Truncating, where rounding is right, would be off by half a level on average."""
        backdrop = {"type": "sprite", "image": "backdrop.png"}
        scenes = [self.write(f"{name}.json",
                             scene(backdrop, *make_nodes(name), width=SIDE, height=SIDE))
                  for name in names]
        for route, flags, more in (("fast", [], {}), ("portable", [], {"CELTREE_NO_SIMD": "1"}),
                                   ("cairo", ["--cairo-only"], {})):
            self.celtree("render", *scenes, "-o", route, *flags, env=os.environ | more)
            for name in names:
                errors = 255 * (premultiplied(self.image(f"{route}/{name}.png"))
                                - blend(name, source, premultiplied(self.backdrop)))
                with self.subTest(route=route, blend=name):
                    self.assertLess(abs(errors).max(), 1.51)
                    self.assertLess(abs(errors.mean((0, 1))).max(),
                                    bias + (0.25 if name in IN_FLOATS else 0.1))

    def test_sprites(self):
        self.assert_true_to_formulas(
            lambda name: [{"type": "sprite", "image": "source.png", "blend": name}],
            premultiplied(self.source))

    def test_layers(self):
        halves = [{"type": "sprite", "image": "source.png", "y": y, "source": [0, y, SIDE, 20]}
                  for y in (0, 20)]
        self.assert_true_to_formulas(lambda name: [{"blend": name, "children": halves}],
                                     premultiplied(self.source))

    def test_partial_coverage_in_the_modes_that_cairo_spoils(self):
        """Cairo rounds the coverage down to a whole level, the same way at every pixel."""
        color = np.uint8([170, 85, 255, 255])
        self.assert_true_to_formulas(
            lambda name: [{"type": "rect", "y": y, "width": SIDE, "height": 102 / 256,
                           "blend": name, "fill": "#" + bytes(color).hex()} for y in range(SIDE)],
            np.full((SIDE, SIDE, 4), 102 / 256 * color / 255), ["color", "luminosity"], bias=0.5)

    def test_colours(self):
        """Each column is a shape, so operators that clear the rest of the frame are left out."""
        # These premultiply to whole levels, which Cairo would otherwise round down.
        colors = self.source[20] // np.uint8([15, 15, 15, 17]) * np.uint8([15, 15, 15, 17])
        self.assert_true_to_formulas(
            lambda name: [{"type": "rect", "x": x, "width": 1, "height": SIDE, "blend": name,
                           "fill": "#" + bytes(color).hex()} for x, color in enumerate(colors)],
            premultiplied([colors] * SIDE),
            [*MODES, *(name for name, factors in OPERATORS.items() if factors(0, 0.5)[1] == 1)])
