"""The suite's parts."""

from collections.abc import Callable, Iterator
from functools import partial

from data.sets import SETS, DataSet
from distances import (
    dtw,
    edit,
    emd,
    filters,
    flat,
    frechet,
    geometry,
    join,
    multistep,
    plans,
    weighted,
)
from distances.report import markdown
from distances.sets import ORB, OUTLINES, PATCHES
from distances.targets import targets
from figures import Figure
from suite import Job, Suite


def job(
    part: str, data: str, measure: Callable[[], Iterator[Figure]], cached: DataSet | None = None
) -> Job:
    return Job(part, data, measure, lambda: cached and cached.folder)


JOBS = [
    job("edit", "words", edit.words),
    job("edit", "proteins", edit.proteins),
    job("dtw", "outlines", dtw.measure, OUTLINES),
    job("l1", "sift", flat.l1, SETS["sift"]),
    job("hamming", "orb", flat.hamming, ORB),
    job("join", "fashion", join.measure, SETS["fashion"]),
    job("geometry", "maps", geometry.measure),
    job("emd", "patches", emd.measure, PATCHES),
    job("weighted", "patches", weighted.measure, PATCHES),
    *(
        job("filters", name, partial(filters.measure, SETS[name]), SETS[name])
        for name in filters.SETS
    ),
    job("sk98", "uniform", multistep.uniform),
    job("quadratic", "patches", multistep.quadratic, PATCHES),
    job("cluster", "outlines", partial(plans.cluster, dtw.workload), OUTLINES),
    job("cluster", "patches", partial(plans.cluster, emd.workload), PATCHES),
    job("tree", "mean-colours", partial(plans.tree, plans.mean_colours), PATCHES),
    job("tree", "maps", partial(plans.tree, frechet.workload)),
]
SUITE = Suite(JOBS, targets, lambda results, goals, _: markdown(results, goals))
