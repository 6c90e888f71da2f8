"""Image files that Pillow cannot write: with each kind of colour profile, and each kind of BMP."""

import io
import itertools
import random
import struct
import zlib

from PIL import Image

from command import chunk

COLORS = [(200, 100, 50), (10, 20, 30), (128, 128, 128), (60, 180, 220)]
# The columns of the matrix to XYZ under D50.
SRGB = (.43607, .22249, .01392), (.38515, .71687, .09708), (.14307, .06061, .71410)
P3 = (.51512, .24120, -.00105), (.29198, .69225, .04189), (.15710, .06657, .78407)
ADOBE = (.60974, .31111, .01947), (.20528, .62567, .06087), (.14919, .06322, .74457)
D50 = .9642, 1, .8249


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def tiff(orientation, order="<"):
    return ((b"II" if order == "<" else b"MM")
            + struct.pack(order + "HIHHHIHHI", 42, 8, 1, 0x112, 3, 1, orientation, 0, 0))


def with_chunks(png, *chunks):
    return png[:33] + b"".join(chunks) + png[33:]


def fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def gamma_curve(gamma):
    return b"curv" + struct.pack(">IIH2x", 0, 1, round(gamma * 256))


SRGB_CURVE = b"para" + struct.pack(">IH2x", 0, 3) + fixed(2.4, 1 / 1.055, .055 / 1.055, 1 / 12.92,
                                                          .04045)
SRGB_TABLE = b"curv" + struct.pack(">II1024H", 0, 1024, *(
    round(65535 * (x / 12.92 if x < .04045 else ((x + .055) / 1.055) ** 2.4))
    for x in (i / 1023 for i in range(1024))))


def icc(space, tags, name="", kind=b"mntr", connection=b"XYZ "):
    tags = {b"wtpt": b"XYZ \0\0\0\0" + fixed(*D50), **tags}
    if name:
        text = name.encode() + b"\0"
        tags[b"desc"] = b"desc" + struct.pack(">II", 0, len(text)) + text + bytes(78)
    table, body = struct.pack(">I", len(tags)), b""
    for tag, content in tags.items():
        table += tag + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(content))
        body += content + bytes(-len(content) % 4)
    return (struct.pack(">III", 128 + len(table) + len(body), 0, 0x2100000) + kind + space
            + connection + bytes(12) + b"acsp" + bytes(28) + fixed(*D50) + bytes(48) + table + body)


def rgb_icc(primaries, curve=SRGB_CURVE, name=""):
    tags = {c + b"XYZ": b"XYZ \0\0\0\0" + fixed(*xyz)
            for c, xyz in zip((b"r", b"g", b"b"), primaries)}
    return icc(b"RGB ", {**tags, b"rTRC": curve, b"gTRC": curve, b"bTRC": curve}, name)


def table_icc(space, channels, lab_of):
    """A profile that is a grid of Lab colours, as a printer's is."""
    steps, ramp = 5, bytes(range(256))
    grid = b"".join(bytes((round(2.55 * light), round(a + 128), round(b + 128)))
                    for place in itertools.product(range(steps), repeat=channels)
                    for light, a, b in [lab_of(*(step / (steps - 1) for step in place))])
    table = (b"mft1" + struct.pack(">I3Bx", 0, channels, 3, steps)
             + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + ramp * channels + grid + ramp * 3)
    return icc(space, {b"A2B0": table}, kind=b"prtr", connection=b"Lab ")


def iccp(profile):
    return chunk(b"iCCP", b"x\0\0" + zlib.compress(profile))


def cicp(primaries, transfer, matrix=0, full_range=1):
    return chunk(b"cICP", bytes((primaries, transfer, matrix, full_range)))


def gama(gamma):
    return chunk(b"gAMA", struct.pack(">I", round(1e5 / gamma)))


def chrm(*points):
    return chunk(b"cHRM", struct.pack(">8I", *points))


SRGB_CHUNK = chunk(b"sRGB", b"\0")
SRGB_CHRM = chrm(31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)
WIDE_CHRM = chrm(34570, 35850, 68000, 32000, 26500, 69000, 15000, 6000)


def swatches(mode="RGB"):
    """Each of COLORS as a square of 16 px, in a row."""
    image = Image.new("RGB", (len(COLORS), 1))
    image.putdata(COLORS)
    return image.resize((16 * len(COLORS), 16), Image.NEAREST).convert(mode)


def bmp(width, height, depth, rows, compression=0, palette=b"", masks=(), header=40, space=b"",
        profile=b""):
    """`rows` are bytes as stored, or a list of them to pad."""
    if isinstance(rows, list):
        rows = b"".join(row + bytes(-len(row) % 4) for row in rows)
    if header == 12:
        info = struct.pack("<I4H", 12, width, height, 1, depth)
    else:
        info = struct.pack("<IiiHHII8xI4x", header, width, height, 1, depth, compression,
                           len(rows), len(palette) // 4) + struct.pack(f"<{len(masks)}I", *masks)
        info = info[:header] if header < 40 else info.ljust(header, b"\0")
    if space:
        info = info[:56] + space + info[56 + len(space):]
    if profile:
        info = (info[:112] + struct.pack("<II", len(info + palette + rows), len(profile))
                + info[120:])
    start = 14 + len(info + palette)
    return (b"BM" + struct.pack("<I4xI", start + len(rows + profile), start) + info + palette + rows
            + profile)


def profiled_files():
    """Swatches under every way of naming their colours, by file name."""
    color, grey, cmyk = swatches(), swatches("L"), swatches("CMYK")
    cmyk.paste((40, 90, 20, 120), (32, 0, 48, 16))
    p3, adobe = rgb_icc(P3, name="Display P3"), rgb_icc(ADOBE, gamma_curve(2.2))
    grey_icc = icc(b"GRAY", {b"kTRC": gamma_curve(1.5)})
    inks = table_icc(b"CMYK", 4, lambda c, m, y, k: (
        (100 - 30 * c - 40 * m - 10 * y) * (1 - .8 * k), 45 * m - 30 * c, 55 * y - 35 * c))
    grid = table_icc(b"RGB ", 3, lambda r, g, b: (30 * r + 55 * g + 15 * b, 40 * (r - g),
                                                  40 * (g - b)))
    chunks = {
        "plain": [], "srgb": [SRGB_CHUNK, gama(1), WIDE_CHRM], "srgb-icc": [iccp(rgb_icc(SRGB))],
        "srgb-table": [iccp(rgb_icc(SRGB, SRGB_TABLE))], "p3": [iccp(p3)], "adobe": [iccp(adobe)],
        "grid": [iccp(grid)], "grey-icc": [iccp(grey_icc)], "ink-icc": [iccp(inks)],
        "broken-icc": [iccp(p3[:200])], "broken-icc-and-gamma": [iccp(p3[:200]), gama(1)],
        "icc-and-srgb": [iccp(p3), SRGB_CHUNK], "icc-and-codes": [iccp(adobe), cicp(12, 13)],
        "linear": [gama(1)], "gamma-1.8": [gama(1.8)], "gamma-2.2": [gama(2.2)],
        "gamma-2.3": [gama(2.3)], "gamma-and-srgb-primaries": [gama(2.2), SRGB_CHRM],
        "gamma-and-primaries": [gama(1.8), WIDE_CHRM], "primaries": [WIDE_CHRM],
        "narrow-codes": [cicp(12, 13, full_range=0)], "unknown-codes": [cicp(2, 2), iccp(adobe)],
        **{f"primaries-{n}": [cicp(n, 13)] for n in (1, 4, 5, 6, 7, 8, 9, 10, 11, 12, 22)},
        **{f"transfer-{n}": [cicp(1, n)] for n in (1, 4, 5, 6, 7, 8, 9, 11, 12, 14, 15, 17)},
        "pq": [cicp(9, 16)], "hlg": [cicp(9, 18)],
    }
    files = {f"{name}.png": with_chunks(saved(color, "PNG"), *own) for name, own in chunks.items()}
    for name in "p3", "grey-icc", "linear", "transfer-8":
        files[f"grey-with-{name}.png"] = with_chunks(saved(grey, "PNG"), *chunks[name])
    files["palette.png"] = saved(color.quantize(4), "PNG", icc_profile=p3)
    files["animated.png"] = saved(color, "PNG", icc_profile=p3, save_all=True,
                                  append_images=[grey.convert("RGB")])
    for mode, image in ("rgb", color), ("grey", grey), ("cmyk", cmyk):
        for name, profile in ("none", None), ("p3", p3), ("grey", grey_icc), ("inks", inks):
            files[f"{mode}-with-{name}.jpg"] = saved(image, "JPEG", quality=100, subsampling=0,
                                                     icc_profile=profile)
    files["long-icc.jpg"] = saved(color, "JPEG", quality=100, subsampling=0,
                                  icc_profile=rgb_icc(P3, name="long" * 20000))
    for name, profile in ("p3", p3), ("grey-icc", grey_icc):
        files[f"{name}.webp"] = saved(color, "WEBP", lossless=True, icc_profile=profile)
    files["animated.webp"] = saved(color, "WEBP", lossless=True, icc_profile=p3, save_all=True,
                                   append_images=[grey.convert("RGB")])
    rows = color.tobytes("raw", "BGR")
    files["p3.bmp"] = bmp(*color.size, 24, rows, header=124, space=b"DEBM", profile=p3)
    files["srgb.bmp"] = bmp(*color.size, 24, rows, header=124, space=b"BGRs")
    ends = [round(n * 2 ** 30) for x, y in ((.68, .32), (.265, .69), (.15, .06))
            for n in (x, y, 1 - x - y)]
    files["calibrated.bmp"] = bmp(*color.size, 24, rows, header=108,
                                  space=struct.pack("<I9i3I", 0, *ends, *[0x1cccc] * 3))
    files["uncalibrated.bmp"] = bmp(*color.size, 24, rows, header=108)
    return files


def bmp_files():
    """Noise of 7 by 5 px in each layout, by file name."""
    noise = random.Random(1).randbytes

    def plain(depth, height=5, **options):
        return bmp(7, height, depth, [noise((7 * depth + 7) // 8) for _ in range(5)], **options)

    runs = (b"\3\x12\0\4\1\2\3\4\0\0" b"\0\3\x56\x78\x9a\0\0\2\2\1" b"\2\x21\0\0" b"\x09\7\0\0"
            b"\1\5\0\1")
    files = {f"{depth}-bit": plain(depth, palette=noise(4 << depth)) for depth in (1, 2, 4, 8)}
    files |= {f"{depth}-bit": plain(depth) for depth in (16, 24, 32)}
    files |= {
        "top-down": plain(24, -5), "short-palette": plain(4, palette=noise(40)),
        "os2": plain(4, palette=noise(48), header=12), "os2-24": plain(24, header=12),
        "os2-short": plain(24, header=16), "os2-long": plain(8, palette=noise(1024), header=64),
        "565": plain(16, compression=3, masks=(0xf800, 0x7e0, 0x1f)),
        "4444": plain(16, compression=3, masks=(0xf00, 0xf0, 0xf, 0xf000), header=56),
        "10-bit": plain(32, compression=3, masks=(0x3ff00000, 0xffc00, 0x3ff)),
        "alpha": plain(32, compression=3, masks=(0xff, 0xff00, 0xff0000, 0xff000000), header=124),
        "alpha-fields": plain(32, compression=6, masks=(0xff, 0xff00, 0xff0000, 0xff000000)),
        "alpha-without-fields": plain(32, masks=(0, 0, 0, 0xff000000), header=108),
        "no-alpha-without-fields": plain(32, header=108),
        "alpha-all-zero": bmp(7, 5, 32, b"\x10\x80\xf0\0" * 35, compression=3, header=108,
                              masks=(0xff0000, 0xff00, 0xff, 0xff000000)),
        "rle-8": bmp(7, 5, 8, runs, compression=1, palette=noise(1024)),
        "rle-4": bmp(7, 5, 4, runs.replace(b"\1\2\3\4", b"\1\2").replace(b"\x9a\0", b""),
                     compression=2, palette=noise(64)),
    }
    return {f"{name}.bmp": data for name, data in files.items()}
