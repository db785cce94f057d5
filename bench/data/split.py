"""The three disjoint parts of a data set."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

QUERIES = 10_000
WARM_UP = 5_000

Vectors = NDArray[np.float32]


class Split(NamedTuple):
    """What is stored, the queries that are reported, and those for tuning and warming up."""

    base: NDArray[Any]
    queries: NDArray[Any]
    warm_up: NDArray[Any]


def draw(pool: NDArray[Any], stored: int | None = None) -> Split:
    """Shuffles a pool, takes the queries out, and stores the rest or so many of them."""
    shuffled = np.random.default_rng(1).permutation(pool)
    queries, warm_up, rest = np.split(shuffled, [QUERIES, QUERIES + WARM_UP])
    if stored is not None and len(rest) < stored:
        raise ValueError(f"{stored:,} vectors are needed, but the sources gave {len(rest):,}")
    return Split(rest[:stored], queries, warm_up)
