"""The suite's parts, targets and report."""

from collections.abc import Iterator
from math import inf, nan

from figures import Results
from media import copies, excerpts, phash, ranking, speed
from media.server import NAME
from media.sets import ALL, HELD_OUT, TUNED
from report.tables import Row, bound_of, number, table
from report.targets import Target
from suite import Job, Suite

JOBS = [
    Job("ranking", "wang", ranking.photos, lambda: None),
    Job("model", "wang", ranking.photos_with_model, lambda: None),
    Job("ranking", "mpeg7", ranking.shapes, lambda: None),
    Job("ranking", "brodatz", ranking.textures, ranking.tiles),
    Job("ranking", "digits", ranking.digits, lambda: None),
    Job("ranking", "sketches", ranking.sketches, lambda: None),
    Job("duplicates", "copies", copies.duplicates, copies.copies),
    Job("locate", "crops", copies.crops, lambda: None),
    Job("excerpts", "music", excerpts.measure, excerpts.excerpts),
    Job("speed", "12mp", speed.measure, speed.photos),
]
LEAST = {
    ("wang", "mAP"): 0.63,
    ("wang", "mAP with a model"): 0.85,
    ("mpeg7", "bullseye"): 0.80,
    ("brodatz", "siblings in the top 15"): 0.88,
    ("digits", "1-NN accuracy"): 0.97,
    ("sketches", "mAP"): 0.45,
    ("copies", "recall"): 0.98,
    ("copies", "precision"): 0.999,
    ("crops", "source first"): 0.95,
    ("music", "right track and time"): 0.95,
}


def targets(results: Results) -> list[Target]:
    def value(data: str, measure: str, contender: str = NAME) -> float:
        return results.best(data, contender, measure, ALL, distance="-")

    def target(label: str, figure: float, least: float = -inf, most: float = inf) -> Target:
        return Target(label, lambda _: figure, least, most, ("",))

    def over_phash(data: str, measure: str, theirs: str) -> Target:
        ratio = value(data, measure) / value(data, theirs, phash.NAME)
        return target(f"{data}: {measure}, times pHash's", ratio, 1)

    return [
        *(target(": ".join(key), value(*key), least) for key, least in LEAST.items()),
        *(over_phash("copies", measure, measure) for measure in ("recall", "precision")),
        *(over_phash("12mp", mode, speed.RUNNING) for mode in speed.MODES),
        target(f"12mp: {speed.MEMORY}", value("12mp", speed.MEMORY), most=1000),
    ]


def markdown(results: Results, goals: list[Target]) -> str:
    def digits(value: float) -> str:
        return f"{value:.4f}" if value <= 1 else number(value)

    halves = (ALL, TUNED, HELD_OUT)
    verdicts: Iterator[Row] = (
        [t.label, digits(t.value("")), bound_of(t), t.verdict] for t in goals
    )
    figures: Iterator[Row] = (
        [f.data, f.mode, f.contender, *(digits(f.values.get(half, nan)) for half in halves)]
        for f in results.figures
    )
    return table("Targets", ["Measure"], ["Figure", "Target", ""], verdicts) + table(
        "Figures", ["Set", "Measure", ""], [half.capitalize() for half in halves], figures
    )


SUITE = Suite(JOBS, targets, lambda results, goals, _: markdown(results, goals))
