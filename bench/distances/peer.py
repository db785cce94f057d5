"""Times the peers that are called from Python."""

import heapq
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Any

import numpy as np

from data.sets import K
from data.truth import Distances
from distances.workload import Workload
from figures import Figure


@dataclass
class Peer:
    """A search takes a slice of the timed queries, and returns k distances for each.

    `answers` holds those of the pass that got furthest.
    """

    name: str
    work: Workload
    answers: list[Any] = field(default_factory=list)

    def time(
        self, search: Callable[[slice], Any], batch: int = 1, setting: str = "", count: int = 0
    ) -> Figure:
        count = count or len(self.work.questions.timed)
        search(slice(count - 1, count))
        answers: list[Any] = []
        start = time.perf_counter()
        while len(answers) < count and time.perf_counter() - start < self.work.seconds:
            answers.extend(search(slice(len(answers), min(count, len(answers) + batch))))
        rate = len(answers) / (time.perf_counter() - start)
        self.work.questions.vouch(self.name, answers)
        self.answers = max(self.answers, answers, key=len)
        values = {"rate": rate, "queries": len(answers)}
        return self.work.figure(self.name, "single" if batch == 1 else "batch", values, setting)

    def time_each(self, search: Callable[[Any], Any], setting: str = "") -> Figure:
        """For a peer that takes one query at a time."""
        queries = self.work.questions.timed
        return self.time(lambda part: map(search, queries[part]), setting=setting)


def smallest(distances: Any) -> Any:
    return np.partition(distances, K - 1)[..., :K].copy()


def refine(bounds: Any, distance: Callable[[int, float], float]) -> Distances:
    """Measures rows in the order of their bounds, until the stop of Seidl and Kriegel.

    `distance` takes a row and the k-th distance so far. Rows that were not measured get infinity.
    """
    distances, negated = np.full(len(bounds), inf), [-inf] * K
    for row in np.argsort(bounds):
        # The margin covers the rounding of a bound in float32.
        if bounds[row] > -negated[0] * 1.0001 + 1e-6:
            break
        distances[row] = found = distance(row, -negated[0])
        heapq.heappushpop(negated, -found)
    return distances
