"""Gaussian noise: the case that no rotation helps."""

import numpy as np

from data.split import QUERIES, WARM_UP, Split, draw


def build() -> Split:
    shape = (200_000 + QUERIES + WARM_UP, 256)
    return draw(np.random.default_rng(0).standard_normal(shape, np.float32))
