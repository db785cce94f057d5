"""Lucene's HNSW, as one segment. The Java side is `akin.bench.LuceneBench`."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path

import jvm
from cache import creating
from data.sets import DataSet, K
from figures import Figure
from peers import EF_CONSTRUCTION, M
from timing import Sweep, Values, seconds_for

NAME = "Lucene"


def start(data: DataSet, folder: Path) -> AbstractContextManager[jvm.Jvm]:
    return jvm.start("LuceneBench", data, data.distance, folder, str(M), str(EF_CONSTRUCTION))


def index(data: DataSet) -> Path:
    folder = data.folder / "lucene"
    if not folder.exists():
        with creating(folder) as draft, start(data, draft) as lucene:
            lucene.load()
    return folder


def measure(data: DataSet) -> Iterator[Figure]:
    with start(data, index(data)) as lucene:
        for ef in (K, 500):
            lucene.warm_up(0.5, k=K, ef=ef)

        def at(ef: int) -> Values:
            lucene.warm_up(0.3, k=K, ef=ef)
            return lucene.time(seconds_for(data, data.distance, K), k=K, ef=ef)

        yield from Sweep(data, NAME, data.distance).run(at)
