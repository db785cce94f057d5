"""The suite for vectors under `l2`, `cosine` and `dot`. See docs/benchmarks.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from akin import engine, grpc
from data.sets import DISTANCES, LARGE, REAL, SETS, SMALL, DataSet
from data.truth import Truth
from figures import Figure, Results
from peers import faiss_exact, hnsw, lucene, postgres, redis_sets, symphony
from report import plot, tables
from report.targets import Target, targets
from suite import Job, Suite


@dataclass(frozen=True)
class Part:
    sets: tuple[str, ...]
    measure: Callable[[DataSet], Iterator[Figure]]
    index: Callable[[DataSet], Path] | None = None


PARTS = {
    "engine": Part(SMALL, engine.exact),
    "distances": Part(SMALL, engine.other_distances),
    "approximate": Part(REAL, engine.approximate),
    "lsh": Part(REAL, engine.lsh),
    "grpc": Part(REAL, grpc.one_shard),
    "layouts": Part(REAL, grpc.layouts),
    "replicas": Part(REAL, grpc.replicas),
    "faiss": Part(SMALL, faiss_exact.measure),
    "hnswlib": Part(REAL, hnsw.measure),
    "lucene": Part(REAL, lucene.measure, lucene.index),
    "symphony": Part(REAL, symphony.measure, symphony.index),
    "pgvector": Part(REAL, postgres.measure, postgres.index),
    "redis": Part(REAL, redis_sets.measure, redis_sets.index),
    "scale": Part(LARGE, grpc.in_small_heap),
}


def prepare(part: Part, data: DataSet) -> None:
    for distance in DISTANCES if data.name in SMALL else [data.distance]:
        Truth(data, distance)
    if part.index:
        part.index(data)


def report(results: Results, goals: list[Target], folder: Path) -> str:
    plot.draw(results, folder / "recall.svg")
    return tables.markdown(results, goals)


# Set by set, so that the figures of a ratio are taken close in time.
JOBS = [
    Job(name, data.name, partial(part.measure, data), partial(prepare, part, data))
    for data in SETS.values()
    for name, part in PARTS.items()
    if data.name in part.sets
]
SUITE = Suite(JOBS, targets, report)
