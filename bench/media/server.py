"""A collection on a server of its own, filled by `akin add` and asked through gRPC."""

import subprocess
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import grpc

from akin.cluster import launch
from cache import ROOT, scratch
from distances.protos import Fields, classes
from processes import TWO_CORES

NAME = "Akin"
MODELS = ROOT / ".cache/models"
QUERIES_PER_BATCH = 50


def add(address: str, collection: str, *arguments: str | Path) -> None:
    cores = ",".join(map(str, TWO_CORES))
    akin = ("taskset", "--cpu-list", cores, ROOT / "akin")
    subprocess.run([*akin, "add", f"--server={address}", collection, *arguments], check=True)


class Collection:
    def __init__(self, channel: Any, name: str) -> None:
        self.channel = channel
        self.name = name

    def call(self, service: str, method: str, **fields: Any) -> Iterator[Any]:
        """On the wire, a lone response is a stream of one."""
        request, response = (classes()[f"akin.v1.{method}{end}"] for end in ("Request", "Response"))
        stub = self.channel.unary_stream(
            f"/akin.v1.{service}Service/{method}", request.SerializeToString, response.FromString
        )
        yield from stub(request(**fields))

    def settle(self) -> None:
        while not next(self.call("Collection", "GetCollection", name=self.name)).stats.settled:
            time.sleep(0.2)

    def search(self, queries: Sequence[Fields], k: int) -> list[list[Any]]:
        """Returns the hits of each query."""
        hits: list[list[Any]] = [[] for _ in queries]
        for first in range(0, len(queries), QUERIES_PER_BATCH):
            batch = queries[first : first + QUERIES_PER_BATCH]
            for run in self.call("Search", "BatchSearch", collection=self.name, queries=batch, k=k):
                hits[first + run.query_index] += run.hits
        return hits

    def ranked(self, queries: Sequence[Fields], k: int) -> list[list[Path]]:
        return [[Path(hit.id) for hit in hits] for hits in self.search(queries, k)]

    def median_ms(self, queries: Iterable[Fields]) -> float:
        """Times searches for ten hits, one at a time."""
        times = []
        for query in queries:
            start = time.perf_counter()
            list(self.call("Search", "Search", collection=self.name, query=query))
            times.append(time.perf_counter() - start)
        return 1e3 * sorted(times)[len(times) // 2]


@contextmanager
def collection(*arguments: str | Path) -> Iterator[Collection]:
    """Takes the paths and options of `akin add`."""
    with (
        scratch() as folder,
        launch(["serve", f"--data={folder}", f"--models={MODELS}"], TWO_CORES) as server,
        grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel,
    ):
        add(server.address, "media", *arguments)
        filled = Collection(channel, "media")
        filled.settle()
        yield filled


def by_file(files: Iterable[Path]) -> list[Fields]:
    return [{"media": file.read_bytes()} for file in files]
