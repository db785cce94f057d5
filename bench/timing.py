"""Times the peers that are called from Python, and sweeps the breadth of graph searches."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from data.sets import DataSet, K
from data.split import Vectors
from data.truth import Rows, Truth
from figures import Figure

Search = Callable[[Vectors], Rows]
Values = dict[str, float]

CONNECTIONS = 3
PIPELINE = 100


def seconds_for(data: DataSet, distance: str, k: int) -> float:
    """The time box of a measure. Those that targets rest on get more."""
    return 1.2 if (distance, k) == (data.distance, K) else 0.3


def rate_of(search: Search, queries: Vectors) -> tuple[float, Rows]:
    start = time.perf_counter()
    rows = search(queries)
    return len(queries) / (time.perf_counter() - start), rows


class Timer:
    """Times searches of one set under one distance."""

    def __init__(self, data: DataSet, distance: str) -> None:
        self.truth, self.warm_up = Truth(data, distance), data.warm_up

    def trial(self, search: Search, seconds: float) -> float:
        """Runs warm-up queries for about so long, and returns their rate."""
        start, count = 0, 2
        while True:
            rate, _ = rate_of(search, self.warm_up[start : start + count])
            start, count = start + count, 2 * count
            if count / rate > seconds or start + count > len(self.warm_up):
                return rate

    def measure(self, search: Search, seconds: float, unit: int = 1) -> Values:
        """Warms up, and then times one call with as many units of queries as fit the time."""
        count = unit * max(1, round(self.trial(search, seconds / 6) * seconds / unit))
        cpu = time.process_time()
        rate, rows = rate_of(search, self.truth.queries[:count])
        busy = (time.process_time() - cpu) * rate / len(rows)
        recall = self.truth.recall(rows)
        return {"rate": rate, "queries": len(rows), "recall": recall, "client_busy": busy}


def in_calls_of(size: int, search: Search) -> Search:
    return lambda queries: np.vstack([search(part) for part in parts(queries, size)])


def saturating(search: Search) -> Search:
    """Keeps several pipelines in flight, so that the server never waits for its client."""

    def run(queries: Vectors) -> Rows:
        with ThreadPoolExecutor(CONNECTIONS) as pool:
            return np.vstack(list(pool.map(search, parts(queries, PIPELINE))))

    return run


def parts(queries: Vectors, size: int) -> list[Vectors]:
    return [queries[start : start + size] for start in range(0, len(queries), size)]


def padded(answers: list[list[int]], k: int) -> Rows:
    return np.array([answer + [-1] * (k - len(answer)) for answer in answers], np.int64)


@dataclass(frozen=True)
class Sweep:
    """Widens a graph's search from k candidates on, until it reaches a recall or a limit."""

    data: DataSet
    contender: str
    distance: str
    k: int = K
    goal: float = 0.999
    widest: int = 4000

    def run(self, measure: Callable[[int], Values]) -> Iterator[Figure]:
        ef = self.k
        while True:
            values = measure(ef)
            yield Figure(
                self.data.name, self.contender, "sweep", self.distance, values, self.k, f"ef {ef}"
            )
            if values["recall"] >= self.goal or ef >= self.widest:
                return
            ef = min(self.widest, max(ef + 4, round(ef * 1.6)))
