"""Runs Akin beside its peers, checks its answers, and reports each figure beside its target."""

import argparse
import multiprocessing
import os
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from akin import engine, grpc
from cache import CACHE
from data.sets import DISTANCES, LARGE, REAL, SETS, SMALL, DataSet
from data.truth import Truth
from figures import Figure, Results, save
from peers import faiss_exact, hnsw, lucene, postgres, redis_sets, symphony
from processes import SEARCH_CORE
from report import plot, tables
from report.targets import targets


@dataclass(frozen=True)
class Part:
    sets: tuple[str, ...]
    measure: Callable[[DataSet], Iterator[Figure]]
    index: Callable[[DataSet], Path] | None = None


PARTS = {
    "engine": Part(SMALL, engine.exact),
    "distances": Part(SMALL, engine.other_distances),
    "approximate": Part(REAL, engine.approximate),
    "lsh": Part(REAL, engine.lsh),
    "grpc": Part(REAL, grpc.one_shard),
    "layouts": Part(REAL, grpc.layouts),
    "faiss": Part(SMALL, faiss_exact.measure),
    "hnswlib": Part(REAL, hnsw.measure),
    "lucene": Part(REAL, lucene.measure, lucene.index),
    "symphony": Part(REAL, symphony.measure, symphony.index),
    "pgvector": Part(REAL, postgres.measure, postgres.index),
    "redis": Part(REAL, redis_sets.measure, redis_sets.index),
    "scale": Part(LARGE, grpc.in_small_heap),
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS, help="default: all")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="default: all")
    parser.add_argument(
        "--results",
        type=Path,
        default=CACHE / "results" / time.strftime("%Y-%m-%dT%H%M%S"),
        metavar="FOLDER",
        help="for the figures, report and plot; a part replaces its own figures (default: a new one)",
    )
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--prepare", action="store_true", help="only fill the cache")
    only.add_argument("--report", action="store_true", help="only redraw the report of --results")
    options = parser.parse_args()
    if options.report and not options.results.is_dir():
        parser.error("--report needs --results with the folder of an earlier run")
    return options


def prepare(part: Part, data: DataSet) -> None:
    for distance in DISTANCES if data.name in SMALL else [data.distance]:
        Truth(data, distance)
    if part.index:
        part.index(data)


def measure(part: Part, data: DataSet, file: Path) -> None:
    save(file, part.measure(data))


def succeeds(label: str, job: Callable[[], None]) -> bool:
    """Runs a job in a process of its own, so that neither its memory nor a crash outlives it."""
    print(f"{label} ...", file=sys.stderr)
    start = time.monotonic()
    process = multiprocessing.get_context("fork").Process(target=job)
    process.start()
    process.join()
    outcome = "done" if process.exitcode == 0 else "FAILED"
    print(f"{label}: {outcome} after {time.monotonic() - start:.0f} s", file=sys.stderr)
    return process.exitcode == 0


def report(folder: Path) -> list[str]:
    """Writes the report and the plot, and returns what is amiss."""
    results = Results(folder)
    goals = targets(results)
    text = tables.markdown(results, goals)
    print(text)
    (folder / "report.md").write_text(text)
    plot.draw(results, folder / "recall.svg")
    print(f"The figures, the report and the plot are in {folder}", file=sys.stderr)
    problems = ["Akin gave wrong answers."] if results.wrong() else []
    return problems + [f"Missed: {goal.label}" for goal in goals if goal.missed]


def main() -> None:
    options = arguments()
    # This process and its forks keep their huge pages; Akin must run as its users run it.
    os.environ.pop("GLIBC_TUNABLES", None)
    os.sched_setaffinity(0, SEARCH_CORE)
    problems = []
    if not options.prepare:
        options.results.mkdir(parents=True, exist_ok=True)
    # Set by set, so that the figures of a ratio are taken close in time.
    for data in [] if options.report else options.sets:
        for name in (name for name in options.parts if data in PARTS[name].sets):
            if options.prepare:
                job = partial(prepare, PARTS[name], SETS[data])
            else:
                file = options.results / f"{data}.{name}.jsonl"
                job = partial(measure, PARTS[name], SETS[data], file)
            if not succeeds(f"{name} on {data}", job):
                problems.append(f"Failed: {name} on {data}")
    if not options.prepare:
        problems += report(options.results)
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
