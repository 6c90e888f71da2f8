"""Images that Pillow writes read as Pillow reads them. `celtree diff` is the window on that."""

import io
import random
import struct

from PIL import Image, ImageOps

from command import CommandTest


def noise(size=(37, 21)):
    return Image.frombytes("RGBA", size, random.Random(1).randbytes(4 * size[0] * size[1]))


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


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

    def test_jpeg_is_turned_upright(self):
        for orientation in range(10):
            for order, mark in ("<", b"II"), (">", b"MM"):
                exif = b"Exif\0\0" + mark + struct.pack(order + "HIHHHIHHI", 42, 8, 1, 0x112, 3, 1,
                                                        orientation, 0, 0)
                self.assert_reads(saved(noise().convert("RGB"), "JPEG", exif=exif),
                                  "--tolerance", 2)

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
                            "limit of 16384")

    def test_what_is_no_image_is_named(self):
        png = saved(noise(), "PNG")
        self.assert_refused(b"", "empty")
        self.assert_refused(b"version https://git-lfs.github.com/spec/v1\n", "Git LFS")
        self.assert_refused(png.replace(b"\r\n", b"\n"), "line endings")
        self.assert_refused(saved(noise(), "GIF"), "GIF")

    def test_animations_do_not_pass_for_stills(self):
        frames = {"save_all": True, "append_images": [noise().rotate(180)]}
        self.assert_refused(saved(noise(), "WEBP", **frames), "animated")
        self.write("moving.png", saved(noise(), "PNG", **frames))
        self.assertIn("moving.png is animated",
                      self.celtree("diff", "moving.png", "good.png", code=2).err)
        self.celtree("diff", "moving.png", "moving.png")
        self.write("other.png", saved(noise(), "PNG", save_all=True,
                                      append_images=[noise().rotate(90)]))
        self.assertIn("first frame;", self.celtree("diff", "moving.png", "other.png", code=2).err)
