"""Drives a contender that is written in Java, through `akin.bench.Console`."""

import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import numpy as np

from cache import ROOT
from data.sets import DataSet
from data.truth import Truth
from processes import SEARCH_CORE, running
from timing import Values

CLASS_PATH = (
    "bench/target/classes",
    "bench/target/lib/*",
    "cli/target/classes",
    "cli/target/lib/*",
)
HIT = np.dtype([("row", ">i8"), ("distance", ">f8")])


class Jvm:
    """The keywords of the methods are the components of `akin.bench.Pass`.

    `answers` holds the hits of the last timed pass.
    """

    def __init__(self, process: subprocess.Popen[str], truth: Truth) -> None:
        self.process, self.truth = process, truth
        self.answers = np.empty((0, 0), HIT)

    def load(self) -> Values:
        return self._call(step="LOAD")

    def warm_up(self, seconds: float, **how: float) -> None:
        self._call(step="WARM_UP", how={"seconds": seconds, **how})

    def time(self, seconds: float, **how: float) -> Values:
        how = {"seconds": seconds, "judged": len(self.truth.queries), **how}
        with NamedTemporaryFile() as file:
            values = self._call(step="TIME", how=how, answers=file.name)
            self.answers = np.fromfile(file.name, HIT).reshape(-1, int(how["k"]))
        return values | {"recall": self.truth.recall(self.answers["row"])}

    def check(self, seconds: float, within: float = 0, **how: float) -> Values:
        """Times Akin, and counts the answers that are not within 1 + so much of the truth."""
        values = self.time(seconds, **how)
        wrong = self.truth.wrong(self.answers["row"], self.answers["distance"], within)
        return values | {"checked": len(self.answers), "wrong": wrong}

    def _call(self, **request: Any) -> Values:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        reply = self.process.stdout.readline()
        if not reply:
            raise RuntimeError(f"the JVM ended during {request}")
        return dict(json.loads(reply))


@contextmanager
def start(
    main: str,
    data: DataSet,
    distance: str,
    *arguments: str | Path,
    cores: list[int] = SEARCH_CORE,
    options: Sequence[str] = (),
) -> Iterator[Jvm]:
    truth = Truth(data, distance)
    command: list[str | Path] = [
        f"{os.environ['JAVA_HOME']}/bin/java",
        f"@{ROOT}/scripts/jvm.options",
        "--add-modules=jdk.incubator.vector",
        *os.environ.get("AKIN_JAVA_OPTS", "").split(),
        *options,
        *("-cp", os.pathsep.join(str(ROOT / path) for path in CLASS_PATH)),
        *(f"akin.bench.{main}", data.folder, distance, *arguments),
    ]
    with running(command, cores, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Jvm(process, truth)
