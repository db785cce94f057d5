"""`edit` against rapidfuzz."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from data import strings
from data.sets import K
from data.split import Split
from distances import java
from distances.peer import Peer, smallest
from distances.workload import Workload
from figures import Figure

NAME = "rapidfuzz"
BATCH = 512
DOUBLING = "a doubling cutoff"
ORACLE = "the true k-th distance as cutoff"


class Rapidfuzz:
    def __init__(self, split: Split) -> None:
        self.choices, self.queries = split.base.tolist(), split.queries.tolist()

    def table(self, queries: list[str], dtype: Any, cutoff: int | None = None) -> Any:
        """Short queries share the lanes of a SIMD register."""
        return process.cdist(
            queries, self.choices, scorer=Levenshtein.distance, score_cutoff=cutoff, dtype=dtype
        )

    def within(self, query: str, cutoff: int) -> list[int]:
        found = process.extract(
            query, self.choices, scorer=Levenshtein.distance, limit=K, score_cutoff=cutoff
        )
        return [distance for _, distance, _ in found]

    def doubling(self, query: str) -> list[int]:
        cutoff = max(2, len(query) // 3)
        while len(found := self.within(query, cutoff)) < K:
            cutoff *= 2
        return found

    def batch(self, part: slice, kths: Any) -> Any:
        """A call has one cutoff, so it takes the queries that share theirs."""
        queries, cutoffs = np.array(self.queries[part], object), kths[part]
        answers = np.empty((len(queries), K))
        for cutoff in np.unique(cutoffs).tolist():
            alike = cutoffs == cutoff
            table = self.table(queries[alike].tolist(), np.uint8, cutoff)
            answers[alike] = [smallest(row[row <= cutoff]) for row in table]
        return answers

    def uncut_batch(self, part: slice) -> Any:
        def nearest(row: Any) -> Any:
            cutoff = row.min()
            while np.count_nonzero(row <= cutoff) < K:
                cutoff += 1
            return smallest(row[row <= cutoff])

        return map(nearest, self.table(self.queries[part], np.uint8))

    def single(self, peer: Peer) -> Iterator[Figure]:
        yield peer.time_each(self.doubling, DOUBLING)
        kths = np.max(peer.answers, axis=1).tolist()
        yield peer.time(
            lambda part: map(self.within, self.queries[part], kths[part]), 1, ORACLE, len(kths)
        )


def workload(name: str, split: Split) -> Workload:
    fuzz = Rapidfuzz(split)
    return Workload.of(
        name,
        {"distance": "edit"},
        split,
        lambda text: {"text": text},
        lambda query: fuzz.table([query], np.int32)[0].astype(np.float64),
    )


def words() -> Iterator[Figure]:
    split = strings.words()
    work, fuzz = workload("words", split), Rapidfuzz(split)
    yield from java.akin(work)
    peer = Peer(NAME, work)
    yield peer.time(fuzz.uncut_batch, BATCH, "no cutoff")
    kths = np.max(peer.answers, axis=1)
    yield peer.time(lambda part: fuzz.batch(part, kths), len(kths), ORACLE, len(kths))
    yield from fuzz.single(peer)


def proteins() -> Iterator[Figure]:
    """Strings this long are compared one pair at a time, so a batch gains rapidfuzz nothing."""
    split = strings.proteins()
    work = replace(workload("proteins", split), seconds=10)
    yield from java.akin(work)
    yield from Rapidfuzz(split).single(Peer(NAME, work))
