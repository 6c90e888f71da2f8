"""How alike two rasterisers' pictures are, allowing for the way that each treats an edge."""

import numpy as np
from PIL import Image


def neighbourhoods(file):
    with Image.open(file) as image:
        pixels = np.asarray(image.convert("RGBA")).astype(float)
    pixels[..., :3] *= pixels[..., 3:] / 255
    height, width = pixels.shape[:2]
    padded = np.pad(pixels, ((1, 1), (1, 1), (0, 0)), "edge")
    return np.stack([padded[y:y + height, x:x + width] for y in range(3) for x in range(3)])


def unlikeness(reference, candidate):
    """Counts stray pixels, more than 8 levels outside the range of the reference's 3x3
    neighbourhood, and shifted ones, whose 3x3 mean is more than 20 levels from the reference's."""
    want, got = neighbourhoods(reference), neighbourhoods(candidate)
    stray = np.maximum(want.min(0) - got[4], got[4] - want.max(0)).max(2) > 8
    shifted = np.abs(got.mean(0) - want.mean(0)).max(2) > 20
    return int(stray.sum()), int(shifted.sum())
