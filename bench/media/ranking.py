"""How well searches by example and by sketch rank the items of the query's class."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image

from figures import Figure
from media.server import MODELS, by_file, collection
from media.sets import ALL, derived, files, given, label, plain, scored

MODEL = "facebook/dinov2-small"
LATENCY = "ms for a search by id"
TILE = 160


def matches(query: Path, hits: Sequence[Path]) -> list[bool]:
    return [label(hit) == label(query) for hit in hits]


def average_precision(query: Path, hits: Sequence[Path]) -> float:
    """Takes a whole ranking."""
    ranks = np.flatnonzero(matches(query, hits)) + 1
    return float(np.mean(np.arange(1, len(ranks) + 1) / ranks))


def photos(measure: str = "mAP", *options: str) -> Iterator[Figure]:
    folder = given("photos-wang-1000")
    queries = files(folder)
    by_id = [{"item_id": str(query)} for query in queries]
    with collection(folder, "--preset=photos", *options) as stored:
        answers = stored.ranked(by_id, len(queries))
        assert all(len(hits) == len(queries) - 1 for hits in answers)
        yield scored("wang", measure, queries, list(map(average_precision, queries, answers)))
        if not options:
            yield plain("wang", LATENCY, {ALL: stored.median_ms(by_id)})


def photos_with_model() -> Iterator[Figure]:
    if not (MODELS / MODEL).is_dir():
        raise FileNotFoundError(f"run 'scripts/export-model {MODEL} {MODELS / MODEL}'")
    return photos("mAP with a model", f"--model={MODEL}")


def shapes() -> Iterator[Figure]:
    folder = given("shapes-mpeg7")
    queries = files(folder)
    with collection(folder, "--preset=shapes") as stored:
        answers = stored.ranked(by_file(queries), 40)
    found = [sum(matches(*pair)) / 20 for pair in zip(queries, answers, strict=True)]
    yield scored("mpeg7", "bullseye", queries, found)


def tiles() -> Path:
    def cut(folder: Path) -> None:
        for file in given("textures-brodatz").iterdir():
            (folder / file.stem).mkdir()
            whole = Image.open(file).convert("L")
            for x, y in product(range(0, 4 * TILE, TILE), repeat=2):
                whole.crop((x, y, x + TILE, y + TILE)).save(folder / file.stem / f"{x}-{y}.png")

    return derived("tiles", cut)


def textures() -> Iterator[Figure]:
    queries = files(tiles())
    with collection(tiles(), "--preset=textures") as stored:
        answers = stored.ranked([{"item_id": str(query)} for query in queries], 15)
    found = [sum(matches(*pair)) / 15 for pair in zip(queries, answers, strict=True)]
    yield scored("brodatz", "siblings in the top 15", queries, found)


def sketches() -> Iterator[Figure]:
    folder, queries = given("sketch-photo/photos"), files(given("sketch-photo/sketches"))
    with collection(folder, "--preset=photos") as stored:
        answers = stored.ranked([{"cue": {"sketch": q.read_bytes()}} for q in queries], 1000)
    assert all(len(hits) == len(files(folder)) for hits in answers)
    yield scored("sketches", "mAP", queries, list(map(average_precision, queries, answers)))


def digits() -> Iterator[Figure]:
    """The files are named digit_speaker_take."""

    def speaker(file: Path) -> str:
        return file.stem.split("_")[1]

    recordings = files(given("audio-spoken-digits"))
    queries = [file for file in recordings if int(file.stem.split("_")[2]) < 5]
    asked = by_file(queries)
    others = [
        query | {"filter": f'!name.contains("_{speaker(file)}_")'}
        for query, file in zip(asked, queries, strict=True)
    ]
    with collection(*sorted({*recordings} - {*queries}), "--preset=audio") as stored:
        for measure, batch in (("1-NN accuracy", asked), ("without the speaker", others)):
            answers = stored.ranked(batch, 1)
            right = [sum(matches(*pair)) for pair in zip(queries, answers, strict=True)]
            yield scored("digits", measure, queries, right)
