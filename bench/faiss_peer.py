"""Times FAISS's exact indexes on a prepared folder, and prints the results as JSON."""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from workload import QUERIES_PER_PASS, K, Vectors

INDEXES = {
    "Flat": "Flat",
    "Panorama, 8 levels": "PCA784,FlatL2Panorama8",
    "Panorama, 16 levels": "PCA784,FlatL2Panorama16",
    "IVF-Panorama, all lists": "PCA784,IVF64,FlatPanorama16",
}

Search = Callable[[Vectors], NDArray[np.int64]]


def together(index: Any, queries: Vectors) -> NDArray[np.int64]:
    return np.asarray(index.search(queries, K)[1])


def one_by_one(index: Any, queries: Vectors) -> NDArray[np.int64]:
    return np.vstack([together(index, query[None]) for query in queries])


def timed(search: Search, queries: Vectors) -> tuple[float, NDArray[np.int64]]:
    start = time.perf_counter()
    rows = search(queries)
    return len(queries) / (time.perf_counter() - start), rows


def measure(search: Search, warm_up: Vectors, queries: Vectors) -> dict[str, Any]:
    """Runs the passes under whichever BLAS threshold is faster on the warm-up queries."""
    usual = faiss.cvar.distance_compute_blas_threshold
    trials = {}
    for threshold in (usual, 0):
        faiss.cvar.distance_compute_blas_threshold = threshold
        trials[timed(search, warm_up)[0]] = threshold
    faiss.cvar.distance_compute_blas_threshold = trials[max(trials)]
    passes = [timed(search, part) for part in np.split(queries, len(queries) // QUERIES_PER_PASS)]
    faiss.cvar.distance_compute_blas_threshold = usual
    return {
        "rates": [rate for rate, _ in passes],
        "ids": np.vstack([rows for _, rows in passes]).tolist(),
    }


def main(folder: Path) -> None:
    base, queries, warm_up = (np.load(folder / f"{n}.npy") for n in ("base", "queries", "warm-up"))
    faiss.omp_set_num_threads(1)
    results = {}
    for name, recipe in INDEXES.items():
        start = time.perf_counter()
        index = faiss.index_factory(base.shape[1], recipe)
        index.train(base)
        index.add(base)
        if "IVF" in recipe:
            lists = faiss.extract_index_ivf(index)
            lists.nprobe = lists.nlist
        results[f"FAISS {faiss.__version__} {name}"] = {
            "build_seconds": time.perf_counter() - start,
            "single": measure(partial(one_by_one, index), warm_up[:100], queries),
            "batch": measure(partial(together, index), warm_up[:QUERIES_PER_PASS], queries),
        }
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
