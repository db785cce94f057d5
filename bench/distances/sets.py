"""The sets that are slow to build, and so are kept in the cache."""

import numpy as np

from data import orb, outlines, patches
from data.sets import DataSet
from data.split import Split

OUTLINES = DataSet("outlines", outlines.build)
ORB = DataSet("orb", orb.build)
PATCHES = DataSet("patches", patches.build)


def in_memory(data: DataSet, rows: int | None = None, columns: slice = slice(None)) -> Split:
    return Split(*(np.array(part[:rows, columns], order="C") for part in data.load()))
