"""Akin through gRPC. The client has one core, and the servers the other, unless stated."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from math import inf

import jvm
from akin import cluster
from akin.cluster import Cluster
from cache import scratch
from data.sets import BATCH, DataSet, K
from figures import Figure
from processes import CLIENT_CORE, SEARCH_CORE, TWO_CORES
from timing import Values

NAME = "Akin through gRPC"
EIGHT_SHARDS = "8 shards"
THREE_NODES = "3 nodes"
REPLICATED = "3 replicas"
STALE = "3 replicas, possibly stale"
CLIENTS = 32
WRITE_RATE = 5000
RECALL = 0.95
WARM_UP = 1.5
SECONDS = 2


def client_of(servers: Cluster, data: DataSet) -> AbstractContextManager[jvm.Jvm]:
    return jvm.start(
        "GrpcBench",
        data,
        data.distance,
        servers.router.address,
        cores=CLIENT_CORE,
        servers=servers.pids,
    )


def figure(data: DataSet, mode: str, values: Values, contender: str = NAME) -> Figure:
    return Figure(data.name, contender, mode, data.distance, values)


def saturated(servers: Cluster, client: jvm.Jvm) -> Values:
    def counters() -> Values:
        return {"cpu_seconds": servers.cpu_seconds(), "pulls": servers.pulls()}

    client.warm_up(WARM_UP, k=K, clients=CLIENTS)
    values = client.check(SECONDS, 0, counters, k=K, clients=CLIENTS)
    # A query pulls once from each node. At worst, each further pull is of another query.
    further = values["pulls"] / values["queries"] - len(servers.nodes)
    return values | {
        "cpu_ms": values["cpu_seconds"] * 1e3 / values["queries"],
        "one_trip": max(0, 1 - further),
    }


def one_shard(data: DataSet) -> Iterator[Figure]:
    with scratch() as folder:
        with cluster.start(folder, SEARCH_CORE) as servers, client_of(servers, data) as client:
            yield figure(data, "first build", client.load())
            client.clear()
            yield figure(data, "build", client.load())
            yield figure(data, "saturated", saturated(servers, client))
            client.warm_up(WARM_UP, k=K)
            yield figure(data, "single", client.check(SECONDS, k=K))
            client.warm_up(WARM_UP, k=K, batch=BATCH)
            yield figure(data, "batch", client.check(SECONDS, k=K, batch=BATCH))
            client.warm_up(WARM_UP, k=K, recall=RECALL)
            yield figure(data, "approximate", client.check(SECONDS, inf, k=K, recall=RECALL))
        with cluster.start(folder, TWO_CORES) as servers, client_of(servers, data) as client:
            client.warm_up(WARM_UP, k=K, clients=CLIENTS)
            yield figure(data, "idle", client.check(SECONDS, k=K, clients=CLIENTS))
            client.warm_up(
                WARM_UP, patience=8 * WARM_UP, k=K, clients=CLIENTS, writeRate=WRITE_RATE
            )
            # Long enough to take in flushes and merges.
            values = client.check(5 * SECONDS, k=K, clients=CLIENTS, writeRate=WRITE_RATE)
            yield figure(data, "writing", values)


def layouts(data: DataSet) -> Iterator[Figure]:
    for name, shards, nodes in ((EIGHT_SHARDS, 8, 1), (THREE_NODES, 3, 3)):
        with (
            scratch() as folder,
            cluster.start(folder, SEARCH_CORE, shards, nodes) as servers,
            client_of(servers, data) as client,
        ):
            client.load()
            yield figure(data, "saturated", saturated(servers, client), name)


def replicas(data: DataSet) -> Iterator[Figure]:
    """Three nodes and a router share both cores with the client. The two kinds take turns."""
    with (
        scratch() as folder,
        cluster.start(folder, TWO_CORES, 3, 3, replicas=3) as servers,
        client_of(servers, data) as client,
    ):
        yield figure(data, "build", client.load(), REPLICATED)
        client.warm_up(WARM_UP, k=K, clients=CLIENTS)
        for name, stale in 2 * ((REPLICATED, False), (STALE, True)):
            values = client.check(SECONDS, k=K, clients=CLIENTS, stale=stale)
            yield figure(data, "saturated", values, name)
            yield figure(data, "single", client.check(SECONDS, k=K, stale=stale), name)


def in_small_heap(data: DataSet) -> Iterator[Figure]:
    """Imports on two cores, which saves time, and searches on one."""
    with scratch() as folder:
        with (
            cluster.start(folder, TWO_CORES, java_option="-Xmx1g") as servers,
            client_of(servers, data) as client,
        ):
            values = client.load()
        stored = sum(file.stat().st_size for file in folder.rglob("*.segment"))
        yield figure(data, "build", values | {"size_ratio": stored / data.base.nbytes})
        with (
            cluster.start(folder, SEARCH_CORE, java_option="-Xmx1g") as servers,
            client_of(servers, data) as client,
        ):
            client.warm_up(WARM_UP, k=K)
            yield figure(data, "single", client.check(5 * SECONDS, k=K))
