"""OpenCV's SIFT descriptors of real pictures. No descriptor occurs twice in a set."""

from itertools import chain, product

import cv2
import numpy as np
from numpy.typing import NDArray

from data import pictures
from data.pictures import Picture
from data.split import QUERIES, WARM_UP, Split, draw

LARGE = 10_000_000
# No two turns differ by a right angle, which would give the same descriptors again.
DEGREES = (0, 37, 71, 18, 55)
SCALES = (1, 0.8, 0.64, 0.5)
FRAME_STEP = 5

Descriptors = NDArray[np.uint8]


def build() -> Split:
    """Describes each photo once, as it is."""
    return draw(distinct([describe(photo) for photo in pictures.photos()]), 779_000)


def build_large() -> Split:
    """Describes photos and video frames at one scale and turn after another, until it has enough."""
    # Smooth pictures cost as much time as others, and give next to nothing.
    photos = [p for p in pictures.photos() if len(describe(view(p, 0.25, 0))) > p.size / 10_000]
    pool = np.empty((0, 128), np.uint8)
    for number, (degrees, scale) in enumerate(product(DEGREES, SCALES)):
        sources = chain(photos, pictures.frames(number % FRAME_STEP, FRAME_STEP))
        pool = distinct([pool, *(describe(view(source, scale, degrees)) for source in sources)])
        if len(pool) >= LARGE + QUERIES + WARM_UP:
            break
    return draw(pool, LARGE)


def view(picture: Picture, scale: float, degrees: float) -> Picture:
    height, width = (max(1, round(side * scale)) for side in picture.shape)
    small = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    return np.asarray(cv2.warpAffine(small, turn, (width, height), flags=cv2.INTER_CUBIC))


def describe(picture: Picture) -> Descriptors:
    found = cv2.SIFT_create().detectAndCompute(picture, None)[1]
    return np.asarray([] if found is None else found, np.uint8).reshape(-1, 128)


def distinct(parts: list[Descriptors]) -> Descriptors:
    width = parts[0].shape[1]
    return np.unique(np.vstack(parts).view(f"V{width}")).view(np.uint8).reshape(-1, width)
