"""What `explain` counts: true distances over three nodes, and those of a VP-tree."""

from collections.abc import Callable, Iterator

from data import patches
from data.split import Split
from data.truth import distances_of
from distances import java, protos
from distances.sets import PATCHES, in_memory
from distances.workload import Workload
from figures import Figure

THREE_NODES = "three nodes"
TREE = "the planner's choice"


def cluster(workload: Callable[[], Workload]) -> Iterator[Figure]:
    """The count of one shard comes from the distance's own part."""
    work = workload()
    with java.served(work.collection, nodes=3) as servers:
        yield servers.explain(work, THREE_NODES)


def tree(workload: Callable[[], Workload]) -> Iterator[Figure]:
    work = workload()
    with java.served(work.collection) as server:
        yield server.explain(work, TREE)


def mean_colours() -> Workload:
    layouts = in_memory(PATCHES, columns=patches.LAYOUT)
    split = Split(*(part.reshape(len(part), -1, 3).mean(axis=1) for part in layouts))
    feature = {"distance": "l2", "dimension": 3}
    return Workload.of(
        "mean-colours", feature, split, protos.vector, lambda q: distances_of("l2", q, split.base)
    )
