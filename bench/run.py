"""Runs Akin beside its peers, checks its answers, and reports each figure beside its target."""

import argparse
import multiprocessing
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import distances.suite
import media.suite
import vectors
from cache import CACHE
from figures import Results, save
from processes import SEARCH_CORE
from suite import Job, Suite

SUITES = {"vectors": vectors.SUITE, "distances": distances.suite.SUITE, "media": media.suite.SUITE}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__, add_help=False)
    parser.add_argument("--suite", choices=SUITES, default="vectors", help="default: vectors")
    jobs = SUITES[parser.parse_known_args()[0].suite].jobs
    sets, parts = dict.fromkeys(job.data for job in jobs), dict.fromkeys(job.part for job in jobs)
    parser.add_argument("-h", "--help", action="help", help="show this, for the chosen suite")
    parser.add_argument("--sets", nargs="+", choices=sets, default=sets, help="default: all")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts, help="default: all")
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


def measure(job: Job, folder: Path) -> None:
    save(folder / f"{job.data}.{job.part}.jsonl", job.measure())


def succeeds(label: str, job: Callable[[], object]) -> bool:
    """Runs a job in a process of its own, so that neither its memory nor a crash outlives it."""
    print(f"{label} ...", file=sys.stderr)
    start = time.monotonic()
    process = multiprocessing.get_context("fork").Process(target=job)
    process.start()
    process.join()
    outcome = "done" if process.exitcode == 0 else "FAILED"
    print(f"{label}: {outcome} after {time.monotonic() - start:.0f} s", file=sys.stderr)
    return process.exitcode == 0


def report(suite: Suite, folder: Path) -> list[str]:
    """Writes the report, and returns what is amiss."""
    results = Results(folder)
    goals = suite.targets(results)
    text = suite.report(results, goals, folder)
    print(text)
    (folder / "report.md").write_text(text)
    print(f"The figures and the report are in {folder}", file=sys.stderr)
    problems = ["Akin gave wrong answers."] if results.wrong() else []
    return problems + [f"Missed: {goal.label}" for goal in goals if goal.missed]


def main() -> None:
    options = arguments()
    # This process and its forks keep their huge pages; Akin must run as its users run it.
    os.environ.pop("GLIBC_TUNABLES", None)
    os.sched_setaffinity(0, SEARCH_CORE)
    suite, problems = SUITES[options.suite], []
    if not options.prepare:
        options.results.mkdir(parents=True, exist_ok=True)
    for job in [] if options.report else suite.jobs:
        if job.data in options.sets and job.part in options.parts:
            label = f"{job.part} on {job.data}"
            work = job.prepare if options.prepare else partial(measure, job, options.results)
            if not succeeds(label, work):
                problems.append(f"Failed: {label}")
    if not options.prepare:
        problems += report(suite, options.results)
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
