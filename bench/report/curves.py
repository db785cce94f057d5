"""Rate against recall."""

from math import nan

import numpy as np

from akin import engine
from data.sets import K
from figures import Results
from peers import hnsw, lucene, postgres, redis_sets, symphony

SWEPT = (engine.APPROXIMATE, hnsw.NAME, lucene.NAME, symphony.NAME, postgres.NAME, redis_sets.NAME)
# Stands for no misses at all on a logarithmic scale.
FEWEST_MISSES = 1e-4


def nines(recall: float) -> float:
    return float(-np.log10(max(1 - recall, FEWEST_MISSES)))


def distance_of(contender: str) -> str | None:
    return redis_sets.DISTANCE if contender == redis_sets.NAME else None


def curve(results: Results, data: str, contender: str, k: int = K) -> list[tuple[float, float]]:
    """The pairs of recall and rate that no other setting beats in both, by rising recall."""
    figures = results.select(data, contender, "sweep", k, distance_of(contender))
    if figures and contender == engine.APPROXIMATE:
        figures += results.select(data, engine.NAME, "single", k)
    frontier: list[tuple[float, float]] = []
    for point in sorted(((f.values["recall"], f.values["rate"]) for f in figures), reverse=True):
        if not frontier or point[1] > frontier[0][1]:
            frontier.insert(0, point)
    return frontier


def rate_at(results: Results, data: str, contender: str, recall: float, k: int = K) -> float:
    """Interpolates the logarithms of rate and misses. Beyond a curve, takes its nearer end."""
    points = curve(results, data, contender, k)
    if not points:
        return nan
    recalls, rates = zip(*points, strict=True)
    return float(np.exp(np.interp(nines(recall), list(map(nines, recalls)), np.log(rates))))
