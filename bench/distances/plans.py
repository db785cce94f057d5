"""What `explain` counts: true distances over three nodes, and those of a VP-tree."""

from collections.abc import Callable, Iterator

from data import patches
from data.split import Split
from data.truth import distances_of
from distances import java, protos
from distances.sets import PATCHES, in_memory
from distances.workload import Workload
from figures import Figure

ONE_NODE = "one shard"
THREE_NODES = "three nodes"
TREE = "the planner's choice"
# Long enough for all queries, even before the JIT compiler has run.
SECONDS = 60


def explained(work: Workload, setting: str, nodes: int = 1) -> Figure:
    with java.served(work.collection, nodes=nodes) as server:
        return work.figure(java.AKIN, "explain", server.explain(work.questions, SECONDS), setting)


def cluster(workload: Callable[[], Workload]) -> Iterator[Figure]:
    work = workload()
    yield explained(work, ONE_NODE)
    yield explained(work, THREE_NODES, 3)


def tree(workload: Callable[[], Workload]) -> Iterator[Figure]:
    yield explained(workload(), TREE)


def mean_colours() -> Workload:
    layouts = in_memory(PATCHES, columns=patches.LAYOUT)
    split = Split(*(part.reshape(len(part), -1, 3).mean(axis=1) for part in layouts))
    feature = {"distance": "l2", "dimension": 3}
    return Workload.of(
        "mean-colours", feature, split, protos.vector, lambda q: distances_of("l2", q, split.base)
    )
