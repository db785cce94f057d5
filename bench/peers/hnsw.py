"""hnswlib, which pip compiles for this machine. Its build is timed, and so never kept."""

import time
from collections.abc import Iterator
from functools import partial

import hnswlib
import numpy as np

from data.sets import KS, DataSet
from figures import Figure
from peers import EF_CONSTRUCTION, M
from timing import Sweep, Timer, Values, seconds_for

NAME = "hnswlib"


def measure(data: DataSet) -> Iterator[Figure]:
    base, timer = np.array(data.base), Timer(data, data.distance)
    start = time.perf_counter()
    index = hnswlib.Index(data.distance, base.shape[1])
    index.init_index(len(base), M=M, ef_construction=EF_CONSTRUCTION)
    index.set_num_threads(1)
    index.add_items(base)
    yield Figure(data.name, NAME, "build", data.distance, {"seconds": time.perf_counter() - start})

    def at(k: int, ef: int) -> Values:
        index.set_ef(ef)
        return timer.measure(
            lambda queries: index.knn_query(queries, k)[0].view(np.int64),
            2 * seconds_for(data, data.distance, k),
        )

    for k in KS:
        yield from Sweep(data, NAME, data.distance, k).run(partial(at, k))
