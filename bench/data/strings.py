"""The words of SCOWL, by Kevin Atkinson, and the UniProt proteins that are MMseqs2's example."""

import gzip
import random
from string import ascii_lowercase

import numpy as np

from data import debian
from data.split import QUERIES, WARM_UP, Split

PROTEIN_QUERIES = 48


def words() -> Split:
    """The queries are words with a slip or two, which the list does not hold."""
    known = debian.file("wamerican-insane", "american-english-insane").read_text("utf-8").split()
    chance, taken = random.Random(0), set(known)
    queries: list[str] = []
    while len(queries) < QUERIES + WARM_UP:
        word = chance.choice(known)
        for _ in range(chance.randint(1, 2)):
            word = misspelt(word, chance)
        if word and word not in taken:
            taken.add(word)
            queries.append(word)
    return Split(
        *(np.array(part, object) for part in (known, queries[:QUERIES], queries[QUERIES:]))
    )


def misspelt(word: str, chance: random.Random) -> str:
    """Inserts, replaces, drops or swaps letters at one place."""
    place, letter = chance.randrange(max(1, len(word))), chance.choice(ascii_lowercase)
    head, tail = word[:place], word[place:]
    return head + chance.choice(
        [letter + tail, letter + tail[1:], tail[1:], tail[1::-1] + tail[2:]]
    )


def proteins() -> Split:
    """A query's time grows with its length, so there are few enough for each contender to ask all."""
    base = sequences("DB.fasta.gz")
    others = sorted(set(sequences("QUERY.fasta.gz")).difference(base))
    queries = np.random.default_rng(1).permutation(np.array(others, object))
    return Split(np.array(base, object), queries[:PROTEIN_QUERIES], queries[PROTEIN_QUERIES:])


def sequences(name: str) -> list[str]:
    records = gzip.decompress(debian.file("mmseqs2-examples", name).read_bytes()).decode()
    return ["".join(record.splitlines()[1:]) for record in records.split("\n>")]
