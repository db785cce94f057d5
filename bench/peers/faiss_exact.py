"""FAISS's exact indexes: Flat, Panorama, and IVF-Panorama with every list probed."""

from collections.abc import Iterator
from typing import Any

import faiss
import numpy as np

from data.sets import BATCH, DISTANCES, KS, REAL, DataSet, K
from data.truth import unit
from figures import Figure
from timing import Search, Timer, in_calls_of, seconds_for

FLAT = "FAISS Flat"
PANORAMA = "FAISS Panorama"
IVF = "FAISS IVF-Panorama"
RECIPES = (
    (PANORAMA, "FlatL2Panorama8"),
    (PANORAMA, "FlatL2Panorama16"),
    (IVF, "IVF64,FlatPanorama8"),
    (IVF, "IVF64,FlatPanorama16"),
)
USUAL_THRESHOLD = faiss.cvar.distance_compute_blas_threshold


def measure(data: DataSet) -> Iterator[Figure]:
    faiss.omp_set_num_threads(1)
    for distance in DISTANCES:
        timer = Timer(data, distance)
        base = unit(data.base) if distance == "cosine" else data.base
        flat = (faiss.IndexFlatL2 if distance == "l2" else faiss.IndexFlatIP)(base.shape[1])
        flat.add(base)
        contenders = [(FLAT, "Flat", flat, k) for k in KS]
        if distance == data.distance and data.name in REAL:
            contenders += [(name, recipe, rotated(recipe, base), K) for name, recipe in RECIPES]
        for name, recipe, index, k in contenders:
            search, seconds = searcher(index, k, distance), seconds_for(data, distance, k)
            for mode, size in (("single", 1), ("batch", BATCH)):
                calls = in_calls_of(size, search)
                faiss.cvar.distance_compute_blas_threshold = 0
                if (name, mode) == (FLAT, "single"):
                    choose_threshold(timer, calls, seconds / 6)
                values = timer.measure(calls, seconds, size)
                yield Figure(data.name, name, mode, distance, values, k, recipe)


def rotated(recipe: str, base: Any) -> Any:
    index = faiss.index_factory(base.shape[1], f"PCA{base.shape[1]},{recipe}")
    index.train(base)
    index.add(base)
    if lists := faiss.try_extract_index_ivf(index):
        lists.nprobe = lists.nlist
    return index


def searcher(index: Any, k: int, distance: str) -> Search:
    if distance == "cosine":
        return lambda queries: np.asarray(index.search(unit(queries), k)[1])
    return lambda queries: np.asarray(index.search(queries, k)[1])


def choose_threshold(timer: Timer, search: Search, seconds: float) -> None:
    """Lets a lone query use BLAS if that is faster. A batch always does."""

    def rate(threshold: int) -> float:
        faiss.cvar.distance_compute_blas_threshold = threshold
        return timer.trial(search, seconds)

    faiss.cvar.distance_compute_blas_threshold = max((USUAL_THRESHOLD, 0), key=rate)
