"""The ignored folder that keeps what is slow to make: data sets, true answers and indexes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("AKIN_BENCH_CACHE", ROOT / ".cache/bench")).resolve()


@contextmanager
def scratch() -> Iterator[Path]:
    """Yields a folder that is deleted afterwards. It is on a disk, which /tmp may not be."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".scratch-", dir=CACHE) as folder:
        yield Path(folder)


@contextmanager
def creating(path: Path) -> Iterator[Path]:
    """Yields a place to write a file or folder, which becomes `path` only once it is whole."""
    with scratch() as folder:
        yield folder / path.name
        (folder / path.name).replace(path)
