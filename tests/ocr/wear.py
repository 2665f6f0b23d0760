"""What paper, light and a camera do to a page."""

import numpy as np
from PIL import Image, ImageFilter


def _noisy(pixels, deviation):
    noise = np.random.default_rng(0).normal(0, deviation, pixels.shape)
    return Image.fromarray((pixels + noise).clip(0, 255).astype(np.uint8))


def worn(page, pick):
    """Tilted, blurred, grey and noisy."""
    page = page.rotate(pick.uniform(-0.8, 0.8), Image.Resampling.BICUBIC, fillcolor=255)
    return _noisy(np.asarray(page.filter(ImageFilter.GaussianBlur(0.7))) * 0.8 + 25, 8)


def newsprint(page, pick):
    """Ink that has spread unevenly on grey paper, with the back showing through."""
    blurred = np.asarray(page.filter(ImageFilter.GaussianBlur(1.1)), np.float32)
    grain = np.asarray(_noisy(np.full(blurred.shape, 128), 90).filter(ImageFilter.GaussianBlur(1.2))) - 128.0
    ink = ((185 - blurred + grain) / 50).clip(0, 1)
    printed = _noisy(200 - 150 * ink - 0.08 * (255 - blurred[:, ::-1]), 5)
    return printed.rotate(pick.uniform(-2, 2), Image.Resampling.BICUBIC, fillcolor=200)


def shaded(page, darkest=0.35):
    """Lit from one corner."""
    down, across = np.mgrid[0 : 1 : page.height * 1j, 0 : 1 : page.width * 1j]
    return _noisy(np.asarray(page) * (0.95 - (0.95 - darkest) * (0.7 * across**2 + 0.3 * down)), 3)


def curved(page, pick):
    """A photograph of an open book: the lines bend towards the spine, where it is dark."""
    width, height = page.size
    depth = pick.uniform(0.012, 0.022) * height

    def sag(x):
        return depth * (x / width) ** 3

    facets = [
        (
            (x, 0, x + 16, height),
            (x, -sag(x), x, height - sag(x) / 3, x + 16, height - sag(x + 16) / 3, x + 16, -sag(x + 16)),
        )
        for x in range(0, width, 16)
    ]
    page = page.transform(page.size, Image.Transform.MESH, facets, Image.Resampling.BICUBIC, fillcolor=255)
    page = page.rotate(pick.uniform(-4, 4), Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    return shaded(page.filter(ImageFilter.GaussianBlur(0.8)))
