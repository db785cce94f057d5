"""Squares of real photos that do not overlap. A row has all features of one, side by side."""

from math import prod

import cv2
import numpy as np
from numpy.typing import NDArray

from data import pictures
from data.pictures import Picture
from data.split import Split, Vectors, draw

SIDE = 32
STORED = 100_000
PER_PHOTO = 4_000
# The bins along red, green and blue.
COARSE = (4, 4, 4)
FINE = (4, 7, 4)
DIRECTIONS = 8
COLOUR, FINE_COLOUR, TEXTURE, LAYOUT = slice(64), slice(64, 176), slice(176, 208), slice(208, 256)


def build() -> Split:
    """Smooth wallpapers give one histogram over and over, so only the first patch with it is kept."""
    pool = np.vstack([describe(squares(str(file))) for file in pictures.photos_by_file()])
    colours = np.ascontiguousarray(pool[:, COLOUR]).view(f"V{pool[0, COLOUR].nbytes}")
    return draw(pool[np.unique(colours, return_index=True)[1]], STORED)


def squares(file: str) -> Picture:
    photo = cv2.imread(file, cv2.IMREAD_COLOR_RGB)
    down, across = photo.shape[0] // SIDE, photo.shape[1] // SIDE
    grid = photo[: down * SIDE, : across * SIDE].reshape(down, SIDE, across, SIDE, 3)
    chosen = np.random.default_rng(0).permutation(down * across)[:PER_PHOTO]
    return np.asarray(grid[chosen // across, :, chosen % across])


def describe(patches: Picture) -> Vectors:
    parts = (
        histogram(patches, COARSE),
        histogram(patches, FINE),
        texture(patches),
        layout(patches),
    )
    return np.hstack(parts).astype(np.float32)


def histogram(patches: Picture, bins: tuple[int, int, int]) -> NDArray[np.float64]:
    """Each bin's share of the pixels, which float32 holds exactly."""
    red, green, blue = (patches[..., c].astype(np.int16) * bins[c] >> 8 for c in range(3))
    return tally((red * bins[1] + green) * bins[2] + blue, prod(bins)) / SIDE**2


def centres(bins: tuple[int, int, int]) -> NDArray[np.float64]:
    """The colour of each bin, in the unit cube."""
    return np.asarray((np.indices(bins).reshape(3, -1).T + 0.5) / bins)


def texture(patches: Picture) -> NDArray[np.float64]:
    """The root of the gradients' strength in each direction, for each quarter."""
    down, across = np.gradient(patches[..., 1].astype(np.float32), axis=(1, 2))
    direction = np.rint(np.arctan2(down, across) * DIRECTIONS / np.pi).astype(int) % DIRECTIONS
    half = np.arange(SIDE) * 2 // SIDE
    cells = (2 * half[:, None] + half) * DIRECTIONS + direction
    return np.sqrt(tally(cells, 4 * DIRECTIONS, np.hypot(down, across).ravel()) / SIDE**2)


def layout(patches: Picture) -> NDArray[np.float64]:
    """The mean colours of a grid of four by four."""
    small = [cv2.resize(patch, (4, 4), interpolation=cv2.INTER_AREA) for patch in patches]
    return np.asarray(np.reshape(small, (len(patches), 48)) / 255)


def tally(
    bins: NDArray[np.integer], count: int, weights: Vectors | None = None
) -> NDArray[np.float64]:
    """Counts the pixels of each patch by their bins."""
    places = bins + count * np.arange(len(bins))[:, None, None]
    sums = np.bincount(places.ravel(), weights, count * len(bins))
    return sums.reshape(-1, count).astype(np.float64)
