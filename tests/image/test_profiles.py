"""What a comparison makes of profiles, depth and length, and where stored values are kept."""

import json
import random
import struct
import zlib

from PIL import Image

from command import CommandTest, chunk, scene
from image_files import (COLORS, bmp, bmp_files, cicp, profiled_files, saved, swatches, tiff,
                         with_chunks)

FILES = profiled_files()


def deep_rows(*rows):
    return zlib.compress(b"".join(b"\0" + struct.pack(f">{len(row)}H", *row) for row in rows))


def deep_png(*rows, before=b"", after=b""):
    """Each row is a list of 16-bit RGBA samples."""
    header = struct.pack(">II5B", len(rows[0]) // 4, len(rows), 16, 6, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + before
            + chunk(b"IDAT", deep_rows(*rows)) + after + chunk(b"IEND", b""))


class Comparing(CommandTest):
    def diff(self, first, second, *options, code):
        self.write("a.png", first), self.write("b.png", second)
        return self.celtree("diff", "a.png", "b.png", *options, code=code).out

    def test_one_profile_stored_in_two_ways_is_no_change(self):
        for group in (("plain.png", "srgb.png", "srgb-icc.png", "srgb-table.png", "gamma-2.2.png",
                       "primaries-1.png", "broken-icc.png", "srgb.bmp"),
                      ("p3.png", "primaries-12.png", "icc-and-codes.png", "p3.webp", "p3.bmp"),
                      ("linear.png", "transfer-8.png"),
                      ("transfer-4.png", "gamma-and-srgb-primaries.png")):
            for name in group[1:]:
                with self.subTest(name):
                    self.diff(FILES[group[0]], FILES[name], code=0)

    def test_another_profile_fails_whatever_is_excused(self):
        for first, second in (("plain.png", "p3.png"), ("p3.png", "adobe.png"),
                              ("p3.png", "primaries-11.png"), ("plain.png", "primaries-22.png"),
                              ("srgb.png", "transfer-4.png"), ("p3.webp", "plain.png"),
                              ("grey-with-none.jpg", "grey-with-grey.jpg"),
                              ("cmyk-with-none.jpg", "cmyk-with-inks.jpg")):
            with self.subTest(f"{first} {second}"):
                self.diff(FILES[first], FILES[second], "--tolerance", 255, code=1)
        self.assertIn('colour profile sRGB → ICC "Display P3"',
                      self.diff(FILES["plain.png"], FILES["p3.png"], code=1))

    def test_the_least_change_of_each_16_bit_sample_fails(self):
        row = [0x8000, 0x1234, 0xfffe, 0x7777] * 2
        for index in range(len(row)):
            other = [sample + (at == index) for at, sample in enumerate(row)]
            self.assertIn("16-bit", self.diff(deep_png(row), deep_png(other), code=1))
        self.diff(deep_png(row), deep_png(other), "--tolerance", 1, code=0)
        self.diff(deep_png([0, 0, 0, 9]), deep_png([258, 0, 0, 9]), "--tolerance", 1, code=1)
        self.diff(deep_png([1, 2, 3, 0]), deep_png([4, 5, 6, 0]), code=0)

    def test_8_bits_equal_only_their_exact_16(self):
        shallow = Image.new("RGBA", (1, 1), (1, 2, 3, 4))
        self.diff(shallow, deep_png([257, 514, 771, 1028]), code=0)
        self.diff(shallow, deep_png([257, 514, 772, 1028]), code=1)

    def test_16_bits_are_kept_through_a_turn(self):
        exif = chunk(b"eXIf", tiff(6))
        left, right = [1000, 2000, 3000, 65535], [1001, 2000, 3000, 65535]
        self.diff(deep_png(left + right, before=exif), deep_png(left, right), code=0)
        self.diff(deep_png(right + left, before=exif), deep_png(left, right), code=1)

    def test_16_bits_are_kept_in_later_frames(self):
        def animation(last, blends, disposal=0):
            """Blue twice, and then `last`. `disposal` is the second frame's."""
            def frame(number, pixel, *modes):
                control = chunk(b"fcTL", struct.pack(">5I2H2B", number, 1, 1, 0, 0, 1, 10, *modes))
                return control, chunk(b"fdAT", struct.pack(">I", number + 1) + deep_rows(pixel))
            blue = [0, 0, 1000, 65535]
            start = chunk(b"acTL", struct.pack(">II", 3, 0)) + frame(0, blue, 0, 0)[0]
            rest = frame(1, blue, disposal, 0) + frame(3, last, 0, blends)
            return deep_png(blue, before=start, after=b"".join(rest))
        faint = [30000, 0, 0, 13107]
        self.diff(animation(faint, True), animation([6000, 0, 800, 65535], False), code=0)
        self.diff(animation(faint, True), animation([6001, 0, 800, 65535], False), code=1)
        self.diff(animation(faint, True, disposal=1), animation(faint, False), code=0)

    def test_a_long_screenshot_is_limited_by_its_area(self):
        for kind, size in ("PNG", (20, 60000)), ("PNG", (40000, 2)), ("BMP", (2, 40000)):
            first = Image.new("RGB", size, "white")
            second = first.copy()
            second.putpixel((size[0] - 1, size[1] - 2), (0, 0, 0))
            files = saved(first, kind), saved(second, kind)
            for options in [], ["-o", "d.png"], ["--report", "report"]:
                said = json.loads(self.diff(*files, "--json", *options, code=1))
                self.assertEqual(said["bounds"], [size[0] - 1, size[1] - 2, 1, 1])
            self.assertEqual(self.image("d.png").size, size)
        self.write("s.json", scene({"type": "sprite", "image": "a.png"}))
        refusal = self.celtree("render", "s.json", "-o", "s.png", code=2).err
        self.assertIn("16384 px a side", refusal)

    def test_a_picture_too_long_for_its_format_is_not_written(self):
        for name in "d.gif", "d.jpg", "d.webp":
            self.diff(Image.new("RGB", (1, 70000)), Image.new("RGB", (1, 70000), "red"), "-o", name,
                      code=2)
            self.assertFalse((self.folder / name).exists())

    def test_plays_are_counted_alike_in_each_format(self):
        def animation(kind, **loop):
            return saved(Image.new("RGB", (2, 2), "red"), kind, save_all=True, duration=100,
                         lossless=True, append_images=[Image.new("RGB", (2, 2), "blue")], **loop)
        gifs = {0: animation("GIF", loop=0), 1: animation("GIF"), 2: animation("GIF", loop=1),
                301: animation("GIF", loop=300)}
        for plays, gif in gifs.items():
            for kind in "PNG", "WEBP":
                self.diff(gif, animation(kind, loop=plays), code=0)
                self.diff(gif, animation(kind, loop=plays + 1), code=1)

    def test_a_gif_may_have_a_stray_byte_before_its_trailer(self):
        gif = saved(Image.frombytes("P", (9, 9), random.Random(1).randbytes(81)), "GIF")
        for stray in b"\0", b"\0\0\xff", b"!", b",":
            self.diff(gif, gif[:-1] + stray + b";", code=0)

    def test_a_damaged_bmp_is_refused(self):
        for name, data in bmp_files().items():
            for size in 20, 50, len(data) - 5:
                with self.subTest(f"{name} {size}"):
                    self.diff(data, data[:size], code=2)
        for data in bmp(0, 1, 24, bytes(4)), bmp(1, 1, 7, bytes(4)), bmp(2**30, 2**30, 8, b"", 1):
            self.diff(data, data, code=2)


class Drawing(CommandTest):
    def drawn(self, node):
        self.write("s.json", scene(node, width=64, height=16))
        self.celtree("render", "s.json", "-o", "s.png")
        return self.image("s.png").getpixel((0, 0))

    def test_each_use_of_an_image_converts_it_unless_asked_not_to(self):
        self.write("p3.png", FILES["p3.png"])
        box = {"x": 0, "y": 0, "w": 4, "h": 4}
        self.write("a.json", {"frames": {"f": {"frame": box}}, "meta": {"image": "p3.png"}})
        sprite = {"type": "sprite", "image": "p3.png"}
        for node in (sprite, {**sprite, "source": [1, 1, 4, 4]}, {**sprite, "tint": "white"},
                     {"type": "sprite", "atlas": "a.json", "frame": "f"},
                     {"type": "rect", "width": 9, "height": 9,
                      "fill": {"type": "pattern", "image": "p3.png"}}):
            self.assertEqual(self.drawn(node), (215, 93, 31, 255), node)
        self.assertEqual(self.drawn({"children": [sprite, {**sprite, "storedColors": True}]}),
                         (*COLORS[0], 255))

    def test_a_sheet_keeps_what_each_kind_of_profile_means(self):
        for name in "p3.png", "primaries-9.png", "gamma-and-primaries.png", "grey-with-grey.jpg":
            self.write(name, FILES[name])
            self.celtree("pack", name, "-o", f"{name}.out/sheet.png")
            self.celtree("diff", name, f"{name}.out/sheet.png")

    def test_alpha_is_not_converted(self):
        white = saved(Image.new("RGBA", (1, 1), (255, 255, 255, 77)), "PNG")
        self.write("a.png", with_chunks(white, cicp(12, 8)))
        self.assertEqual(self.drawn({"type": "sprite", "image": "a.png"}), (255, 255, 255, 77))

    def test_a_vector_file_takes_no_jpeg_that_a_viewer_could_show_otherwise(self):
        cases = [(saved(swatches(), "JPEG", exif=b"Exif\0\0" + tiff(turn)), {}, turn == 1)
                 for turn in range(1, 9)]
        cases += [(FILES["rgb-with-p3.jpg"], {"storedColors": True}, False),
                  (FILES["rgb-with-p3.jpg"], {}, False), (FILES["cmyk-with-none.jpg"], {}, False)]
        for data, keys, is_kept in cases:
            self.write("a.jpg", data)
            self.write("s.json", scene({"type": "sprite", "image": "a.jpg", **keys}))
            self.celtree("render", "s.json", "-o", "s.pdf")
            self.assertEqual(data in (self.folder / "s.pdf").read_bytes(), is_kept)

    def test_a_shrunk_crop_between_texels_is_in_its_place(self):
        ramp = Image.frombytes("L", (64, 1), bytes(range(0, 256, 4))).resize((64, 64))
        self.write("ramp.png", ramp)
        self.drawn({"type": "sprite", "image": "ramp.png", "crop": [0.75, 0, 63, 64], "width": 9,
                    "height": 9})
        for x in range(1, 8):
            self.assertAlmostEqual(self.image("s.png").getpixel((x, 4))[0],
                                   4 * (0.75 + 7 * (x + 0.5) - 0.5), delta=2)

    def test_a_shrunk_crop_takes_nothing_from_its_neighbours(self):
        sheet = Image.new("RGB", (99, 99), "red")
        sheet.paste("blue", (33, 33, 66, 66))
        self.write("sheet.png", sheet)
        self.drawn({"type": "sprite", "image": "sheet.png", "crop": [33, 33, 33, 33], "width": 4,
                    "height": 4})
        shown = self.image("s.png").crop((0, 0, 4, 4))
        self.assertEqual(shown.getcolors(), [(16, (0, 0, 255, 255))])
