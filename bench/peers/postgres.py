"""PostgreSQL with pgvector: a sequential scan, and HNSW. All of it is in shared buffers."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import psycopg
from pgvector.psycopg import register_vector
from psycopg_pool import ConnectionPool

from cache import creating
from data.sets import DataSet, K
from data.split import Vectors
from data.truth import Rows
from figures import Figure
from peers import EF_CONSTRUCTION, M
from peers.servers import program
from processes import SEARCH_CORE, as_client, free_port, once_up, running
from timing import CONNECTIONS, Sweep, Timer, Values, padded, saturating, seconds_for

NAME = "pgvector"
# PostgreSQL refuses to run as root.
USER = "nobody" if os.geteuid() == 0 else None
SETTINGS = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "shared_buffers": "3GB",
    "maintenance_work_mem": "4GB",
    "max_parallel_workers": 0,
    "max_parallel_workers_per_gather": 0,
    "max_parallel_maintenance_workers": 0,
    "plan_cache_mode": "force_generic_plan",
    "jit": "off",
    "autovacuum": "off",
    "wal_level": "minimal",
    "max_wal_senders": 0,
    "log_min_messages": "panic",
}
# The set under cosine holds unit vectors, which the cheaper inner product ranks alike.
OPERATORS = {"l2": ("<->", "vector_l2_ops"), "cosine": ("<#>", "vector_ip_ops")}


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """Yields the address of a server on a data folder."""
    port = free_port()
    options = [f"--{name}={value}" for name, value in (SETTINGS | {"port": port}).items()]
    command = [str(program("postgres")), "-D", str(folder), *options]
    with running(command, SEARCH_CORE, user=USER, cwd=folder) as server:
        address = f"host=127.0.0.1 port={port} user=bench dbname=postgres"
        once_up(server, lambda: psycopg.connect(address)).close()
        yield address


def index(data: DataSet) -> Path:
    folder = data.folder / "postgres"
    if not folder.exists():
        with creating(folder) as draft:
            draft.mkdir()
            if USER:
                draft.parent.chmod(0o755)
                shutil.chown(draft, USER)
            initdb = [str(program("initdb")), "--username=bench", "--auth=trust", str(draft)]
            subprocess.run(initdb, check=True, user=USER, cwd=draft, stdout=subprocess.DEVNULL)
            with serving(draft) as address, psycopg.connect(address, autocommit=True) as database:
                fill(database, data)
    return folder


def fill(database: Any, data: DataSet) -> None:
    database.execute("CREATE EXTENSION vector; CREATE EXTENSION pg_prewarm")
    register_vector(database)
    # Long vectors would otherwise be stored out of line.
    database.execute(f"CREATE TABLE items (id int, v vector({data.base.shape[1]}) STORAGE PLAIN)")
    with database.cursor().copy("COPY items FROM STDIN (FORMAT BINARY)") as copy:
        copy.set_types(["int4", "vector"])
        for item in enumerate(data.base):
            copy.write_row(item)
    database.execute("VACUUM (FREEZE, ANALYZE) items")
    database.execute(
        f"CREATE INDEX graph ON items USING hnsw (v {OPERATORS[data.distance][1]})"
        f" WITH (m = {M}, ef_construction = {EF_CONSTRUCTION})"
    )


def measure(data: DataSet) -> Iterator[Figure]:
    timer = Timer(data, data.distance)
    statement = f"SELECT id FROM items ORDER BY v {OPERATORS[data.distance][0]} %b LIMIT {K}"

    def search(pool: Any, queries: Vectors) -> Rows:
        with pool.connection() as database, database.cursor(binary=True) as cursor:
            cursor.executemany(statement, [(query,) for query in queries], returning=True)
            return padded([[row for (row,) in answer] for answer in cursor.results()], K)

    def under(options: str) -> Values:
        session = {"options": options, "autocommit": True, "prepare_threshold": 0}
        with ConnectionPool(
            address, min_size=CONNECTIONS, kwargs=session, configure=register_vector
        ) as pool:
            pool.wait()
            # Each new backend must first map the shared buffers.
            for _ in range(CONNECTIONS):
                with pool.connection() as database:
                    database.execute("SELECT pg_prewarm('items'), pg_prewarm('graph')")
            seconds = seconds_for(data, data.distance, K)
            return timer.measure(saturating(partial(search, pool)), seconds)

    with serving(index(data)) as address, as_client():
        yield Figure(data.name, NAME, "saturated", data.distance, under("-c enable_indexscan=off"))
        yield from Sweep(data, NAME, data.distance, goal=0.99, widest=1000).run(
            lambda ef: under(f"-c enable_seqscan=off -c hnsw.ef_search={ef}")
        )
