"""Every pair of a level and an alpha comes out as the artist stored it."""

import numpy
from PIL import Image

from ase_file import cel, document, layer
from command import CommandTest, scene

LEVELS, ALPHAS = numpy.meshgrid(range(256), range(1, 256))
FRAMES = [numpy.dstack(channels + (ALPHAS,)).astype("uint8")
          for channels in ((LEVELS, 255 - LEVELS, LEVELS ^ 85), (LEVELS ^ 1, LEVELS, LEVELS // 2))]


def file_of(frames):
    cels = [[cel(0, *([tuple(pixel) for pixel in row] for row in frame.tolist()))]
            for frame in frames]
    return document(frames[0].shape[1::-1], [layer("a")] + cels[0], *cels[1:])


class Translucent(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.ase", file_of(FRAMES))

    def assert_exact(self, name, pixels, scale=1):
        self.assertTrue(numpy.array_equal(self.image(name),
                                          pixels.repeat(scale, 0).repeat(scale, 1)), name)

    def test_each_frame_at_each_scale(self):
        for scale, options in (1, []), (3, []), (2, ["--cairo-only"]):
            self.celtree("render", "a.ase", "-o", "%d.png", "--scale", scale, "--jobs", 1, *options)
            for number, frame in enumerate(FRAMES):
                self.assert_exact(f"{number}.png", frame, scale)

    def test_a_frame_that_is_written_as_it_is_drawn(self):
        self.write("s.json", scene({"type": "scene", "file": "a.ase", "y": 100}, width=4100,
                                   height=4100))
        self.celtree("render", "s.json", "-o", "s.png")
        self.assertTrue(numpy.array_equal(self.image("s.png").crop((0, 100, 256, 355)), FRAMES[0]))

    def test_a_frame_as_a_mirrored_sprite(self):
        self.write("s.json", scene({"type": "sprite", "image": "a.ase#frame=1", "x": 256,
                                    "scaleX": -1}, width=256, height=255))
        self.celtree("render", "s.json", "-o", "s.png")
        self.assert_exact("s.png", FRAMES[1][:, ::-1])

    def test_a_sheet(self):
        self.celtree("pack", "a.ase", "-o", "sheet.png")
        self.celtree("unpack", "sheet.json", "-o", "out")
        for path, frame in zip(sorted((self.folder / "out").rglob("*.png")), FRAMES, strict=True):
            self.assert_exact(path, frame)

    def test_a_change_that_premultiplying_would_hide_fails(self):
        other = FRAMES[1].copy()
        other[0, 9, 0] += 1
        self.write("b.ase", file_of([FRAMES[0], other]))
        self.celtree("diff", "a.ase", "b.ase", code=1)

    def test_what_is_drawn_over_it_still_shows(self):
        cover = {"type": "rect", "width": 256, "height": 255, "fill": "#0000ff80"}
        self.write("twin.png", Image.fromarray(FRAMES[0]))
        for name, node in (("art", {"type": "scene", "file": "a.ase"}),
                           ("plain", {"type": "sprite", "image": "twin.png"})):
            self.write("s.json", scene(node, cover, width=256, height=255))
            self.celtree("render", "s.json", "-o", f"{name}.png")
        self.assert_same_pixels("art.png", "plain.png")
