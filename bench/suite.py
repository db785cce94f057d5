"""What `run.py` needs to know of a suite."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from figures import Figure, Results
from report.targets import Target


@dataclass(frozen=True)
class Job:
    """One part on one set. Preparing only fills the cache, as measuring would."""

    part: str
    data: str
    measure: Callable[[], Iterator[Figure]]
    prepare: Callable[[], object]


@dataclass(frozen=True)
class Suite:
    """`report` returns Markdown, and may draw pictures in the results' folder."""

    jobs: list[Job]
    targets: Callable[[Results], list[Target]]
    report: Callable[[Results, list[Target], Path], str]
