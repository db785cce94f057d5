"""The answers of a float64 scan, and how other answers compare with them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cache import creating
from data.sets import DataSet
from data.split import Vectors

Rows = NDArray[np.int64]
Distances = NDArray[np.float64]

# Sums in another order differ in their last digits.
TOLERANCE = 1e-12
SCORES_AT_ONCE = 1 << 29


def distances_of(distance: str, query: Vectors, vectors: Vectors) -> Distances:
    """Computes in float64, from differences where a product would cancel."""
    wide, others = query.astype(np.float64), vectors.astype(np.float64)
    if distance == "dot":
        return -(others @ wide)
    if distance == "cosine":
        return np.asarray(np.square(unit(others) - unit(wide)).sum(axis=1) / 2)
    return np.asarray(np.sqrt(np.square(others - wide).sum(axis=1)))


def unit(vectors: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def ranking(rows: Rows, distances: Distances) -> NDArray[np.intp]:
    """Akin breaks ties by id, and ids are text."""
    return np.lexsort((rows.astype(str), distances))


def scan(distance: str, base: Vectors, queries: Vectors, k: int) -> tuple[Rows, Distances]:
    """Drops the rows that float32 scores rule out despite their rounding, and ranks the rest."""
    if distance == "cosine":
        scored, offsets = unit(base), np.zeros(1, np.float32)
    else:
        scored, offsets = base, np.einsum("ij,ij->i", base, base) * np.float32(distance == "l2") / 2
    longest = np.sqrt(np.einsum("ij,ij->i", scored, scored).max())
    rounding = (base.shape[1] + 4) * 2.0**-23
    step = min(256, SCORES_AT_ONCE // len(base))
    products = np.empty((step, len(base)), np.float32)
    rows, distances = [], []
    for chunk in np.split(queries, range(step, len(queries), step)):
        np.matmul(chunk, scored.T, out=products[: len(chunk)])
        for query, scores in zip(chunk, products, strict=False):
            np.subtract(offsets, scores, out=scores)
            error = rounding * (np.linalg.norm(query) * longest + offsets.max())
            near = np.flatnonzero(scores <= np.partition(scores, k - 1)[k - 1] + 2 * error)
            exact = distances_of(distance, query, base[near])
            best = ranking(near, exact)[:k]
            rows.append(near[best])
            distances.append(exact[best])
    return np.array(rows), np.array(distances)


class Truth:
    """Judges answers to the first queries of a set. A missing hit is the row -1."""

    def __init__(self, data: DataSet, distance: str) -> None:
        self.distance, self.base, self.queries = distance, data.base, data.queries(distance)
        file = data.folder / f"truth-{distance}.npz"
        if not file.exists():
            rows, distances = scan(distance, self.base, self.queries, data.largest_k)
            with creating(file) as draft:
                np.savez(draft, rows=rows, distances=distances)
        with np.load(file) as saved:
            self.rows: Rows = saved["rows"]
            self.distances: Distances = saved["distances"]

    def recall(self, answers: Rows) -> float:
        """The share of the k nearest that was found. A row that ties with the k-th counts."""
        k = answers.shape[1]
        found = sum(
            len(set(rows[distances <= distances[k - 1]].tolist()).intersection(answer.tolist()))
            for answer, rows, distances in zip(answers, self.rows, self.distances, strict=False)
        )
        return found / answers.size

    def wrong(self, answers: Rows, distances: Distances, epsilon: float = 0) -> int:
        """Counts the answers that break Akin's promise: to be exact, or within 1 + epsilon."""
        return sum(
            not self._holds(number, rows, claimed, epsilon)
            for number, (rows, claimed) in enumerate(zip(answers, distances, strict=True))
        )

    def _holds(self, number: int, rows: Rows, claimed: Distances, epsilon: float) -> bool:
        def measure(rows: Rows) -> Distances:
            return distances_of(self.distance, self.queries[number], self.base[rows])

        best = Answer(self.rows[number, : len(rows)], self.distances[number, : len(rows)])
        return Answer(rows, claimed).holds(best, measure, epsilon)


class Answer(NamedTuple):
    rows: Rows
    distances: Distances

    def holds(
        self,
        truth: "Answer",
        measure: Callable[[Rows], Distances],
        epsilon: float = 0,
        tolerance: float = TOLERANCE,
    ) -> bool:
        """Tells whether this is as good as a true answer of its length, given true distances."""

        def close(some: Distances, others: Distances) -> bool:
            return bool((np.abs(some - others) <= tolerance * np.abs(others)).all())

        (rows, claimed), best = self, truth.distances
        if (rows == truth.rows).all():
            return close(claimed, best)
        if epsilon == 0 and (claimed == best).all():
            return False  # No rounding excuses another order.
        actual = measure(rows)
        return (
            len(set(rows[rows >= 0].tolist())) == len(rows)
            and close(claimed, actual)
            and bool((ranking(rows, claimed) == np.arange(len(rows))).all())
            and (epsilon == np.inf or close(actual, np.minimum(actual, best * (1 + epsilon))))
        )
