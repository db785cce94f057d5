"""Starts Akin's services on loopback, and reads what they have used."""

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil
from prometheus_client.parser import text_string_to_metric_families

from cache import ROOT
from processes import running


@dataclass(frozen=True)
class Service:
    pid: int
    address: str
    metrics: str

    def counter(self, name: str) -> float:
        with build_opener(ProxyHandler({})).open(self.metrics) as page:
            families = text_string_to_metric_families(page.read().decode())
        (value,) = (s.value for family in families for s in family.samples if s.name == name)
        return float(value)


@dataclass(frozen=True)
class Cluster:
    """A router and its index nodes. With one node, they are the same process."""

    router: Service
    nodes: list[Service]

    @property
    def pids(self) -> list[int]:
        return [service.pid for service in {self.router, *self.nodes}]

    def cpu_seconds(self) -> float:
        times = (psutil.Process(pid).cpu_times() for pid in self.pids)
        return float(sum(time.user + time.system for time in times))

    def pulls(self) -> float:
        return sum(node.counter("akin_index_pulls_total") for node in self.nodes)


@contextmanager
def launch(arguments: Sequence[str], cores: list[int], java_option: str = "") -> Iterator[Service]:
    env = os.environ | {"AKIN_JAVA_OPTS": f"{os.environ.get('AKIN_JAVA_OPTS', '')} {java_option}"}
    command = [str(ROOT / "akin"), *arguments, "--port=0"]
    with running(command, cores, env=env, stdout=subprocess.PIPE) as process:
        assert process.stdout
        found = re.match(r"Listening on (\S+); metrics at (\S+)", process.stdout.readline())
        if found is None:
            raise RuntimeError(f"'akin {arguments[0]}' did not start")
        yield Service(process.pid, found[1], found[2])


@contextmanager
def start(
    folder: Path,
    cores: list[int],
    shards: int = 1,
    nodes: int = 1,
    java_option: str = "",
    replicas: int = 1,
) -> Iterator[Cluster]:
    def service(*arguments: str) -> Service:
        return stack.enter_context(launch(arguments, cores, java_option))

    with ExitStack() as stack:
        if nodes == 1:
            server = service("serve", f"--data={folder}", f"--shards={shards}")
            yield Cluster(server, [server])
        else:
            members = [service("index", f"--data={folder}/{node}") for node in range(nodes)]
            addresses = ",".join(member.address for member in members)
            layout = f"--shards={shards}", f"--replicas={replicas}"
            yield Cluster(service("router", f"--index={addresses}", *layout), members)
