"""The image under the default manifests, with the Prometheus component."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import closing

import grpc
import pytest

import sounds
from cluster import NODES, Cluster
from image import Image
from monitoring import QUERIES
from tools import K8S, ROOT, render, run, wait_until

ROUTER = "akin-router-a"


@pytest.fixture(scope="module")
def cluster(image: Image, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Cluster]:
    folder = tmp_path_factory.mktemp("tls")
    with closing(Cluster(image, "overlays/tls-prometheus", folder)) as cluster:
        run("bash", K8S / "make-certificate", folder / "secrets/akin-tls")
        shutil.copy(folder / "secrets/akin-tls/ca.crt", folder / "work")
        cluster.client["AKIN_TLS_CA"] = "/files/ca.crt"
        cluster.make_key()
        # The router comes before the names that it calls, and one node after the others.
        cluster.start(ROUTER)
        cluster.start(*NODES[:2])
        for pod in cluster.pods.values():
            assert pod.passes("liveness") and not pod.passes("readiness")
        cluster.start(NODES[2], "akin-extractor-a")
        cluster.await_probes("readiness", *cluster.pods)
        cluster.write(1000)
        cluster.check(k=10)
        yield cluster


def test_the_base_alone_refuses_to_start(image: Image) -> None:
    (settings,) = (r["data"] for r in render(K8S / "base") if r["kind"] == "ConfigMap")
    command = image.command(["extractor"], settings, [], "--unshare-net")
    done = subprocess.run(command, check=False, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert "anyone who can reach 0.0.0.0" in done.stderr


def test_media_also_go_to_an_extractor_that_joins_later(cluster: Cluster) -> None:
    sounds.add_and_find(cluster, 220, 330)
    cluster.start("akin-extractor-b")
    pitches = iter(range(400, 4000, 70))

    def newcomer_works() -> float:
        sounds.add_and_find(cluster, *(next(pitches) for _ in range(4)))
        return cluster.pods["akin-extractor-b"].metric(
            "akin_grpc_call_seconds_count", method="akin.internal.v1.ExtractorService/Describe"
        )

    wait_until("the second extractor gets calls", newcomer_works)
    cluster.stop("akin-extractor-b")


def search_without_a_key(cluster: Cluster) -> object:
    trust = grpc.ssl_channel_credentials((cluster.folder / "work/ca.crt").read_bytes())
    options = [("grpc.ssl_target_name_override", "akin-router.akin"), ("grpc.enable_http_proxy", 0)]
    with grpc.secure_channel(f"{cluster.pods[ROUTER].ip}:7400", trust, options) as channel:
        return channel.unary_stream("/akin.v1.SearchService/Search")(b"", timeout=60).code()


def test_a_client_needs_a_key(cluster: Cluster) -> None:
    assert search_without_a_key(cluster) == grpc.StatusCode.UNAUTHENTICATED


def test_alerts_dashboard_and_docs_name_real_metrics(cluster: Cluster) -> None:
    # A method is a label only once it has been called, and the program searches in batches.
    search_without_a_key(cluster)
    samples = [sample for pod in cluster.pods.values() for sample in pod.metrics()]
    metric = r"\b((?:akin|caffeine|jvm|process)_\w+)"
    for name, matchers in re.findall(metric + r"(?:{(.*?)})?", "\n".join(QUERIES)):
        found = [sample for sample in samples if sample.name == name]
        assert found, name
        for label, pattern in re.findall(r'(\w+)=~?"(.*?)"', matchers):
            # Prometheus adds the first two, and a code appears with its first call.
            for value in pattern.split("|") if label not in ("namespace", "job", "code") else []:
                assert any(re.fullmatch(value, s.labels.get(label, "")) for s in found), value
    page = (ROOT / "docs/kubernetes.md").read_text()
    for name in re.findall(metric, page):
        assert any(sample.name.startswith(name) for sample in samples), name


def test_metrics_count_the_work(cluster: Cluster) -> None:
    searches, pulls, distances, candidates = (
        sum(cluster.pods[node].metric(f"akin_index_{name}_total") for node in NODES)
        for name in ("searches", "pulls", "distances", "candidates")
    )
    assert 0 < searches <= pulls and 10 <= distances <= candidates
    node = cluster.pods[NODES[0]]
    assert node.metric("akin_index_disk_size_bytes") == shutil.disk_usage(cluster.folder).total


def test_a_node_that_moves_is_ready_once_it_can_stand_in(cluster: Cluster) -> None:
    router = cluster.pods[ROUTER]
    cluster.stop(NODES[2])
    cluster.write(1500)
    assert router.metric("akin_cluster_node_state", state="down") == 1
    assert router.metric("akin_cluster_replicas", shard="0", state="down") == 1

    cluster.start(NODES[2])
    cluster.await_probes("readiness", NODES[2])
    cluster.stop(NODES[1])
    cluster.check(k=10)
    cluster.write(2000)

    cluster.stop(NODES[0])
    last = cluster.pods[NODES[2]]
    wait_until("a node without a majority is unready", lambda: not last.passes("readiness"))
    assert last.passes("liveness") and router.passes("liveness")
    cluster.start(*NODES[:2])
    cluster.await_probes("readiness", *NODES)
    cluster.check(k=10)


def test_logs_are_json(cluster: Cluster) -> None:
    for pod in cluster.pods.values():
        lines = pod.log.read_text().splitlines()
        own = [line for line in lines if not re.search("Picked up|incubator modules", line)]
        assert any("Listening" in entry["formattedMessage"] for entry in list(map(json.loads, own)))
