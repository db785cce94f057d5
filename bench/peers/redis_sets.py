"""Redis's vector sets, unquantised: the scan `TRUTH`, and HNSW.

They know only the cosine distance. Mapping `l2` onto it would distort the graph, so they search
each set under cosine, and are judged by the true answers under cosine.
"""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from redis import Redis

from cache import creating
from data.sets import DataSet, K
from data.split import Vectors
from data.truth import Rows
from figures import Figure
from peers import EF_CONSTRUCTION, M
from peers.servers import program
from processes import SEARCH_CORE, as_client, free_port, once_up, running
from timing import PIPELINE, Sweep, Timer, Values, padded, saturating, seconds_for

NAME = "Redis"
DISTANCE = "cosine"


@contextmanager
def serving(folder: Path) -> Iterator[Any]:
    """Yields a client of a server that has loaded the folder's dump."""
    port = free_port()
    options = ["--bind", "127.0.0.1", "--port", str(port), "--dir", str(folder), "--save", ""]
    command = [str(program("redis-server")), *options, "--disable-thp", "no"]
    with (
        running(command, SEARCH_CORE, stdout=subprocess.DEVNULL) as server,
        Redis("127.0.0.1", port, socket_timeout=None) as client,
    ):
        once_up(server, client.dbsize)
        yield client


def index(data: DataSet) -> Path:
    folder = data.folder / "redis"
    if not folder.exists():
        with creating(folder) as draft:
            draft.mkdir()
            with serving(draft) as client:
                pipeline = client.pipeline(transaction=False)
                for row, vector in enumerate(data.base):
                    graph = ("NOQUANT", "M", M, "EF", EF_CONSTRUCTION)
                    pipeline.execute_command("VADD", "items", "FP32", vector.tobytes(), row, *graph)
                    if len(pipeline) == PIPELINE:
                        pipeline.execute()
                pipeline.execute()
                client.save()
    return folder


def measure(data: DataSet) -> Iterator[Figure]:
    timer = Timer(data, DISTANCE)

    def under(*options: str | int) -> Values:
        def search(queries: Vectors) -> Rows:
            pipeline = client.pipeline(transaction=False)
            for query in queries:
                # On one core, a thread for each query would only cost time.
                command = ("VSIM", "items", "FP32", query.tobytes(), "COUNT", K, "NOTHREAD")
                pipeline.execute_command(*command, *options)
            return padded([list(map(int, answer)) for answer in pipeline.execute()], K)

        return timer.measure(saturating(search), seconds_for(data, data.distance, K))

    with serving(index(data)) as client, as_client():
        yield Figure(data.name, NAME, "saturated", DISTANCE, under("TRUTH"))
        yield from Sweep(data, NAME, DISTANCE, goal=0.99).run(lambda ef: under("EF", ef))
