"""Filtered queries, against the faster of an unfiltered query and a scan of their matches."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import faiss
import numpy as np
from numpy.typing import NDArray

from data.sets import DataSet
from data.truth import Distances, distances_of
from distances import java, protos
from distances.protos import Fields
from distances.sets import in_memory
from distances.workload import Collection, Questions
from figures import Figure

SETS = ("fashion", "text")
SHARES = (0.0001, 0.001, 0.01, 0.1, 0.5, 0.99)
INDEPENDENT = [f"{100 * share:g}%" for share in SHARES]
ELSEWHERE = "not the query's cluster"
UNFILTERED = "Akin, unfiltered"
SCAN = "Akin, a scan of the matches"
CLUSTERS = 10
QUERIES = 2000
WARM_UP = 200
SWEEPS = 2
SECONDS = 0.25


class Ask(NamedTuple):
    """A row of the queries, its filter in CEL and as a function, and its plan."""

    number: int
    filter: str = ""
    matches: Callable[[], Any] = lambda: True
    plan: str = "PLAN_UNSPECIFIED"


@dataclass(frozen=True)
class Attributes:
    """Each item has a tag of its own, in random order, and the number of its k-means cluster."""

    tags: NDArray[np.int64]
    clusters: NDArray[np.int64]

    def of(self, row: int) -> Fields:
        return {"tag": {"integer": self.tags[row]}, "cluster": {"integer": self.clusters[row]}}

    def share(self, number: int, share: float) -> Ask:
        count = round(share * len(self.tags))
        low = np.random.default_rng(number).integers(len(self.tags) - count + 1)
        text = f"tag >= {low} && tag < {low + count}"
        return Ask(number, text, lambda: (self.tags >= low) & (self.tags < low + count))

    def outside(self, number: int, cluster: int) -> Ask:
        return Ask(number, f"cluster != {cluster}", lambda: self.clusters != cluster)


def measure(data: DataSet) -> Iterator[Figure]:
    base, timed, warm_up = in_memory(data)
    vectors = np.vstack([timed[:QUERIES], warm_up[:WARM_UP]])
    means = faiss.Kmeans(base.shape[1], CLUSTERS)
    means.train(base)
    attributes = Attributes(np.random.default_rng(0).permutation(len(base)), means.assign(base)[1])
    homes = means.assign(vectors)[1]

    @cache
    def distances(number: int) -> Distances:
        parts = np.array_split(base, len(base) // 256)
        return np.hstack([distances_of(data.distance, vectors[number], part) for part in parts])

    def questions(timed: list[Ask], warm_up: list[Ask]) -> Questions:
        return Questions(
            timed,
            warm_up,
            lambda ask: (
                protos.vector(vectors[ask.number]) | {"filter": ask.filter, "plan": ask.plan}
            ),
            lambda ask: np.where(ask.matches(), distances(ask.number), np.inf),
            scan_seconds=0,
        )

    numbers = range(len(vectors))
    kinds = {
        (java.AKIN, setting): [attributes.share(number, share) for number in numbers]
        for setting, share in zip(INDEPENDENT, SHARES, strict=True)
    }
    kinds[java.AKIN, ELSEWHERE] = [attributes.outside(number, homes[number]) for number in numbers]
    for (_, setting), asks in list(kinds.items()):
        kinds[SCAN, setting] = [ask._replace(plan="PLAN_SCAN") for ask in asks]
    kinds[UNFILTERED, ""] = [Ask(number) for number in numbers]
    others = [asks[number] for number in numbers[QUERIES:] for asks in kinds.values()]
    # A few scans are enough, and more would leave no time to warm up the rest.
    mixed = questions([], [a for a in others if a.plan != "PLAN_SCAN" or a.number % 50 == 0])

    plain = Collection.of(
        {"dimension": base.shape[1], "distance": data.distance}, base, protos.vector
    )
    collection = replace(
        plain, item=lambda row: plain.item(row) | {"attributes": attributes.of(row)}
    )
    asked = {kind: questions(asks[:QUERIES], []) for kind, asks in kinds.items()}
    with java.served(collection) as server:
        for size in (0, 0, WARM_UP):
            server.warm_up(mixed, batch=size)
        yield from best_of_sweeps(data.name, server, asked)


def best_of_sweeps(
    data: str, server: java.Contender, asked: dict[tuple[str, str], Questions]
) -> Iterator[Figure]:
    """Short passes in turn keep the figures of a ratio close in time."""
    passes = defaultdict(list)
    for _, (kind, questions) in product(range(SWEEPS), asked.items()):
        single = server.check_once(questions, SECONDS)
        size = java.batch_for(single["rate"], questions)
        passes[kind, "single"].append(single)
        passes[kind, "batch"].append(server.check_once(questions, SECONDS, batch=size))
    for ((contender, setting), mode), all_values in passes.items():
        values = max(all_values, key=lambda values: values["rate"])
        values |= {name: sum(each[name] for each in all_values) for name in ("checked", "wrong")}
        yield Figure(data, contender, mode, "filter", values, setting=setting)
