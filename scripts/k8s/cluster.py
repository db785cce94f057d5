"""Runs an overlay's pods on loopback addresses, and does for them what Kubernetes' DNS would."""

import itertools
import json
import math
import os
import random
import subprocess
from pathlib import Path

from image import Image
from pod import Pod, resolving
from tools import K8S, find, render, wait_until

NODES = [f"akin-index-{number}" for number in range(3)]
ADDRESSES = (f"127.74.{os.getpid() % 256}.{last}" for last in itertools.count(1))


class Cluster:
    def __init__(self, image: Image, overlay: str, folder: Path) -> None:
        self.image, self.folder = image, folder
        self.resources = render(K8S / overlay)
        self.pods: dict[str, Pod] = {}
        self.proxy: str | None = None
        self.points: list[list[int]] = []
        self.random = random.Random(6)
        self.client = {"AKIN_SERVER": "akin-router:7400"}
        for name in ("dns", "work", "secrets/akin-keys"):
            (folder / name).mkdir(parents=True)
        self.publish()

    def close(self) -> None:
        for pod in self.pods.values():
            pod.process.kill()
            pod.process.wait()

    def make_key(self) -> None:
        self.client["AKIN_KEY"] = self.akin("key", "admin", "test", "--keys=/files/keys").strip()
        (self.folder / "work/keys").rename(self.folder / "secrets/akin-keys/keys")

    def start(self, *names: str) -> None:
        """Starts pods, each at a new address."""
        for name in names:
            kind = "StatefulSet" if name in NODES else "Deployment"
            workload = find(self.resources, kind, name.rpartition("-")[0])
            self.pods[name] = Pod(
                self.image, self.resources, workload, name, next(ADDRESSES), self.folder
            )
        self.await_probes("startup", *names)

    def stop(self, name: str) -> None:
        assert self.pods.pop(name).terminate() == 0
        self.publish()

    def await_probes(self, kind: str, *names: str) -> None:
        def all_pass() -> bool:
            self.publish()
            return all(self.pods[name].passes(kind) for name in names)

        wait_until(f"{names} pass their {kind} probes", all_pass)
        self.publish()

    def publish(self) -> None:
        """Gives names to the pods that each Service selects."""
        lines = []
        for service in (r for r in self.resources if r["kind"] == "Service"):
            name, spec = service["metadata"]["name"], service["spec"]
            for pod in self.pods.values():
                labels = pod.workload["spec"]["template"]["metadata"]["labels"]
                if spec["selector"].items() <= labels.items() and (
                    spec.get("publishNotReadyAddresses") or pod.passes("readiness")
                ):
                    lines.append(f"{self.proxy or pod.ip} {name}\n")
                    if pod.workload["spec"].get("serviceName") == name:
                        lines.append(f"{self.proxy or pod.ip} {pod.name}.{name}\n")
        (self.folder / "dns/next").write_text("".join(lines))
        (self.folder / "dns/next").replace(self.folder / "dns/hosts")

    def akin(self, *arguments: str) -> str:
        """Runs the image as a client."""
        variables, dns = resolving(self.folder)
        mounts = [dns, (self.folder / "work", "/files", True)]
        command = self.image.command(arguments, variables | self.client, mounts)
        done = subprocess.run(command, check=False, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def write(self, count: int) -> None:
        """Replaces all points by at least as many new ones."""
        self.points = [[self.random.randrange(50) for _ in range(8)] for _ in range(count)]
        rows = "".join(",".join(map(str, point)) + "\n" for point in self.points)
        (self.folder / "work/points.csv").write_text(rows)
        self.akin("import", "points", "/files/points.csv")

    def check(self, k: int) -> None:
        """Holds a search to brute force."""
        answer = json.loads(
            self.akin("search", "points", "--vector=0,0,0,0,0,0,0,0", f"-k={k}", "--json")
        )
        ranked = sorted(
            (math.sqrt(sum(x * x for x in point)), str(row))
            for row, point in enumerate(self.points)
        )
        assert [(hit["distance"], hit["id"]) for hit in answer["hits"]] == ranked[:k]
