"""Seidl and Kriegel's experiments (SIGMOD 1998): their multi-step search against that of KFS+96."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from data import patches
from data.split import Split, Vectors
from data.truth import Distances, distances_of
from distances import java, protos
from distances.protos import Fields
from distances.sets import PATCHES, in_memory
from distances.workload import Collection, Questions, Workload
from figures import Figure

SK98 = "Akin's SK98"
KFS = "KFS+96"
OWN_KEYS = "Akin's filter"
PAPERS_KEYS = "12 keys"
POINTS = 100_000
QUERIES = 1000
MATRICES = 200
COLOURS = patches.centres(patches.FINE)


def compare(work: Workload, filters: dict[str, int]) -> Iterator[Figure]:
    """Counts through gRPC, and then times both algorithms in one JVM, on each number of keys."""
    with java.served(work.collection) as server:
        yield server.explain(work)
    with java.in_process("MultiStepBench", work.collection) as engine:
        for setting, keys in filters.items():
            for contender, algorithm in ((SK98, "sk98"), (KFS, "kfs96")):
                engine.warm_up(work.questions, variant=algorithm, keys=keys)
                values = engine.check(work.questions, 3, variant=algorithm, keys=keys)
                yield work.figure(contender, "single", values, setting)


def uniform() -> Iterator[Figure]:
    chance = np.random.default_rng(0)
    split = Split(*(chance.random((rows, 20), np.float32) for rows in (POINTS, QUERIES, QUERIES)))
    work = Workload.of(
        "uniform",
        {"distance": "l2", "dimension": 20, "filter": "prefix:15"},
        split,
        protos.vector,
        lambda query: distances_of("l2", query, split.base),
    )
    yield from compare(work, {"prefix:15": 0})


def similarities(chance: np.random.Generator) -> Distances:
    """QBIC's matrix, 1 - d / max d for the distance d between colours, with random channel weights."""
    apart = np.sqrt(np.square(COLOURS[:, None] - COLOURS) @ 10 ** chance.random(3))
    return np.asarray(1 - apart / apart.max())


def quadratic() -> Iterator[Figure]:
    base, *parts = in_memory(PATCHES, columns=patches.FINE_COLOUR)
    chance = np.random.default_rng(0)
    timed, warm_up = ([(row, similarities(chance)) for row in part[:MATRICES]] for part in parts)

    def query(pair: tuple[Vectors, Any]) -> Fields:
        return protos.vector(pair[0]) | {"terms": [{"matrix": pair[1].ravel().tolist()}]}

    def scan(pair: tuple[Vectors, Any]) -> Distances:
        gaps = base - pair[0].astype(np.float64)
        return np.asarray(np.sqrt(np.einsum("ij,ij->i", gaps @ pair[1], gaps)))

    collection = Collection.of({"dimension": len(COLOURS)}, base, protos.vector)
    work = Workload("patches", "quadratic", collection, Questions(timed, warm_up, query, scan))
    yield from compare(work, {OWN_KEYS: 0, PAPERS_KEYS: 12})
