"""A tileset whose every texel differs, and pictures put together from it by Pillow."""

from command import CommandTest
from PIL import Image

SHEET = Image.new("RGBA", (12, 8))
SHEET.putdata([(20 * x + 10, 30 * y + 10, (x * y * 37) % 256, 255)
               for y in range(8) for x in range(12)])
FLIPS = {"d": Image.TRANSPOSE, "h": Image.FLIP_LEFT_RIGHT, "v": Image.FLIP_TOP_BOTTOM}


def tile(number, flips=""):
    """One of six tiles of 4x4, from 1."""
    x, y = (number - 1) % 3 * 4, (number - 1) // 3 * 4
    image = SHEET.crop((x, y, x + 4, y + 4))
    for flip in flips:
        image = image.transpose(FLIPS[flip])
    return image


def picture(size, *placed, background=0):
    image = Image.new("RGBA", size, background)
    for part, x, y in placed:
        layer = Image.new("RGBA", size)
        layer.paste(part, (x, y))
        image.alpha_composite(layer)
    return image


class MapTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("tiles.png", SHEET)

    def render(self, file, *options):
        self.celtree("render", file, "-o", "out.png", "--strict", *options)
        return self.image("out.png")

    def assert_alike(self, actual, expected, levels=0):
        self.assertEqual(actual.size, expected.size)
        first, second = (image.convert("RGBa").tobytes() for image in (actual, expected))
        self.assertLessEqual(max(abs(a - b) for a, b in zip(first, second)), levels)

    def refusal(self, file, *options):
        return self.celtree("render", file, "-o", "out.png", "--strict", *options, code=2).err
