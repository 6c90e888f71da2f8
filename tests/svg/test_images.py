"""The images inside an SVG, and the files that it may read."""

import base64
import io
import os

from PIL import Image, PngImagePlugin

from command import CommandTest, needs


def encoded(size, kind):
    file = io.BytesIO()
    Image.new("L", size, 255).save(file, kind)
    return file.getvalue()


class Images(CommandTest):
    def draw(self, *addresses, code):
        images = "".join(f'<image href="{each}" width="4" height="4"/>' for each in addresses)
        self.write("a.svg", f'<svg width="4" height="4">\n{images}</svg>')
        return self.celtree("render", "a.svg", "-o", "out.png", code=code).err

    def addresses(self, size):
        for kind in "png", "jpeg", "gif", "bmp":
            self.write("picture", encoded(size, kind))
            yield "picture"
            yield f"data:image/{kind};base64,{base64.b64encode(encoded(size, kind)).decode()}"

    def test_one_within_the_limits_is_drawn(self):
        for address in self.addresses((4, 4)):
            self.draw(address, code=0)
            self.assertEqual(self.image("out.png").getpixel((2, 2)), (255,) * 4)

    def test_one_past_the_limits_is_refused(self):
        for address in self.addresses((20000, 3)):
            self.assertRegex(self.draw(address, code=2), "a.svg:2: .*20000x3, past the limit")

    def test_a_profile_is_followed(self):
        gamma = PngImagePlugin.PngInfo()
        gamma.add(b"gAMA", (100000).to_bytes(4, "big"))
        Image.new("RGB", (4, 4), (128,) * 3).save(self.folder / "linear.png", pnginfo=gamma)
        self.draw("linear.png", code=0)
        self.assertAlmostEqual(self.image("out.png").getpixel((2, 2))[0], 187, delta=2)


@needs("posix")
class Links(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("top/my pic.png", Image.new("RGB", (4, 4), "lime"))
        self.write("top/art/own.png", Image.new("RGB", (4, 4), "lime"))
        os.symlink("../my pic.png", self.folder / "top/art/link.png")
        self.above = "../my%20pic.png", "link.png", (self.folder / "top/my pic.png").as_uri()

    def draw(self, address, *options, code=0):
        self.write("top/art/a.svg", f'<svg width="4" height="4"><image href="{address}"/></svg>')
        return self.celtree("render", "top/art/a.svg", "-o", "out.png", *options, code=code).err

    def assert_drawn(self, address):
        self.draw(address, "--strict")
        self.assertEqual(self.image("out.png").getpixel((2, 2)), (0, 255, 0, 255))

    def test_they_stay_in_the_svgs_folder(self):
        self.assert_drawn("own.png")
        for address in *self.above, "../gone.png":
            self.assertIn("outside", self.draw(address, code=2))

    def test_they_stay_in_its_repository_and_in_the_root(self):
        self.write("top/.git/HEAD", "ref: refs/heads/main\n")
        self.write("private.png", Image.new("RGB", (4, 4)))
        for address in self.above:
            self.assert_drawn(address)
            self.assertIn("outside", self.draw(address, "--root", "top/art", code=2))
        self.assertIn("outside", self.draw("../../private.png", "--root", ".", code=2))

    def test_an_svg_within_one_reads_no_file(self):
        self.write("top/art/b.svg", '<svg width="4" height="4"><image href="own.png"/></svg>')
        self.assertIn('"own.png" is left out', self.draw("b.svg"))
        self.assertIsNone(self.image("out.png").getbbox())

    def test_an_entity_reads_no_file(self):
        self.write("part.xml", '<rect width="4" height="4"/>')
        self.write("a.svg", '<!DOCTYPE svg [<!ENTITY e SYSTEM "part.xml">]>'
                            '<svg width="4" height="4">&e;</svg>')
        self.celtree("render", "a.svg", "-o", "out.png")
        self.assertIsNone(self.image("out.png").getbbox())

    def test_no_output_replaces_a_linked_image(self):
        self.draw("own.png")
        self.celtree("render", "top/art/a.svg", "-o", "top/art/own.png", "--scale", 2, code=2)
        self.assertEqual(self.image("top/art/own.png").size, (4, 4))
