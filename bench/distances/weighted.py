"""A weighted sum of three features of photo patches, against a scan in NumPy."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from data import patches
from data.split import Vectors
from data.truth import Distances, distances_of
from distances import java, protos
from distances.peer import Peer, smallest
from distances.protos import Fields
from distances.sets import PATCHES, in_memory
from distances.workload import Collection, Questions, Workload
from figures import Figure

NAME = "NumPy"
FEATURES = {
    "colour": (patches.COLOUR, "l1"),
    "texture": (patches.TEXTURE, "l2"),
    "layout": (patches.LAYOUT, "l2"),
}
# A query is a row of features, and then these columns.
WEIGHTS = slice(-len(FEATURES), None)
ROWS_AT_ONCE = 2048
BATCH = 64


def each_distance(query: Vectors, rows: Vectors) -> list[Distances]:
    return [
        np.abs(rows[:, columns] - query[columns]).sum(axis=1, dtype=np.float64)
        if distance == "l1"
        else distances_of(distance, query[columns], rows[:, columns])
        for columns, distance in FEATURES.values()
    ]


def features(row: Vectors) -> Fields:
    values = [{"name": name, **protos.vector(row[part])} for name, (part, _) in FEATURES.items()]
    return {"features": values}


def query(row: Vectors) -> Fields:
    weights = zip(FEATURES, row[WEIGHTS].tolist(), strict=True)
    return {"values": features(row), "terms": [{"feature": f, "weight": w} for f, w in weights]}


class Scan:
    """Works in float32 on tiles that fit the cache. The Euclidean distances are matrix products."""

    def __init__(self, base: Vectors, scales: Distances) -> None:
        def tile(rows: Vectors) -> list[Vectors]:
            colour, *others = (rows[:, columns] for columns, _ in FEATURES.values())
            lifted = (np.c_[x, np.square(x).sum(axis=1), np.ones_like(x[:, 0])] for x in others)
            return [part.T.copy() for part in (colour, *lifted)]

        self.scales = scales.astype(np.float32)
        self.tiles = [tile(rows) for rows in np.array_split(base, len(base) // ROWS_AT_ONCE)]

    def search(self, queries: Vectors) -> Any:
        weights = queries[:, WEIGHTS] / self.scales
        colours, *others = (queries[:, columns] for columns, _ in FEATURES.values())
        lifted = [
            np.c_[-2 * q, np.ones_like(q[:, 0]), np.square(q).sum(axis=1)] * np.square(w)[:, None]
            for q, w in zip(others, weights.T[1:], strict=True)
        ]
        factors = np.repeat(weights[:, :1], colours.shape[1], axis=1)
        sums = []
        for colour, *rest in self.tiles:
            gaps = np.empty_like(colour)
            total = np.empty((len(queries), colour.shape[1]), np.float32)
            for one, factor, out in zip(colours, factors, total, strict=True):
                np.matmul(factor, np.abs(np.subtract(colour, one[:, None], gaps), gaps), out)
            for left, right in zip(lifted, rest, strict=True):
                squares = left @ right
                total += np.sqrt(np.abs(squares, squares), squares)
            sums.append(total)
        return smallest(np.hstack(sums))


def measure() -> Iterator[Figure]:
    base, *parts = in_memory(PATCHES)
    chance = np.random.default_rng(0)
    timed, warm_up = (
        np.c_[part, chance.dirichlet(np.ones(len(FEATURES)), len(part)).astype(np.float32)]
        for part in parts
    )
    scales = np.mean([each_distance(row, base[:1000]) for row in warm_up[:100]], axis=(0, 2))
    schema = [
        {"name": name, "dimension": len(base[0, columns]), "distance": distance, "scale": scale}
        for (name, (columns, distance)), scale in zip(FEATURES.items(), scales, strict=True)
    ]
    work = Workload(
        "patches",
        "weighted",
        Collection(schema, len(base), lambda row: features(base[row])),
        Questions(timed, warm_up, query, lambda q: q[WEIGHTS] / scales @ each_distance(q, base)),
    )
    yield from java.akin(work)
    scan = Scan(base, scales)
    for batch in (1, BATCH):
        yield Peer(NAME, work).time(lambda part: scan.search(timed[part]), batch, "a float32 scan")
