"""The outlines of Fashion-MNIST's garments as series: the distance from the centre, along the edge."""

import cv2
import numpy as np

from data import fashion
from data.pictures import Picture
from data.split import Split, Vectors

LENGTH = 100
SIDE = 28
ZOOM = 4
DARKEST = 24


def build() -> Split:
    return Split(*(np.array([outline(row) for row in part]) for part in fashion.build()))


def outline(pixels: Picture) -> Vectors:
    """Starts above the centre, takes steps of equal length, and has mean 0 and deviation 1."""
    large = cv2.resize(pixels.reshape(SIDE, SIDE), None, fx=ZOOM, fy=ZOOM)
    edges, _ = cv2.findContours(
        (large > DARKEST).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
    )
    points = max(edges, key=len)[:, 0] @ np.array([1, 1j])
    points -= points.mean()
    points = np.roll(points, -np.abs(np.angle(points * 1j)).argmin())
    walked = np.append(0, np.abs(np.diff(points)).cumsum())
    series = np.interp(np.linspace(0, walked[-1], LENGTH), walked, np.abs(points))
    return np.asarray((series - series.mean()) / series.std(), np.float32)
