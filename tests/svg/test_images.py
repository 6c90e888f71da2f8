"""The images inside an SVG, which librsvg decodes."""

import base64
import io

from PIL import Image

from command import CommandTest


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
        for kind in "png", "jpeg", "gif":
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

    def test_together_they_must_fit_in_memory(self):
        self.write("big.gif", b"GIF89a\0\x20\0\x20")
        self.assertIn("memory", self.draw(*["big.gif"] * 64, code=2))
