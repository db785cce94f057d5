"""Finding the track and the time of short, re-encoded excerpts."""

import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

from data import debian
from figures import Figure
from media.server import by_file, collection
from media.sets import ALL, derived, files, label, plain

SECONDS = 5
TOLERANCE = 0.5
PER_TRACK = 10
ENCODINGS = (("mp3", "64k"), ("opus", "32k"))


def tracks() -> dict[str, Path]:
    """One file in the package is only silence."""
    found = debian.files("wesnoth-1.16-music")
    return {f.stem: f for f in found if f.suffix == ".ogg" and f.stem != "silence"}


def duration(track: Path) -> float:
    probe = ["ffprobe", "-v", "error", "-show_entries", "format=duration", "-of", "csv=p=0"]
    return float(subprocess.check_output([*probe, str(track)]))


def excerpts() -> Path:
    """Each is named by the time at which it starts."""

    def cut(folder: Path) -> None:
        for name, track in tracks().items():
            (folder / name).mkdir()
            chance, latest = random.Random(name), duration(track) - SECONDS
            for i in range(PER_TRACK):
                start = f"{chance.uniform(0, latest):.3f}"
                suffix, rate = ENCODINGS[i % len(ENCODINGS)]
                source = ["-ss", start, "-t", str(SECONDS), "-i", str(track)]
                target = ["-b:a", rate, str(folder / name / f"{start}.{suffix}")]
                subprocess.run(["ffmpeg", "-v", "error", "-nostdin", *source, *target], check=True)

    return derived("excerpts", cut)


def measure() -> Iterator[Figure]:
    queries = files(excerpts())
    with collection(*tracks().values(), "--preset=audio") as stored:
        best = [hit for (hit,) in stored.search(by_file(queries), 1)]
    pairs = zip(queries, best, strict=True)
    right = [(query, hit) for query, hit in pairs if Path(hit.id).stem == label(query)]
    timed = sum(
        hit.HasField("locator") and abs(hit.locator.seconds - float(query.stem)) <= TOLERANCE
        for query, hit in right
    )
    yield plain("music", "tracks", {ALL: len(tracks())})
    yield plain("music", "right track", {ALL: len(right) / len(queries)})
    yield plain("music", "right track and time", {ALL: timed / len(queries)})
