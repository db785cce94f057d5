"""The targets, and whether a run has met them."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, isnan

import numpy as np

from akin import engine, grpc
from data.sets import REAL
from figures import Results
from peers import faiss_exact, hnsw, postgres, redis_sets
from report.curves import distance_of, rate_at

EXACT_FAISS = (faiss_exact.FLAT, faiss_exact.PANORAMA, faiss_exact.IVF)
SERVERS = (postgres.NAME, redis_sets.NAME)


@dataclass(frozen=True)
class Target:
    """Bounds on a value of each of some sets. So many of the sets may be spared."""

    label: str
    value: Callable[[str], float]
    least: float = -inf
    most: float = inf
    sets: tuple[str, ...] = REAL
    spared: int = 0

    def misses(self, data: str) -> bool:
        return self.value(data) < self.least or self.value(data) > self.most

    @property
    def missed(self) -> bool:
        return sum(map(self.misses, self.sets)) > self.spared

    @property
    def verdict(self) -> str:
        unknown = sum(isnan(self.value(data)) for data in self.sets)
        if self.missed:
            return "**missed**"
        return {len(self.sets): "not measured", 0: "met"}.get(unknown, "measured in part")


def targets(results: Results) -> list[Target]:
    best = results.best

    def over_faiss(mode: str, rivals: tuple[str, ...]) -> Callable[[str], float]:
        return lambda s: best(s, engine.NAME, mode) / largest([best(s, r, mode) for r in rivals])

    def exact_over_hnsw(recall: float) -> Callable[[str], float]:
        return lambda s: best(s, engine.NAME, "single") / rate_at(results, s, hnsw.NAME, recall)

    def approximate_over_hnsw(recall: float) -> Callable[[str], float]:
        return lambda s: (
            rate_at(results, s, engine.APPROXIMATE, recall) / rate_at(results, s, hnsw.NAME, recall)
        )

    def import_speed(mode: str) -> Callable[[str], float]:
        return lambda s: (
            best(s, hnsw.NAME, "build", "seconds") / best(s, grpc.NAME, mode, "seconds")
        )

    def median(s: str, contender: str = grpc.NAME) -> float:
        return best(s, contender, "single", "median_ms")

    def over_scans(s: str) -> float:
        scans = [best(s, peer, "saturated", distance=distance_of(peer)) for peer in SERVERS]
        return best(s, grpc.NAME, "saturated") / largest(scans)

    def over_graphs(s: str) -> float:
        graphs = [rate_at(results, s, peer, 0.99) for peer in SERVERS]
        return best(s, grpc.NAME, "saturated") / largest(graphs)

    def cpu(layout: str) -> Callable[[str], float]:
        return lambda s: (
            best(s, layout, "saturated", "cpu_ms") / best(s, grpc.NAME, "saturated", "cpu_ms")
        )

    def one_trip(s: str) -> float:
        layouts = (grpc.EIGHT_SHARDS, grpc.THREE_NODES)
        return 100 * float(np.min([best(s, layout, "saturated", "one_trip") for layout in layouts]))

    flat, gaussian, large = EXACT_FAISS[:1], ("gaussian",), ("sift-10m",)
    return [
        Target("Exact, single: times FAISS Flat", over_faiss("single", flat), 30),
        Target("Exact, single: times FAISS's best", over_faiss("single", EXACT_FAISS), 3),
        Target("Exact, single: times hnswlib at recall 0.999", exact_over_hnsw(0.999), 2),
        Target("Exact, single: times hnswlib at recall 0.99", exact_over_hnsw(0.99), 1, spared=1),
        Target("Exact, batches: times FAISS's best", over_faiss("batch", EXACT_FAISS), 3),
        Target("Noise, single: times FAISS Flat", over_faiss("single", flat), 3, sets=gaussian),
        Target("Noise, batches: times FAISS Flat", over_faiss("batch", flat), 1, sets=gaussian),
        Target("Approximate at recall 0.95: times hnswlib", approximate_over_hnsw(0.95), 1.5),
        Target("Approximate at recall 0.99: times hnswlib", approximate_over_hnsw(0.99), 1.5),
        *(
            Target(
                f"Import, {server}: times hnswlib's build speed",
                import_speed(mode),
                least,
                sets=sets,
            )
            for server, mode in (("new process", "first build"), ("running server", "build"))
            for least, sets in ((10, ("sift",)), (4, ("fashion", "text")))
        ),
        Target(
            "One client: ms over the engine's median",
            lambda s: median(s) - median(s, engine.NAME),
            most=0.3,
        ),
        Target(
            "One client: p99 over the median",
            lambda s: best(s, grpc.NAME, "single", "p99_ms") / median(s),
            most=3,
        ),
        Target("Saturated: times the servers' best scan", over_scans, 10),
        Target("Saturated: times their best graph at recall 0.99", over_graphs, 1),
        Target("8 shards: times the CPU of one", cpu(grpc.EIGHT_SHARDS), most=1.5),
        Target("3 nodes: times the CPU of one shard", cpu(grpc.THREE_NODES), most=2),
        Target("Queries that take one round trip, %", one_trip, 99),
        Target(
            "While writing: share of the idle rate",
            lambda s: best(s, grpc.NAME, "writing") / best(s, grpc.NAME, "idle"),
            0.5,
        ),
        Target(
            "While writing: vectors written a second",
            lambda s: best(s, grpc.NAME, "writing", "write_rate"),
            0.98 * grpc.WRITE_RATE,
        ),
        Target(
            "3 replicas: share of the rate of possibly stale reads",
            lambda s: best(s, grpc.REPLICATED, "saturated") / best(s, grpc.STALE, "saturated"),
            0.7,
        ),
        Target(
            "In a 1 GB heap: segments over the raw vectors",
            lambda s: best(s, grpc.NAME, "build", "size_ratio"),
            most=1.45,
            sets=large,
        ),
        Target(
            "In a 1 GB heap: times a query's time on a tenth",
            lambda s: best("sift-1m", grpc.NAME, "single") / best(s, grpc.NAME, "single"),
            most=8,
            sets=large,
        ),
        Target(
            "AVX2: share of the usual rate",
            lambda s: best(s, engine.AVX2, "single") / best(s, engine.NAME, "single"),
            0.5,
        ),
        Target(
            "AVX2: answers that differ in any bit",
            lambda s: best(s, engine.AVX2, "single", "unlike"),
            most=0,
        ),
    ]


def largest(values: list[float]) -> float:
    """Is NaN if any is, so that a rival that was not measured is not taken for beaten."""
    return float(np.max(values))
