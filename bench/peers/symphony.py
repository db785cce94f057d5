"""SymphonyQG from the RaBitQ library, with its default graph and raw vectors."""

from collections.abc import Iterator
from pathlib import Path

from rabitqlib import SymqgIndex

from cache import creating
from data.sets import DataSet, K
from figures import Figure
from peers import EF_CONSTRUCTION, M
from timing import Sweep, Timer, Values, seconds_for

NAME = "SymphonyQG"


def index(data: DataSet) -> Path:
    file = data.folder / "symphony"
    if not file.exists():
        # HNSW's lowest layer has a degree of 2 M.
        graph = SymqgIndex(
            data.base.shape[1],
            max_degree=2 * M,
            ef_construction=EF_CONSTRUCTION,
            metric=data.distance,
            seed=1,
        )
        graph.add(data.base, num_threads=1)
        with creating(file) as draft:
            graph.save(draft)
    return file


def measure(data: DataSet) -> Iterator[Figure]:
    graph, timer = SymqgIndex.load(index(data)), Timer(data, data.distance)

    def at(ef: int) -> Values:
        return timer.measure(
            lambda queries: graph.search(queries, K, ef, num_threads=1)[0],
            seconds_for(data, data.distance, K),
        )

    yield from Sweep(data, NAME, data.distance).run(at)
