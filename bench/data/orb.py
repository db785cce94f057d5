"""OpenCV's ORB descriptors of real pictures, as 32 bytes each. None occurs twice."""

import cv2
import numpy as np

from data import pictures
from data.sift import distinct
from data.split import Split, draw

PER_PHOTO = 10_000


def build() -> Split:
    orb = cv2.ORB_create(PER_PHOTO)
    found = (orb.detectAndCompute(photo, None)[1] for photo in pictures.photos())
    return draw(distinct([np.asarray(part) for part in found if part is not None]), 300_000)
