"""The engine on one core, with the set in one segment."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf
from pathlib import Path

import jvm
from cache import scratch
from data.sets import BATCH, DISTANCES, KS, REAL, DataSet, K
from figures import Figure
from processes import TWO_CORES
from timing import seconds_for

NAME = "Akin"
AVX2 = "Akin with AVX2"
WIDE = "Akin on two cores"
APPROXIMATE = "Akin, approximate"
LSH = "Akin's LSH"
RECALLS = (0.7, 0.8, 0.9, 0.95, 0.98, 0.99)
LSH_RECALLS = (0.5, 0.7, 0.9)
EPSILONS = (0.1, 0.25, 0.5, 1)
WARM_UP = 0.4


@contextmanager
def loaded(data: DataSet, distance: str, store: Path, index: str = "exact") -> Iterator[jvm.Jvm]:
    with jvm.start("EngineBench", data, distance, store, index) as engine:
        engine.load()
        yield engine


def exact(data: DataSet) -> Iterator[Figure]:
    """Each k under the set's own distance, then the segment on two cores, and with AVX2."""
    with scratch() as store:
        with loaded(data, data.distance, store) as engine:
            for figure in each_k(engine, data, data.distance):
                yield figure
                if (figure.mode, figure.k) == ("single", K):
                    usual = engine.answers
        with jvm.start(
            "EngineBench", data, data.distance, store, "exact", cores=TWO_CORES
        ) as engine:
            yield from each_k(engine, data, data.distance, WIDE, [K])
        if data.name in REAL:
            narrow = ["-XX:UseAVX=2"]
            with jvm.start(
                "EngineBench", data, data.distance, store, "exact", options=narrow
            ) as engine:
                engine.warm_up(WARM_UP, k=K)
                values = engine.check(seconds_for(data, data.distance, K), k=K)
                pairs = zip(usual, engine.answers, strict=False)
                values["unlike"] = sum(bool((one != other).any()) for one, other in pairs)
                yield Figure(data.name, AVX2, "single", data.distance, values)


def other_distances(data: DataSet) -> Iterator[Figure]:
    for distance in DISTANCES:
        if distance != data.distance:
            with scratch() as store, loaded(data, distance, store) as engine:
                yield from each_k(engine, data, distance)


def each_k(
    engine: jvm.Jvm, data: DataSet, distance: str, name: str = NAME, ks: Sequence[int] = KS
) -> Iterator[Figure]:
    for mode, batch in (("single", 0), ("batch", BATCH)):
        for k in sorted(ks, key=lambda k: k != K):
            seconds = seconds_for(data, distance, k)
            # A small batch takes the same paths, and does not outlast its time.
            engine.warm_up(min(seconds, WARM_UP), k=k, batch=batch if k <= K else batch // 10)
            yield Figure(
                data.name, name, mode, distance, engine.check(seconds, k=k, batch=batch), k
            )


def approximate(data: DataSet) -> Iterator[Figure]:
    """A target recall promises only true distances in order; epsilon also bounds them."""
    seconds = seconds_for(data, data.distance, K)
    with scratch() as store, loaded(data, data.distance, store) as engine:
        engine.warm_up(WARM_UP, k=K)
        values = engine.calibrate(k=K, recall=RECALLS[0])
        yield Figure(data.name, APPROXIMATE, "calibration", data.distance, values)
        for knob, settings in (("recall", RECALLS), ("epsilon", EPSILONS)):
            for setting in settings:
                engine.warm_up(WARM_UP, k=K, **{knob: setting})
                within = setting if knob == "epsilon" else inf
                values = engine.check(seconds, within, k=K, **{knob: setting})
                yield Figure(
                    data.name, APPROXIMATE, "sweep", data.distance, values, K, f"{knob} {setting}"
                )


def lsh(data: DataSet) -> Iterator[Figure]:
    with scratch() as store, loaded(data, data.distance, store, "lsh") as engine:
        for recall in LSH_RECALLS:
            engine.warm_up(WARM_UP, k=K, recall=recall)
            values = engine.check(seconds_for(data, data.distance, K), inf, k=K, recall=recall)
            yield Figure(data.name, LSH, "sweep", data.distance, values, K, f"recall {recall}")
