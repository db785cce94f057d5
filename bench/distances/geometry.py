"""`geometry` against the STRtrees of JTS and shapely."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely

from data import maps
from data.sets import BATCH, K
from data.truth import Distances
from distances import java
from distances.peer import Peer, refine
from distances.protos import Fields
from distances.workload import Workload
from figures import Figure

ROUTINES = ("plain", "indexed")
FIRST_RADIUS = 0.01


def wkt(shape: Any) -> Fields:
    return {"geometry": shapely.to_wkt(shape, rounding_precision=-1)}


def widening(tree: Any, queries: Any) -> Any:
    """shapely finds only the one nearest, so this doubles a radius until k rectangles are within it.

    The k-th distance to their shapes is then a radius that holds the answer.
    """
    radii, short = np.full(len(queries), FIRST_RADIUS), np.arange(len(queries))
    boxes = shapely.bounds(queries)

    def around(numbers: Any) -> Any:
        return tree.query(
            shapely.box(*(boxes[numbers] + np.outer(radii[numbers], [-1, -1, 1, 1])).T)
        )

    def nearest() -> Any:
        owners, rows = around(slice(None))
        distances = shapely.distance(queries[owners], tree.geometries[rows])
        firsts = np.searchsorted(owners, np.arange(len(queries)))
        return distances[np.lexsort((distances, owners))][firsts[:, None] + np.arange(K)]

    while len(short := short[np.bincount(around(short)[0], minlength=len(short)) < K]):
        radii[short] *= 2
    answers = nearest()
    unsure = np.flatnonzero(answers[:, -1] > radii)
    if len(unsure):
        queries, boxes, radii = queries[unsure], boxes[unsure], answers[unsure, -1]
        answers[unsure] = nearest()
    return answers


def measure() -> Iterator[Figure]:
    split = maps.build()
    west, south, east, north = shapely.bounds(split.base).T.copy()

    def scan(query: Any) -> Distances:
        left, bottom, right, top = query.bounds
        across, down = (
            np.maximum(west - right, left - east),
            np.maximum(south - top, bottom - north),
        )
        gaps = np.maximum(across, down)
        return refine(gaps, lambda row, _: float(query.distance(split.base[row])))

    work = Workload.of("maps", {"distance": "geometry"}, split, wkt, scan)
    yield from java.akin(work)
    yield from java.engine(work)
    with java.in_process("JtsBench", work.collection) as jts:
        for routine in ROUTINES:
            jts.warm_up(work.questions, variant=routine)
            values = jts.time(work.questions, work.seconds, variant=routine)
            work.questions.vouch("JTS", jts.console.answers["distance"])
            yield work.figure("JTS", "single", values, f"{routine} distances")
    tree = shapely.STRtree(split.base)
    yield Peer("shapely", work).time(
        lambda part: widening(tree, split.queries[part]), BATCH, "a doubling radius"
    )
