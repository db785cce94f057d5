"""Labelled files: a folder for each class. What is derived from them is kept in the cache."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from cache import CACHE, ROOT, creating
from figures import Figure
from media.server import NAME

DATA = Path(os.environ.get("AKIN_BENCH_DATA", ROOT / "../shared/data")).resolve()
ALL, TUNED, HELD_OUT = "all", "tuned on", "held out"


def given(name: str) -> Path:
    if not (DATA / name).is_dir():
        raise FileNotFoundError(f"{name} is not in {DATA}; set AKIN_BENCH_DATA")
    return DATA / name


def derived(name: str, fill: Callable[[Path], None]) -> Path:
    folder = CACHE / "media" / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with creating(folder) as new:
            new.mkdir()
            fill(new)
    return folder


def files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*/*"))


def label(file: Path) -> str:
    return file.parent.name


def tuned_on(queries: Sequence[Path]) -> list[bool]:
    """Parameters were chosen on the classes at even positions, in the order of their names."""
    classes = set(sorted({label(query) for query in queries})[::2])
    return [label(query) in classes for query in queries]


def scored(data: str, measure: str, queries: Sequence[Path], scores: Sequence[float]) -> Figure:
    each, tuned = np.array(scores, float), np.array(tuned_on(queries))
    means = {ALL: each.mean(), TUNED: each[tuned].mean(), HELD_OUT: each[~tuned].mean()}
    return plain(data, measure, {half: float(mean) for half, mean in means.items()})


def plain(data: str, measure: str, values: dict[str, float], contender: str = NAME) -> Figure:
    return Figure(data, contender, measure, "-", values)
