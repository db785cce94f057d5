"""The image under the Istio manifests. Traefik carries every call, in the sidecars' place."""

import json
from contextlib import closing
from pathlib import Path

import yaml

import sounds
from cluster import ADDRESSES, NODES, Cluster
from image import Image
from tools import server, wait_until


def routes(cluster: Cluster) -> str:
    routers, services = {}, {}
    for name, pod in cluster.pods.items():
        service = name.rpartition("-")[0]
        host = f"{name}.{service}" if name in NODES else service
        routers[name] = {"rule": f"Host(`{host}`)", "service": name}
        url = f"h2c://{pod.ip}:{pod.ports['grpc']}"
        services[name] = {"loadBalancer": {"servers": [{"url": url}]}}
    return yaml.dump({"http": {"routers": routers, "services": services}})


def test_calls_and_streams_pass_a_proxy(image: Image, tmp_path: Path) -> None:
    with closing(Cluster(image, "overlays/istio", tmp_path)) as cluster:
        cluster.proxy = next(ADDRESSES)
        cluster.make_key()
        cluster.client["AKIN_MESH"] = "true"
        cluster.start(*NODES, "akin-router-a", "akin-extractor-a")
        assert not any(cluster.pods[node].passes("readiness") for node in NODES)

        (tmp_path / "routes.yaml").write_text(routes(cluster))
        options = ["--providers.file.filename=routes.yaml", "--global.checkNewVersion=false"]
        options += ["--accesslog.filepath=calls", "--accesslog.format=json"]
        for port in {pod.ports["grpc"] for pod in cluster.pods.values()}:
            options += [
                f"--entrypoints.{port}.address={cluster.proxy}:{port}",
                f"--entrypoints.{port}.transport.respondingTimeouts.readTimeout=0",
            ]
        with server(tmp_path, "traefik", *options):
            cluster.await_probes("readiness", *cluster.pods)
            assert all(pod.passes("liveness") for pod in cluster.pods.values())
            cluster.write(20_000)
            cluster.check(k=10)
            sounds.add_and_find(cluster, 220, 330)
            # The proxy now answers for the node, with errors of its own.
            cluster.stop(NODES[0])
            cluster.check(k=20_000)

            def all_were_proxied() -> bool:
                calls = map(json.loads, (tmp_path / "calls").read_text().split("\n")[:-1])
                methods = {call["RequestPath"].rpartition("/")[2] for call in calls}
                return methods >= {"UpsertItems", "BatchSearch", "Rank", "Deliver", "Describe"}

            wait_until("the proxy has logged each kind of call", all_were_proxied)
