"""The suite's targets."""

from collections.abc import Callable
from functools import partial
from math import inf, nan

import numpy as np

from distances import dtw, filters, multistep, plans
from distances.java import AKIN
from figures import Figure, Results
from report.targets import Target

DTW = f"dtw:{dtw.PERCENT}"
# Each set and distance, its peer, and how many times the peer's rate is wanted.
RACES = (
    ("words", "edit", "rapidfuzz", 2),
    ("proteins", "edit", "rapidfuzz", 2),
    ("outlines", DTW, "dtaidistance", 2),
    ("sift", "l1", "FAISS", 2),
    ("orb", "hamming", "FAISS", 2),
    ("fashion", "join", "FAISS", 2),
    ("maps", "geometry", "the better STRtree", 2),
    ("patches", "emd", "POT", 10),
    ("patches", "weighted", "NumPy", 10),
)
TREES = (("mean-colours", "l2"), ("maps", "frechet"))


def find(results: Results, data: str, distance: str, **facts: str) -> list[Figure]:
    wanted = (facts | {"data": data, "distance": distance}).items()
    return [f for f in results.figures if all(getattr(f, name) == fact for name, fact in wanted)]


def best_rate(figures: list[Figure]) -> float:
    return max((f.values["rate"] for f in figures if f.mode != "explain"), default=nan)


def per_query(figures: list[Figure], count: str = "distances") -> float:
    return min((f.values.get(count, 0) / f.values["queries"] for f in figures), default=nan)


def over_peer(results: Results, distance: str, data: str) -> float:
    peers = [f for f in find(results, data, distance) if not f.contender.startswith(AKIN)]
    return best_rate(find(results, data, distance, contender=AKIN)) / best_rate(peers)


def filter_cost(results: Results, data: str, setting: str, **mode: str) -> float:
    """A filtered query's time over that of the faster of an unfiltered one and a scan of matches."""

    def rate(contender: str, setting: str) -> float:
        return best_rate(
            find(results, data, "filter", contender=contender, setting=setting, **mode)
        )

    rival = np.max([rate(filters.UNFILTERED, ""), rate(filters.SCAN, setting)])
    return float(rival) / rate(AKIN, setting)


def worst_filter(results: Results, data: str, **mode: str) -> float:
    return float(np.max([filter_cost(results, data, each, **mode) for each in filters.INDEPENDENT]))


def over_kfs(
    results: Results,
    measure: Callable[[list[Figure]], float],
    distance: str,
    setting: str,
    data: str,
) -> float:
    kfs, ours = (
        measure(find(results, data, distance, contender=contender, setting=setting))
        for contender in (multistep.KFS, multistep.SK98)
    )
    return kfs / ours


def over_one_node(results: Results, distance: str, data: str) -> float:
    three, one = (
        per_query(find(results, data, distance, mode="explain", setting=setting))
        for setting in (plans.THREE_NODES, "")
    )
    return three / one


def percent_of_rows(results: Results, count: str, distance: str, data: str) -> float:
    figures = find(results, data, distance, setting=plans.TREE)
    return 100 * per_query(figures, count) / per_query(figures, "rows")


def targets(results: Results) -> list[Target]:
    goals = []

    def add(
        label: str, data: str, value: Callable[[str], float], least: float = -inf, most: float = inf
    ) -> None:
        goals.append(Target(f"{label}, on {data}", value, least, most, (data,)))

    def seconds(figures: list[Figure]) -> float:
        return 1 / best_rate(figures)

    for data, distance, peer, least in RACES:
        add(f"`{distance}`: times {peer}", data, partial(over_peer, results, distance), least)
    for data in filters.SETS:
        label = "The worst filter: times the faster of no filter and a scan"
        add(label, data, partial(worst_filter, results), most=2)
        add(
            f"{label}, in single calls", data, partial(worst_filter, results, mode="single"), most=2
        )
    candidates = partial(over_kfs, results, per_query)
    add("KFS+96's candidates over Akin's", "uniform", partial(candidates, "l2", "prefix:15"), 50)
    form = ("quadratic", multistep.OWN_KEYS)
    add("`quadratic`: KFS+96's candidates over Akin's", "patches", partial(candidates, *form), 17)
    time = partial(over_kfs, results, seconds, *form)
    add("`quadratic`: KFS+96's time over Akin's", "patches", time, 8.5)
    for data, distance in (("outlines", DTW), ("patches", "emd")):
        label = f"`{distance}`: true distances of three nodes over one"
        add(label, data, partial(over_one_node, results, distance), most=1.5)
    percent = partial(percent_of_rows, results)
    for data, distance in TREES:
        label = f"`{distance}`: rows under a VP-tree, %"
        add(label, data, partial(percent, "rows under VP-tree", distance), 100)
        label = f"`{distance}`: the tree's true distances, % of a scan's"
        add(label, data, partial(percent, "distances", distance), most=10)
    return goals
