"""Images that Pillow writes read as Pillow reads them. `celtree diff` is the window on that."""

import io
import random
import struct
import zlib

from PIL import Image, ImageOps

from command import CommandTest, chunk, scene
from image_files import saved, tiff


def noise(size=(37, 21)):
    return Image.frombytes("RGBA", size, random.Random(1).randbytes(4 * size[0] * size[1]))


def with_hidden_default(default, frame, left=0, top=0):
    """An APNG whose one frame is not its default image, and comes in two chunks."""
    rows = frame.tobytes()
    stride = len(rows) // frame.height
    stream = zlib.compress(b"".join(b"\0" + rows[at:at + stride]
                                    for at in range(0, len(rows), stride)))
    control = struct.pack(">5I2H2B", 0, *frame.size, left, top, 1, 10, 0, 0)
    return (default[:33] + chunk(b"acTL", struct.pack(">II", 1, 0)) + default[33:-12]
            + chunk(b"fcTL", control) + chunk(b"fdAT", b"\0\0\0\1" + stream[:9])
            + chunk(b"fdAT", b"\0\0\0\2" + stream[9:]) + default[-12:])


class Formats(CommandTest):
    def assert_reads(self, data, *options):
        self.write("file.dat", data)
        upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
        self.write("twin.png", upright.convert("RGBA"))
        self.celtree("diff", "file.dat", "twin.png", *options)

    def assert_refused(self, data, words):
        self.write("bad.png", data)
        self.write("good.png", noise())
        self.assertRegex(self.celtree("diff", "good.png", "bad.png", code=2).err,
                         "bad.png: .*" + words)

    def test_png_of_each_colour_type(self):
        for mode in "1", "L", "LA", "P", "RGB", "RGBA":
            self.assert_reads(saved(noise().convert(mode), "PNG"))
        for bits in 1, 2, 4:
            self.assert_reads(saved(noise().quantize(1 << bits), "PNG", bits=bits))
        opaque = noise().convert("RGB")
        self.assert_reads(saved(opaque, "PNG", transparency=opaque.getpixel((3, 3))))

    def test_jpeg_of_each_kind(self):
        for mode in "L", "RGB", "CMYK":
            for progressive in False, True:
                self.assert_reads(saved(noise().convert(mode), "JPEG", progressive=progressive),
                                  "--tolerance", 2)

    def test_jpeg_and_png_are_turned_upright(self):
        png = saved(noise(), "PNG")
        for orientation in range(10):
            for order in "<>":
                exif = tiff(orientation, order)
                self.assert_reads(saved(noise().convert("RGB"), "JPEG", exif=b"Exif\0\0" + exif),
                                  "--tolerance", 2)
                self.assert_reads(png[:33] + chunk(b"eXIf", exif) + png[33:])

    def assert_shows(self, data, expected):
        self.write("s.json", scene({"type": "sprite", "image": "file.dat"}, width=37, height=21))
        for name, content in ("expected.png", saved(expected, "PNG")), ("actual.png", data):
            self.write("file.dat", content)
            self.celtree("render", "s.json", "-o", name)
        self.assert_same_pixels("actual.png", "expected.png")

    def test_an_orientation_that_chromium_ignores_is_ignored(self):
        png, exif = saved(noise(), "PNG"), chunk(b"eXIf", tiff(6))
        for data in (saved(noise(), "WEBP", lossless=True, exif=tiff(6)),
                     png[:-12] + exif + png[-12:], png[:33] + exif[:-4] + bytes(4) + png[33:],
                     png[:33] + chunk(b"eXIf", b"Exif\0\0" + tiff(6)) + png[33:]):
            self.assert_shows(data, noise())

    def test_a_hidden_default_image_is_not_the_first_frame(self):
        first = noise().rotate(180)
        self.assert_shows(saved(noise(), "PNG", save_all=True, default_image=True,
                                append_images=[first, noise().rotate(90)]), first)
        for default in noise(), noise().quantize(200):
            part, expected = default.crop((9, 9, 20, 15)), Image.new("RGBA", default.size)
            expected.paste(part.convert("RGBA"), (3, 2))
            self.assert_shows(with_hidden_default(saved(default, "PNG"), part, 3, 2), expected)

    def test_a_damaged_first_frame_is_refused(self):
        png = saved(noise(), "PNG")
        whole = with_hidden_default(png, noise())
        for data in (with_hidden_default(png, noise(), left=1), whole[:-40] + b"??" + whole[-38:],
                     with_hidden_default(png, noise(), top=2 ** 32 - 1)):
            self.assert_refused(data, "damaged in its animation\n$")

    def test_webp(self):
        self.assert_reads(saved(noise(), "WEBP", lossless=True))
        self.assert_reads(saved(noise(), "WEBP"), "--tolerance", 2)

    def test_files_cut_short_are_refused(self):
        for kind, options in ("PNG", {}), ("JPEG", {}), ("JPEG", {"progressive": 1}), ("WEBP", {}):
            data = saved(noise().convert("RGB"), kind, **options)
            for size in 20, len(data) // 2, len(data) - 30:
                self.assert_refused(data[:size], "damaged")

    def test_a_jpeg_with_a_hole_is_refused(self):
        data = saved(noise().convert("RGB"), "JPEG")
        self.assert_refused(data[:-200] + data[-2:], "damaged")

    def test_a_claimed_size_is_checked(self):
        data = saved(noise().convert("RGB"), "JPEG")
        place = data.index(b"\xff\xc0") + 5
        self.assert_refused(data[:place] + struct.pack(">HH", 60000, 60000) + data[place + 4:],
                            "limit of 16384x16384 px in area")

    def test_what_is_no_image_is_named(self):
        png = saved(noise(), "PNG")
        self.assert_refused(b"", "empty")
        self.assert_refused(b"version https://git-lfs.github.com/spec/v1\n", "Git LFS")
        self.assert_refused(png.replace(b"\r\n", b"\n"), "line endings")

    def test_animations_do_not_pass_for_stills(self):
        frames = {"save_all": True, "append_images": [noise().rotate(180)]}
        self.write("moving.png", saved(noise(), "PNG", **frames))
        self.write("still.png", noise())
        self.celtree("diff", "moving.png", "still.png", code=1)
        self.celtree("diff", "moving.png", "moving.png")
        self.write("other.png", saved(noise(), "PNG", save_all=True,
                                      append_images=[noise().rotate(90)]))
        self.assertIn("frame 1 differs",
                      self.celtree("diff", "moving.png", "other.png", code=1).out)
