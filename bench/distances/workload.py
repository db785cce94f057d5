"""What a part stores and asks, and the true answers."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import numpy as np
from numpy.typing import NDArray

from data.sets import K
from data.split import Split
from data.truth import Answer, Distances, Rows, ranking
from distances import protos
from distances.protos import Fields
from figures import Figure
from timing import Values

# The peers that give the true distances do not add in Akin's order.
TOLERANCE = 1e-9
FEWEST_CHECKED = 8
MOST_CHECKED = 500


@dataclass(frozen=True)
class Collection:
    """`item` gives the fields of the item in a row, whose number becomes its id."""

    features: list[Fields]
    size: int
    item: Callable[[int], Fields]
    name: str = "bench"

    @staticmethod
    def of(feature: Fields, rows: Any, value: Callable[[Any], Fields]) -> "Collection":
        return Collection([feature], len(rows), lambda row: {"features": [value(rows[row])]})

    def write(self, parent: Path) -> Path:
        folder = Path(mkdtemp(dir=parent))
        schema = {"name": self.name, "schema": {"features": self.features}}
        protos.write(folder / "collection", "Collection", [schema])
        items = ({"id": str(row), **self.item(row)} for row in range(self.size))
        protos.write(folder / "items", "Item", items)
        return folder


@dataclass(frozen=True, eq=False)
class Questions:
    """`scan` gives a query's distance to each row, or infinity for rows that cannot be hits."""

    timed: Any
    warm_up: Any
    query: Callable[[Any], Fields]
    scan: Callable[[Any], Distances]
    scan_seconds: float = 1

    def write(self, parent: Path) -> Path:
        folder = Path(mkdtemp(dir=parent))
        protos.write(folder / "timed", "Query", map(self.query, self.timed))
        protos.write(folder / "warm-up", "Query", map(self.query, self.warm_up))
        return folder

    @cached_property
    def truths(self) -> list[Answer]:
        """The first queries' nearest rows, with all that may tie with the k-th."""
        truths: list[Answer] = []
        end = time.monotonic() + self.scan_seconds
        for query in self.timed[:MOST_CHECKED]:
            distances = self.scan(query)
            limit = np.partition(distances, K - 1)[K - 1] * (1 + TOLERANCE)
            near = np.flatnonzero((distances <= limit) & (distances < np.inf))
            near = near[ranking(near, distances[near])]
            truths.append(Answer(near, distances[near]))
            if len(truths) >= FEWEST_CHECKED and time.monotonic() > end:
                break
        return truths

    def judge(self, answers: NDArray[np.void]) -> Values:
        verdicts = [is_right(*pair) for pair in zip(answers, self.truths, strict=False)]
        return {"checked": len(verdicts), "wrong": verdicts.count(False)}

    def vouch(self, peer: str, answers: Iterable[Any]) -> None:
        """Checks a peer's distances, in any order, as closely as float32 matrix products allow."""
        for found, truth in zip(answers, self.truths, strict=False):
            best = truth.distances[:K]
            if not np.allclose(np.sort(found), best, rtol=0, atol=0.02 * best[-1]):
                raise RuntimeError(f"{peer} found {found}, but the truth is {best}")


def is_right(hits: NDArray[np.void], truth: Answer) -> bool:
    def measure(rows: Rows) -> Distances:
        known = dict(zip(*truth, strict=True))
        return np.array([known.get(row, np.nan) for row in rows])

    hits = hits[hits["row"] >= 0]
    best = Answer(truth.rows[:K], truth.distances[:K])
    return len(hits) == len(best.rows) and Answer(hits["row"], hits["distance"]).holds(
        best, measure, tolerance=TOLERANCE
    )


@dataclass(frozen=True)
class Workload:
    """`seconds` is the time box of each pass."""

    data: str
    distance: str
    collection: Collection
    questions: Questions
    seconds: float = 1.2

    @staticmethod
    def of(
        data: str,
        feature: Fields,
        split: Split,
        value: Callable[[Any], Fields],
        scan: Callable[[Any], Distances],
    ) -> "Workload":
        """For items of one feature, whose queries are plain values."""
        questions = Questions(split.queries, split.warm_up, value, scan)
        collection = Collection.of(feature, split.base, value)
        return Workload(data, feature["distance"], collection, questions)

    def figure(self, contender: str, mode: str, values: Values, setting: str = "") -> Figure:
        return Figure(self.data, contender, mode, self.distance, values, K, setting)
