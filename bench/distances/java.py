"""Times the contenders that read a workload's files: Akin, and the rivals in Java."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from math import ceil
from pathlib import Path
from typing import Any

from akin import cluster
from cache import scratch
from console import Console, launch
from data.sets import BATCH, K
from distances.workload import Collection, Questions, Workload
from figures import Figure
from processes import CLIENT_CORE, SEARCH_CORE, TWO_CORES, pin
from timing import Values

AKIN = "Akin"
ENGINE = "Akin's engine, without gRPC"
ROUND = 0.5
EXPLAINED = 48
SMALLEST_BATCH = 16
# A JVM that starts on two cores then sizes its threads and heap as one that starts on one.
ONE_PROCESSOR = "-XX:ActiveProcessorCount=1"


class Contender:
    """The keywords of the methods are the components of `akin.bench.Pass`."""

    def __init__(self, console: Console, folder: Path) -> None:
        self.console = console
        self._files = cache(lambda questions: str(questions.write(folder)))

    def warm_up(self, questions: Questions, **how: Any) -> None:
        self.console.warm_up(ROUND, **self._pass(questions), **how)

    def time(self, questions: Questions, seconds: float, **how: Any) -> Values:
        return self.console.time(seconds, **self._pass(questions) | how)

    def check(self, questions: Questions, seconds: float, **how: Any) -> Values:
        return self.time(questions, seconds, **how) | questions.judge(self.console.answers)

    def check_once(self, questions: Questions, seconds: float, **how: Any) -> Values:
        """Keeps the pass even if the JIT compilers slowed it."""
        values = self.console.time_once(seconds, **self._pass(questions) | how)
        return values | questions.judge(self.console.answers)

    def explain(self, work: Workload, setting: str = "") -> Figure:
        """Counts what the first queries take, for which the JIT compilers need not rest."""
        count = min(EXPLAINED, len(work.questions.timed))
        values = self.check_once(work.questions, 60, explain=True, judged=count)
        return work.figure(AKIN, "explain", values | {"compiling": 0}, setting)

    def rates(self, work: Workload, name: str = AKIN) -> Iterator[Figure]:
        questions = work.questions
        self.warm_up(questions)
        single = self.check(questions, work.seconds)
        yield work.figure(name, "single", single)
        batch = batch_for(single["rate"], questions)
        self.warm_up(questions, batch=batch)
        yield work.figure(name, "batch", self.check(questions, work.seconds, batch=batch))

    def _pass(self, questions: Questions) -> dict[str, Any]:
        return {"k": K, "queries": self._files(questions), "judged": len(questions.timed)}


def batch_for(rate: float, questions: Questions) -> int:
    """About as many queries as single calls answer in a round, leaving few over."""
    count = len(questions.timed)
    return count // ceil(count / min(BATCH, max(SMALLEST_BATCH, rate * ROUND)))


@contextmanager
def served(*collections: Collection, nodes: int = 1) -> Iterator[Contender]:
    """Loads on two cores, to save time. Then the servers have one core, and the client the other."""
    with (
        scratch() as folder,
        cluster.start(folder / "data", TWO_CORES, nodes, nodes, ONE_PROCESSOR) as servers,
        launch(
            "QueryBench",
            servers.router.address,
            *(collection.write(folder) for collection in collections),
            cores=CLIENT_CORE,
        ) as client,
    ):
        console = Console(client, servers.pids)
        console.load()
        for pid in servers.pids:
            pin(pid, SEARCH_CORE)
        yield Contender(console, folder)


@contextmanager
def in_process(main: str, collection: Collection) -> Iterator[Contender]:
    with scratch() as folder, launch(main, collection.write(folder)) as process:
        console = Console(process)
        console.load()
        yield Contender(console, folder)


def akin(work: Workload) -> Iterator[Figure]:
    with served(work.collection) as server:
        yield from server.rates(work)
        yield server.explain(work)


def engine(work: Workload) -> Iterator[Figure]:
    """For queries so cheap that gRPC takes much of their time."""
    with in_process("ValueBench", work.collection) as alone:
        yield from alone.rates(work, ENGINE)
