"""Drives a contender that is written in Java, through `akin.bench.Console`."""

import json
import os
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cache import ROOT
from jit import SLOWING, Compilers
from processes import SEARCH_CORE, running
from timing import Values

CLASS_PATH = (
    "bench/target/classes",
    "bench/target/lib/*",
    "cli/target/classes",
    "cli/target/lib/*",
)
# The most seconds to wait for the compilers of one process.
PATIENCE = 20
HIT = np.dtype([("row", ">i8"), ("distance", ">f8")])
PAIR = np.dtype([("left", ">i8"), ("right", ">i8"), ("distance", ">f8")])

Counters = Callable[[], Values]


class Console:
    """The keywords of the methods are the components of `akin.bench.Pass`.

    If the program is a client, `servers` are the ids of the processes that search for it.
    `answers` holds the hits of the last timed pass. A pass also reports the rise of its `counters`.
    """

    def __init__(self, process: subprocess.Popen[str], servers: Sequence[int] = ()) -> None:
        self.process, self.searchers = process, servers or [process.pid]
        self.answers = np.empty((0, 0), HIT)

    def load(self) -> Values:
        return self._call(step="LOAD")

    def calibrate(self, **how: Any) -> Values:
        return self._call(step="CALIBRATE", how=how)

    def clear(self) -> None:
        self._call(step="CLEAR")

    def join(self, **how: Any) -> tuple[Values, NDArray[np.void]]:
        with NamedTemporaryFile() as file:
            return self._call(step="JOIN", how=how, answers=file.name), np.fromfile(file.name, PAIR)

    def warm_up(self, seconds: float, *, patience: float = PATIENCE, **how: Any) -> None:
        """Searches in rounds of so many seconds, until the JIT compilers rest."""
        one_round = partial(self._call, step="WARM_UP", how={"seconds": seconds, **how})
        Compilers(self.searchers).settle(one_round, patience * len(self.searchers))

    def time(self, seconds: float, counters: Counters = dict, /, **how: Any) -> Values:
        """A pass that the compilers slowed is taken again, unless its writes keep them at work."""
        values = self.time_once(seconds, counters, **how)
        if values["compiling"] > SLOWING and "writeRate" not in how:
            self.warm_up(min(seconds, 1.5), **how)
            return self.time_once(seconds, counters, **how)
        return values

    def time_once(self, seconds: float, counters: Counters = dict, /, **how: Any) -> Values:
        with NamedTemporaryFile() as file:
            before, compiling = counters(), Compilers(self.searchers).watch()
            values = self._call(step="TIME", how={"seconds": seconds, **how}, answers=file.name)
            values["compiling"] = compiling()
            values |= {name: count - before[name] for name, count in counters().items()}
            self.answers = np.fromfile(file.name, HIT).reshape(-1, how["k"])
        return values

    def _call(self, **request: Any) -> Values:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        reply = self.process.stdout.readline()
        if not reply:
            raise RuntimeError(f"the JVM ended during {request}")
        return dict(json.loads(reply))


@contextmanager
def launch(
    main: str, *arguments: str | Path, cores: list[int] = SEARCH_CORE, options: Sequence[str] = ()
) -> Iterator[subprocess.Popen[str]]:
    command: list[str | Path] = [
        f"{os.environ['JAVA_HOME']}/bin/java",
        f"@{ROOT}/scripts/jvm.options",
        "--add-modules=jdk.incubator.vector",
        *os.environ.get("AKIN_JAVA_OPTS", "").split(),
        *options,
        *("-cp", os.pathsep.join(str(ROOT / path) for path in CLASS_PATH)),
        *(f"akin.bench.{main}", *arguments),
    ]
    with running(command, cores, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout
        if process.stdout.readline() != "ready\n":
            raise RuntimeError(f"{main} did not start")
        yield process
