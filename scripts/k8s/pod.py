"""Does for one pod what a kubelet would."""

import json
import os
import signal
import subprocess
import urllib.request
from pathlib import Path
from typing import Any

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc
from prometheus_client.parser import text_string_to_metric_families
from prometheus_client.samples import Sample

from image import Image
from tools import Resource, find

HTTP = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def resolving(folder: Path) -> tuple[dict[str, str], tuple[Path, str, bool]]:
    """Returns the variable and the mount by which a hosts file stands in for DNS."""
    options = "-Djdk.net.hosts.file=/dns/hosts -XX:TieredStopAtLevel=1"
    return {"JAVA_TOOL_OPTIONS": options}, (folder / "dns", "/dns", False)


class Pod:
    def __init__(
        self,
        image: Image,
        resources: list[Resource],
        workload: Resource,
        name: str,
        ip: str,
        folder: Path,
    ) -> None:
        self.name, self.ip, self.workload = name, ip, workload
        self.log = folder / f"{name}.log"
        spec = workload["spec"]["template"]["spec"]
        (self.container,) = spec["containers"]
        self.ports = {port["name"]: port["containerPort"] for port in self.container["ports"]}
        assert self.container["securityContext"]["readOnlyRootFilesystem"]
        assert spec["enableServiceLinks"] is False

        variables, dns = resolving(folder)
        for source in self.container["envFrom"]:
            variables |= find(resources, "ConfigMap", source["configMapRef"]["name"])["data"]
        variables |= {entry["name"]: entry["value"] for entry in self.container["env"]}
        # Pods share this machine's network, so each listens on its own address instead of on all.
        assert variables["AKIN_HOST"] == "0.0.0.0"
        variables["AKIN_HOST"] = ip

        volumes = {volume["name"]: volume for volume in spec["volumes"]}
        mounts = [dns]
        for mount in self.container["volumeMounts"]:
            volume = volumes.get(mount["name"])
            if volume is None:
                source = folder / "claims" / name / mount["name"]
            elif "secret" in volume:
                source = folder / "secrets" / volume["secret"]["secretName"]
            else:
                source = folder / "empty" / ip / mount["name"]
            source.mkdir(parents=True, exist_ok=True)
            mounts.append((source, mount["mountPath"], not mount.get("readOnly")))

        report, reporter = os.pipe()
        command = image.command(
            self.container["args"], variables, mounts, "--info-fd", str(reporter)
        )
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, pass_fds=[reporter])
        os.close(reporter)
        with open(report) as info:
            self.java: int = json.load(info)["child-pid"]

    def passes(self, kind: str) -> bool:
        """Runs the manifest's startup, liveness or readiness probe."""
        assert self.process.poll() is None, self.log.read_text()
        probe = self.container[f"{kind}Probe"]
        try:
            if "grpc" in probe:
                return self._is_serving(probe["grpc"])
            return bool(self._get(probe["httpGet"]["port"], probe["httpGet"]["path"]))
        except (OSError, grpc.RpcError):
            return False

    def _is_serving(self, probe: dict[str, Any]) -> bool:
        request = health_pb2.HealthCheckRequest(service=probe.get("service", ""))
        direct = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
        with grpc.insecure_channel(f"{self.ip}:{probe['port']}", direct) as channel:
            status = health_pb2_grpc.HealthStub(channel).Check(request, timeout=10).status
        return bool(status == health_pb2.HealthCheckResponse.SERVING)

    def _get(self, port: str, path: str) -> str:
        # A pod's own address is no loopback name, and those are trusted.
        url = f"http://{self.ip}:{self.ports[port]}{path}"
        with HTTP.open(
            urllib.request.Request(url, headers={"Host": self.name}), timeout=10
        ) as reply:
            return str(reply.read().decode())

    def metrics(self) -> list[Sample]:
        families = text_string_to_metric_families(self._get("http", "/metrics"))
        return [sample for family in families for sample in family.samples]

    def metric(self, name: str, **labels: str) -> float:
        """Returns the sum of the samples that have some labels."""
        named = (sample for sample in self.metrics() if sample.name == name)
        return sum(sample.value for sample in named if labels.items() <= sample.labels.items())

    def terminate(self) -> int:
        os.kill(self.java, signal.SIGTERM)
        return self.process.wait(timeout=120)
