"""The data of the benchmark, and the true answers."""

import gzip
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

K = 10
QUERIES_PER_PASS = 1000
PASSES = 5

Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class Truth:
    """For each query, the rows of its K nearest neighbours and their distances."""

    rows: NDArray[np.int64]
    distances: NDArray[np.float64]


def prepare(source: Path, folder: Path) -> Truth:
    """Writes Fashion-MNIST into a folder as base.npy, queries.npy and warm-up.npy."""
    base = read_images(source / "train-images-idx3-ubyte.gz")
    tests = read_images(source / "t10k-images-idx3-ubyte.gz")
    queries, warm_up = np.split(tests, [PASSES * QUERIES_PER_PASS])
    for name, vectors in {"base": base, "queries": queries, "warm-up": warm_up}.items():
        np.save(folder / f"{name}.npy", vectors)
    return scan(base, queries)


def read_images(file: Path) -> Vectors:
    pixels = np.frombuffer(gzip.decompress(file.read_bytes()), np.uint8, offset=16)
    return pixels.reshape(-1, 28 * 28).astype(np.float32)


def scan(base: Vectors, queries: Vectors) -> Truth:
    """Scans in float64. Pixels are small integers, so every sum here is exact."""
    wide = base.astype(np.float64)
    norms = np.square(wide).sum(axis=1)
    rows, distances = [], []
    for chunk in np.array_split(queries.astype(np.float64), len(queries) // 250):
        for squares in norms - 2 * chunk @ wide.T + np.square(chunk).sum(axis=1, keepdims=True):
            near = np.flatnonzero(squares <= np.partition(squares, K - 1)[K - 1])
            # Akin breaks ties by id, and ids are text.
            nearest = near[np.lexsort((near.astype(str), squares[near]))][:K]
            rows.append(nearest)
            distances.append(np.sqrt(squares[nearest]))
    return Truth(np.array(rows), np.array(distances))
