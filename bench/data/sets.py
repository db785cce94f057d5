"""The data sets by name, as float32 files in the cache."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cache import CACHE, creating
from data import fashion, gaussian, sift, text
from data.split import Split, Vectors

FILES = ("base.npy", "queries.npy", "warm-up.npy")
DISTANCES = ("l2", "cosine", "dot")
KS = (1, 10, 100, 1000)
K = 10
BATCH = 1000


@dataclass(frozen=True)
class DataSet:
    name: str
    build: Callable[[], Split]
    distance: str = "l2"
    largest_k: int = max(KS)

    @property
    def folder(self) -> Path:
        """The folder of the set's files, which are built if they are missing."""
        folder = CACHE / self.name
        if not folder.exists():
            with creating(folder) as draft:
                draft.mkdir()
                for file, vectors in zip(FILES, self.build(), strict=True):
                    np.save(draft / file, vectors.astype(np.float32))
        return folder

    def load(self) -> Split:
        return Split(*(np.load(self.folder / file, mmap_mode="r") for file in FILES))

    @property
    def base(self) -> Vectors:
        return np.asarray(self.load().base)

    @property
    def warm_up(self) -> Vectors:
        return np.array(self.load().warm_up)

    def queries(self, distance: str) -> Vectors:
        """The queries that have true answers, which are dear: fewer where less is measured."""
        count = BATCH if self.largest_k == K else None if distance == self.distance else 2 * BATCH
        return np.array(self.load().queries[:count])


def tenth_of_large() -> Split:
    """The rows are in random order, so the first tenth is a random one."""
    large = SETS["sift-10m"].load()
    return large._replace(base=large.base[: len(large.base) // 10])


SETS = {
    data.name: data
    for data in (
        DataSet("fashion", fashion.build),
        DataSet("sift", sift.build),
        DataSet("text", text.build, distance="cosine"),
        DataSet("gaussian", gaussian.build),
        DataSet("sift-1m", tenth_of_large, largest_k=K),
        DataSet("sift-10m", sift.build_large, largest_k=K),
    )
}
REAL = ("fashion", "sift", "text")
SMALL = (*REAL, "gaussian")
LARGE = ("sift-1m", "sift-10m")
