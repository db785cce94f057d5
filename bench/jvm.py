"""A Java contender on a set of vectors, whose answers are compared with the true ones."""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from console import Console, Counters, launch
from data.sets import DataSet
from data.truth import Truth
from processes import SEARCH_CORE
from timing import Values


class Jvm(Console):
    def __init__(
        self, process: subprocess.Popen[str], truth: Truth, servers: Sequence[int]
    ) -> None:
        super().__init__(process, servers)
        self.truth = truth

    def time_once(self, seconds: float, counters: Counters = dict, /, **how: Any) -> Values:
        values = super().time_once(seconds, counters, judged=len(self.truth.queries), **how)
        return values | {"recall": self.truth.recall(self.answers["row"])}

    def check(
        self, seconds: float, within: float = 0, counters: Counters = dict, /, **how: float
    ) -> Values:
        """Times Akin, and counts the answers that are not within 1 + so much of the truth."""
        values = self.time(seconds, counters, **how)
        wrong = self.truth.wrong(self.answers["row"], self.answers["distance"], within)
        return values | {"checked": len(self.answers), "wrong": wrong}


@contextmanager
def start(
    main: str,
    data: DataSet,
    distance: str,
    *arguments: str | Path,
    cores: list[int] = SEARCH_CORE,
    options: Sequence[str] = (),
    servers: Sequence[int] = (),
) -> Iterator[Jvm]:
    truth = Truth(data, distance)
    with launch(main, data.folder, distance, *arguments, cores=cores, options=options) as process:
        yield Jvm(process, truth, servers)
