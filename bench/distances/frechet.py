"""The example plug-in's discrete Frechet distance, on the points of the maps' lines and rings."""

import os
from math import inf

import numpy as np
import shapely

from cache import ROOT
from data import maps
from data.split import Split, Vectors
from data.truth import Distances
from distances import protos
from distances.peer import refine
from distances.workload import Workload


def distance(one: Vectors, other: Vectors) -> float:
    above = [0.0] + [inf] * len(other)
    for gaps in np.linalg.norm(one[:, None].astype(np.float64) - other, axis=2).tolist():
        row = [inf]
        for column, gap in enumerate(gaps):
            row.append(max(gap, min(above[column], above[column + 1], row[column])))
        above = row
    return above[-1]


def tracks(shapes: Vectors) -> list[Vectors]:
    return [shapely.get_coordinates(shape).astype(np.float32) for shape in shapes]


def workload() -> Workload:
    """Also gives the plug-in to the servers that this process starts."""
    os.environ["AKIN_PLUGINS"] = str(ROOT / "example-plugin/target")
    split = Split(*(np.fromiter(tracks(part), object) for part in maps.build()))
    ends = np.array([track[[0, -1]] for track in split.base])

    def scan(query: Vectors) -> Distances:
        bounds = np.linalg.norm(ends - query[[0, -1]], axis=2).max(axis=1)
        return refine(bounds, lambda row, _: distance(query, split.base[row]))

    feature = {"distance": "frechet"}
    return Workload.of("maps", feature, split, lambda track: protos.vector(track.ravel()), scan)
