"""`emd` against POT behind the centroid bound."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import ot

from data import patches
from data.split import Vectors
from data.truth import Distances
from distances import java, protos
from distances.peer import Peer, refine, smallest
from distances.sets import PATCHES, in_memory
from distances.workload import Workload
from figures import Figure

NAME = "POT"
COLOURS = patches.centres(patches.COARSE)
GROUND = np.linalg.norm(COLOURS[:, None] - COLOURS, axis=2)


class Pot:
    def __init__(self, base: Vectors) -> None:
        self.base = base.astype(np.float64)
        self.centroids = np.ascontiguousarray((self.base @ COLOURS).T)

    def by_bound(self, query: Vectors) -> Distances:
        filled = query > 0
        masses, ground = query[filled].astype(np.float64), GROUND[filled]
        bounds = np.linalg.norm(self.centroids - (query @ COLOURS)[:, None], axis=0)

        def distance(row: int, _: float) -> float:
            return float(
                ot.emd2(masses, self.base[row], ground, check_marginals=False, center_dual=False)
            )

        return refine(bounds, distance)


def workload() -> Workload:
    split = in_memory(PATCHES, columns=patches.COLOUR)
    feature = {"distance": "emd", "dimension": len(GROUND), "matrix": GROUND.ravel().tolist()}
    return Workload.of("patches", feature, split, protos.vector, Pot(split.base).by_bound)


def measure() -> Iterator[Figure]:
    work = replace(workload(), seconds=3)
    yield from java.akin(work)
    yield Peer(NAME, work).time_each(
        lambda query: smallest(work.questions.scan(query)), "in the order of the centroid bound"
    )
