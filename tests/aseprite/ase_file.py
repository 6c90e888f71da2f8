"""Writes Aseprite files for tests, chunk by chunk."""

import struct
import zlib

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64
GROUP, TILEMAP = 1, 2
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def chunk(kind, data):
    return struct.pack("<IH", len(data) + 6, kind) + data


def string(text):
    return struct.pack("<H", len(text.encode())) + text.encode()


def flatten(pixels):
    return b"".join(bytes(pixel) if isinstance(pixel, tuple) else bytes([pixel])
                    for pixel in pixels)


def layer(name, flags=VISIBLE, kind=0, level=0, blend=0, opacity=255):
    return chunk(0x2004, struct.pack("<6HB3x", flags, kind, level, 0, 0, blend, opacity)
                 + string(name) + (bytes(4) if kind == TILEMAP else b""))


def any_cel(index, kind, data, x=0, y=0, opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", index, x, y, opacity, kind, z) + data)


def cel(index, *rows, **place):
    return any_cel(index, 2, struct.pack("<2H", len(rows[0]), len(rows))
                   + zlib.compress(b"".join(map(flatten, rows))), **place)


def link(index, frame, **place):
    return any_cel(index, 1, struct.pack("<H", frame), **place)


def tiles(index, row):
    return any_cel(index, 3, struct.pack("<3H4I10x", len(row), 1, 32, FLIP_DIAGONAL - 1, FLIP_X,
                                         FLIP_Y, FLIP_DIAGONAL)
                   + zlib.compress(struct.pack(f"<{len(row)}I", *row)))


def tileset(side, pixels, flags=6):
    data = zlib.compress(flatten(pixels))
    return chunk(0x2023, struct.pack("<3I2H16x", 0, flags, len(pixels) // side ** 2, side, side)
                 + string("") + struct.pack("<I", len(data)) + data)


def palette(*colours):
    return chunk(0x2019, struct.pack("<3I8x", len(colours), 0, len(colours) - 1)
                 + b"".join(bytes((0, 0, *colour)) for colour in colours))


def old_palette(*colours):
    return chunk(4, bytes((1, 0, 0, len(colours))) + flatten(c[:3] for c in colours))


def tags(*each):
    """Each is a name, the first and last frames, a direction and a number of passes."""
    return chunk(0x2018, struct.pack("<H8x", len(each)) + b"".join(
        struct.pack("<2HBH10x", *tag[1:]) + string(tag[0]) for tag in each))


def region(name, *keys, centre=False, pivot=False):
    """A slice. Each key is a frame, the bounds, and then the centre and pivot that it has."""
    return chunk(0x2022, struct.pack("<3I", len(keys), centre + 2 * pivot, 0) + string(name)
                 + b"".join(struct.pack(f"<{len(key)}i", *key) for key in keys))


def document(size, *frames, bits=32, flags=1, clear=0, durations=None):
    """Each frame is a list of chunks."""
    body = b"".join(
        struct.pack("<I3H2xI", 16 + sum(map(len, chunks)), 0xF1FA, len(chunks), duration,
                    len(chunks)) + b"".join(chunks)
        for chunks, duration in zip(frames, durations or [100] * len(frames)))
    return struct.pack("<I5HIH8xB3xH94x", 128 + len(body), 0xA5E0, len(frames), *size, bits, flags,
                       100, clear, 0) + body


def walker(hat=BLUE):
    """Four frames of 4x2, in which a dot walks under a hat, with tags and a moving pivot."""
    return document(
        (4, 2),
        [layer("body"), layer("head", kind=GROUP), layer("hat", level=1), cel(0, [RED], y=1),
         cel(2, [BLUE]), tags(("walk", 0, 2, 2, 0), ("back", 2, 3, 1, 2)),
         region("feet", (0, 0, 0, 4, 2, 1, 2), (2, 1, 0, 3, 2, 2, 2), pivot=True)],
        [cel(0, [RED], x=1, y=1), link(2, 0)],
        [cel(0, [RED], x=2, y=1), cel(2, [hat])],
        [cel(0, [RED], x=3, y=1)],
        durations=[100, 200, 50, 400])


def buttons():
    """One frame of 8x3, with a nine-slice and a plain slice."""
    return document((8, 3), [
        layer("a"), cel(0, [RED] * 8, [RED, GREEN, RED, RED, RED, BLUE, BLUE, RED], [RED] * 8),
        region("button", (0, 0, 0, 4, 3, 1, 1, 1, 1), centre=True),
        region("icon", (0, 5, 1, 2, 1, 1, 1), pivot=True)])
