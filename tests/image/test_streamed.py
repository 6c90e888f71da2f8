"""Two PNG files are compared as they are read, unless an option needs them whole.

Both ways must agree.
"""

import itertools
import json
import random
import struct

from PIL import Image

from command import CommandTest, chunk
from image_files import P3, SRGB, SRGB_CHUNK, cicp, gama, iccp, rgb_icc, saved, tiff, with_chunks


def exif(orientation):
    return chunk(b"eXIf", tiff(orientation))


def kinds_of_png():
    """By name, with the name of the picture that each shows. All are tall enough to stream."""
    image = Image.frombytes("RGB", (70, 70), random.Random(1).randbytes(3 * 70 * 70))
    image = image.quantize(200).convert("RGB")
    plain, dotted = saved(image, "PNG"), image.copy()
    dotted.putpixel((69, 69), (1, 2, 3))
    key = struct.pack(">3H", *image.getpixel((0, 0)))
    p3, long_p3 = iccp(rgb_icc(P3)), iccp(rgb_icc(P3) + random.Random(1).randbytes(70000))
    return {
        "plain": ("plain", plain),
        "alpha": ("plain", saved(image.convert("RGBA"), "PNG")),
        "text": ("plain", with_chunks(plain, chunk(b"tEXt", b"a\0b"))),
        "srgb": ("plain", with_chunks(plain, SRGB_CHUNK, gama(1))),
        "srgb icc": ("plain", with_chunks(plain, iccp(rgb_icc(SRGB)))),
        "upright": ("plain", with_chunks(plain, exif(1))),
        "late exif": ("plain", plain[:-12] + exif(3) + plain[-12:]),
        "late profile": ("plain", plain[:-12] + p3 + plain[-12:]),
        "profile with a bad checksum": ("plain", with_chunks(plain, p3[:-4] + bytes(4))),
        "dotted": ("dotted", saved(dotted, "PNG")),
        "exif": ("turned", with_chunks(plain, exif(3))),
        "turned": ("turned", saved(image.rotate(180), "PNG")),
        "keyed": ("keyed", with_chunks(plain, chunk(b"tRNS", key))),
        "icc": ("p3", with_chunks(plain, p3)),
        "long icc": ("p3", with_chunks(plain, long_p3)),
        "codes": ("p3", with_chunks(plain, cicp(12, 13))),
        "gamma": ("linear", with_chunks(plain, gama(1))),
        "animated": ("animated", saved(image, "PNG", save_all=True, append_images=[dotted])),
        "grey": ("grey", saved(image.convert("L"), "PNG")),
        "grey as colour": ("grey", saved(image.convert("L").convert("RGB"), "PNG")),
    }


class Streamed(CommandTest):
    def test_every_pair_of_kinds_has_the_right_result_both_ways(self):
        kinds = kinds_of_png()
        for name, (_, data) in kinds.items():
            self.write(f"{name}.png", data)
        for first, second in itertools.combinations(kinds, 2):
            with self.subTest(f"{first} against {second}"):
                words = "diff", f"{first}.png", f"{second}.png", "--json"
                code = int(kinds[first][0] != kinds[second][0])
                streamed, plain = (json.loads(self.celtree(*words, *more, code=code).out)
                                   for more in ([], ["--ignore", "99,99,1,1"]))
                self.assertEqual(streamed, plain)
