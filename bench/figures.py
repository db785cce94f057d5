"""What a run has measured, kept as lines of JSON from which the report is drawn."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from math import nan
from pathlib import Path

from data.sets import SETS, K


@dataclass(frozen=True)
class Figure:
    """The values of one measure. The setting tells apart the points of a sweep."""

    data: str
    contender: str
    mode: str
    distance: str
    values: dict[str, float]
    k: int = K
    setting: str = ""

    def __str__(self) -> str:
        facts = (self.data, self.contender, self.mode, self.distance, f"k = {self.k}", self.setting)
        return ", ".join(filter(None, facts))


def save(file: Path, figures: Iterable[Figure]) -> None:
    """Writes each figure as it comes, so that a crash loses none."""
    with file.open("w") as out:
        for figure in figures:
            print(json.dumps(asdict(figure)), file=out, flush=True)


class Results:
    """The figures in a folder."""

    def __init__(self, folder: Path) -> None:
        self.figures = [
            Figure(**json.loads(line))
            for file in sorted(folder.glob("*.jsonl"))
            for line in file.read_text().splitlines()
        ]

    def select(
        self, data: str, contender: str, mode: str, k: int = K, distance: str | None = None
    ) -> list[Figure]:
        """Finds the figures under the given distance, or else under the set's own."""
        key = (data, contender, mode, k, distance or SETS[data].distance)
        return [f for f in self.figures if (f.data, f.contender, f.mode, f.k, f.distance) == key]

    def best(
        self,
        data: str,
        contender: str,
        mode: str,
        value: str = "rate",
        k: int = K,
        distance: str | None = None,
    ) -> float:
        """The largest such value over all settings, or NaN if it was not measured."""
        found = self.select(data, contender, mode, k, distance)
        return max((figure.values.get(value, nan) for figure in found), default=nan)

    def wrong(self) -> list[Figure]:
        """The measures in which Akin gave a wrong answer."""
        return [figure for figure in self.figures if figure.values.get("wrong")]
