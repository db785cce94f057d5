"""`l1` and `hamming` against FAISS's scans."""

from collections.abc import Iterator
from typing import Any

import faiss
import numpy as np

from data.sets import BATCH, SETS, K
from data.split import Split
from distances import java, protos
from distances.peer import Peer
from distances.sets import ORB, in_memory
from distances.workload import Workload
from figures import Figure

NAME = "FAISS"
SIFT_ROWS = 200_000


def scans(work: Workload, index: Any, setting: str, batch: int = BATCH) -> Iterator[Figure]:
    faiss.omp_set_num_threads(1)
    queries = work.questions.timed
    for size in (1, batch):
        yield Peer(NAME, work).time(lambda part: index.search(queries[part], K)[0], size, setting)


def l1() -> Iterator[Figure]:
    split = in_memory(SETS["sift"], SIFT_ROWS)
    dimension = split.base.shape[1]
    work = Workload.of(
        "sift",
        {"distance": "l1", "dimension": dimension},
        split,
        protos.vector,
        # The values are small whole numbers, so their differences are exact.
        lambda query: np.abs(split.base - query).sum(axis=1, dtype=np.float64),
    )
    yield from java.akin(work)
    index = faiss.IndexFlat(dimension, faiss.METRIC_L1)
    index.add(split.base)
    yield from scans(work, index, "IndexFlat", BATCH // 4)


def hamming() -> Iterator[Figure]:
    split = Split(*(part.astype(np.uint8) for part in in_memory(ORB)))
    bits, words = 8 * split.base.shape[1], split.base.view(np.uint64).T.copy()
    work = Workload.of(
        "orb",
        {"distance": "hamming", "dimension": bits},
        split,
        lambda row: {"bits": row.tobytes()},
        lambda query: np.bitwise_count(words ^ query.view(np.uint64)[:, None]).sum(0, np.float64),
    )
    yield from java.akin(work)
    yield from java.engine(work)
    index = faiss.IndexBinaryFlat(bits)
    index.add(split.base)
    for index.use_heap, setting in ((True, "a heap"), (False, "counting")):
        yield from scans(work, index, f"IndexBinaryFlat with {setting}")
