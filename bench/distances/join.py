"""A join of Fashion-MNIST's test and training images, against FAISS's batched range search."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import faiss
import numpy as np
from numpy.typing import NDArray

from console import PATIENCE
from data.sets import SETS, K
from data.split import Vectors
from data.truth import TOLERANCE, Truth, distances_of, ranking
from distances import flat, java, protos
from distances.sets import in_memory
from distances.workload import Collection
from figures import Figure
from jit import Compilers
from timing import Values

WARM_UP = 1000


def measure() -> Iterator[Figure]:
    data = SETS["fashion"]
    right, left, warm_up = in_memory(data)
    # About k pairs for each left image, on average.
    radius = float(np.partition(Truth(data, "l2").distances.ravel(), K * len(left))[K * len(left)])
    figure = partial(Figure, data.name, distance="join", mode="batch")
    sides = {"right": right, "left": left, "warm-up": warm_up[:WARM_UP]}
    collections = (
        replace(Collection.of({"dimension": right.shape[1]}, rows, protos.vector), name=name)
        for name, rows in sides.items()
    )
    with java.served(*collections) as server:
        join = partial(server.console.join, radius=radius)
        Compilers(server.console.searchers).settle(lambda: join(variant="warm-up"), PATIENCE)
        values, pairs = join(variant="left")
    faiss.omp_set_num_threads(1)
    faiss.cvar.distance_compute_blas_threshold = 0
    index = faiss.IndexFlatL2(right.shape[1])
    index.add(right)
    index.range_search(sides["warm-up"][:100], radius**2)
    start = time.perf_counter()
    # The margin covers the rounding of float32, so that the true pairs are among these.
    ends, _, rows = index.range_search(left, radius**2 * 1.001)
    seconds = time.perf_counter() - start
    values |= {"rate": len(left) / values["seconds"], "pairs": len(pairs)}
    near = np.split(rows, ends[1:-1].astype(int))
    yield figure(java.AKIN, values=values | judge(pairs, left, right, near, radius))
    yield figure(flat.NAME, values={"rate": len(left) / seconds}, setting="range_search")


def judge(
    pairs: NDArray[np.void],
    left: Vectors,
    right: Vectors,
    near: list[NDArray[np.int64]],
    radius: float,
) -> Values:
    """Compares the pairs of each left row with those of its near rows in float64."""
    wrong = 0
    for number, rows in enumerate(near):
        distances = distances_of("l2", left[number], right[rows])
        order = ranking(rows, distances)[: np.count_nonzero(distances <= radius)]
        found = pairs[pairs["left"] == number]
        wrong += not (
            np.array_equal(found["right"], rows[order])
            and np.allclose(found["distance"], distances[order], TOLERANCE, 0)
        )
    return {"checked": len(near), "wrong": wrong}
