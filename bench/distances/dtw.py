"""`dtw` against dtaidistance."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import Any

import numpy as np
from dtaidistance import dtw_cc
from dtaidistance.subsequence.subsequencesearch import SubsequenceSearch
from numpy.lib.stride_tricks import sliding_window_view

from data import outlines
from data.sets import K
from data.split import Vectors
from data.truth import Distances
from distances import java, protos
from distances.peer import Peer, refine, smallest
from distances.sets import OUTLINES, in_memory
from distances.workload import Workload
from figures import Figure

NAME = "dtaidistance"
PERCENT = 10
BAND = outlines.LENGTH * PERCENT // 100
# Its window counts the diagonal too.
WINDOW = BAND + 1
ROWS_AT_ONCE = 1024


class Dtaidistance:
    def __init__(self, base: Vectors) -> None:
        self.base, self.wide = base, base.astype(np.float64)

    @cached_property
    def series(self) -> list[Any]:
        return list(self.wide)

    def own_search(self, query: Vectors) -> list[float]:
        """It calls LB_Keogh and the distance in C, for each series in turn."""
        search = SubsequenceSearch(
            query.astype(np.float64), self.series, {"window": WINDOW}, use_lb=True, use_c=True
        )
        return [match.distance for match in search.kbest_matches(K)]

    def keogh(self, query: Vectors) -> Any:
        windows = sliding_window_view(np.pad(query, BAND, "edge"), 2 * BAND + 1)
        low, high = (np.tile(edge(windows, 1), (ROWS_AT_ONCE, 1)) for edge in (np.min, np.max))
        squares, gaps = np.empty(len(self.base), np.float32), np.empty_like(low)
        for first in range(0, len(self.base), ROWS_AT_ONCE):
            rows = self.base[first : first + ROWS_AT_ONCE]
            gap = np.maximum(rows, low[: len(rows)], out=gaps[: len(rows)])
            np.minimum(gap, high[: len(rows)], out=gap)
            gap -= rows
            squares[first : first + ROWS_AT_ONCE] = np.einsum("ij,ij->i", gap, gap)
        return np.sqrt(squares)

    def by_bound(self, query: Vectors, abandon: bool = False) -> Distances:
        wide = query.astype(np.float64)

        def distance(row: int, limit: float) -> float:
            most = limit if abandon and limit < inf else 0
            return float(dtw_cc.distance(wide, self.series[row], window=WINDOW, max_dist=most))

        return refine(self.keogh(query), distance)


def workload() -> Workload:
    split = in_memory(OUTLINES)
    feature = {"distance": f"dtw:{PERCENT}"}
    return Workload.of("outlines", feature, split, protos.vector, Dtaidistance(split.base).by_bound)


def measure() -> Iterator[Figure]:
    work, library = workload(), Dtaidistance(OUTLINES.base)
    yield from java.akin(work)
    peer = Peer(NAME, work)
    yield peer.time_each(library.own_search, "its own search")
    yield peer.time_each(
        lambda query: smallest(library.by_bound(query, abandon=True)), "in the order of LB_Keogh"
    )
