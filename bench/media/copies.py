"""Finding altered copies of photos, and the sources of crops."""

import random
import time
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import combinations
from pathlib import Path
from statistics import median

from PIL import Image

from figures import Figure
from media import phash
from media.server import NAME, collection
from media.sets import ALL, HELD_OUT, TUNED, derived, files, given, plain, scored, tuned_on

Pair = frozenset[Path]
Box = tuple[float, float, float, float]


def copies() -> Path:
    """Each photo has four copies, with its number before the first dot of their names."""

    def alter(folder: Path) -> None:
        for file in files(given("photos-wang-1000")):
            stem = folder / file.parent.name / file.stem
            stem.parent.mkdir(exist_ok=True)
            Path(f"{stem}.jpg").write_bytes(file.read_bytes())
            photo = Image.open(file)
            half = photo.resize((photo.width // 2, photo.height // 2), Image.Resampling.LANCZOS)
            half.save(f"{stem}.half.jpg")
            photo.save(f"{stem}.q40.jpg", quality=40)
            photo.transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(f"{stem}.mirrored.jpg")
            photo.transpose(Image.Transpose.ROTATE_90).save(f"{stem}.turned.jpg")

    return derived("copies", alter)


def pairs(groups: Iterable[Iterable[Path]]) -> set[Pair]:
    return {frozenset(pair) for group in groups for pair in combinations(group, 2)}


def judged(contender: str, found: set[Pair]) -> Iterator[Figure]:
    """A pair belongs to the half of its first file."""
    everything = files(copies())
    families: dict[str, list[Path]] = {}
    for file in everything:
        families.setdefault(file.name.partition(".")[0], []).append(file)
    true, tuned = pairs(families.values()), dict(zip(everything, tuned_on(everything), strict=True))
    for measure, whole in (("recall", true), ("precision", found)):
        halves = {ALL: whole, TUNED: {pair for pair in whole if tuned[min(pair)]}}
        halves[HELD_OUT] = whole - halves[TUNED]
        shares = {name: len(half & true & found) / len(half) for name, half in halves.items()}
        yield plain("copies", measure, shares, contender)


def duplicates() -> Iterator[Figure]:
    groups: list[list[Path]] = []
    with collection(copies(), "--preset=photos") as stored:
        start = time.perf_counter()
        tier = "TIER_SAME_PICTURE"
        for run in stored.call("Copy", "FindDuplicates", collection=stored.name, tier=tier):
            groups += [] if run.continued else [[]]
            groups[-1] += map(Path, run.ids)
        yield plain("copies", "seconds to find them", {ALL: time.perf_counter() - start})
    yield from judged(NAME, pairs(groups))
    peer = phash.hasher()
    hashes = {str(file): peer.encode_image(file) for file in files(copies())}
    near = peer.find_duplicates(encoding_map=hashes)
    found = pairs(map(Path, (one, other)) for one, others in near.items() for other in others)
    yield from judged(phash.NAME, found)


def crop(file: Path) -> tuple[bytes, Box]:
    """Cuts out a quarter anywhere, and scales it by 0.75 to 2."""
    chance, photo, out = random.Random(file.name), Image.open(file), BytesIO()
    width, height = photo.width // 2, photo.height // 2
    x, y, scale = chance.randint(0, width), chance.randint(0, height), chance.uniform(0.75, 2)
    cut = photo.crop((x, y, x + width, y + height))
    cut.resize((round(width * scale), round(height * scale))).save(out, "JPEG")
    return out.getvalue(), (x / photo.width, y / photo.height, 0.5, 0.5)


def overlap(one: Box, other: Box) -> float:
    """The intersection over the union."""
    width, height = (
        max(0, min(one[i] + one[i + 2], other[i] + other[i + 2]) - max(one[i], other[i]))
        for i in range(2)
    )
    return width * height / (one[2] * one[3] + other[2] * other[3] - width * height)


def crops() -> Iterator[Figure]:
    folder = given("photos-wang-1000")
    first, overlaps, times = [], [], []
    with collection(folder, "--preset=photos", "--keypoints") as stored:
        for file in files(folder):
            media, box = crop(file)
            start = time.perf_counter()
            (answer,) = stored.call("Copy", "Locate", collection=stored.name, media=media, k=1)
            times.append(time.perf_counter() - start)
            first.append([source.id for source in answer.sources] == [str(file)])
            if first[-1]:
                found = answer.sources[0].box
                overlaps.append(overlap(box, (found.x, found.y, found.width, found.height)))
    yield scored("crops", "source first", files(folder), first)
    yield plain("crops", "median overlap of the box", {ALL: median(overlaps)})
    yield plain("crops", "ms for a search", {ALL: 1e3 * median(times)})
