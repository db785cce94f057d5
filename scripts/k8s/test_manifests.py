"""Holds the manifests to a real API server, and their custom kinds to their CRDs' models."""

import os
import secrets
import socket
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
import yaml
from cloudcoil.models.istio.security.v1 import AuthorizationPolicy, PeerAuthentication
from cloudcoil.models.prometheus_operator.v1 import PodMonitor, PrometheusRule
from pydantic import ValidationError

from tools import K8S, Resource, find, render, run, server, tool, wait_until

CUSTOM = {
    model.__name__: model
    for model in (AuthorizationPolicy, PeerAuthentication, PodMonitor, PrometheusRule)
}
OVERLAYS = [K8S, *sorted((K8S / "overlays").iterdir())]

DryRun = Callable[[list[Resource]], str]


def free_address() -> tuple[str, int]:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return "127.0.0.1", taken.getsockname()[1]


@pytest.fixture(scope="module")
def dry_run(tmp_path_factory: pytest.TempPathFactory) -> Iterator[DryRun]:
    folder = tmp_path_factory.mktemp("api-server")
    token = secrets.token_hex()
    (folder / "tokens").write_text(f"{token},test,test,system:masters\n")
    run("openssl", "genrsa", "-out", folder / "key")
    etcd, peers = ("http://{}:{}".format(*free_address()) for _ in range(2))
    host, port = free_address()
    kubectl = [
        f"--kubeconfig={os.devnull}",
        f"--cache-dir={folder}/cache",
        f"--server=https://{host}:{port}",
        f"--certificate-authority={folder}/apiserver.crt",
        f"--token={token}",
    ]

    def apply(resources: list[Resource], *options: str) -> str:
        strictly = ["--server-side", "--validate=strict", "--warnings-as-errors", *options]
        return run("kubectl", *kubectl, "apply", *strictly, "-f-", stdin=yaml.dump_all(resources))

    def check(resources: list[Resource]) -> str:
        # The namespace must exist, and its labels have the pods held to the restricted standard.
        apply([find(resources, "Namespace", "akin")])
        return apply([r for r in resources if r["kind"] not in CUSTOM], "--dry-run=server")

    ready = [tool("kubectl"), *kubectl, "get", "--raw=/readyz"]
    with (
        server(
            folder,
            "etcd",
            f"--listen-client-urls={etcd}",
            f"--advertise-client-urls={etcd}",
            f"--listen-peer-urls={peers}",
        ),
        server(
            folder,
            "kube-apiserver",
            f"--etcd-servers={etcd}",
            f"--bind-address={host}",
            f"--advertise-address={host}",
            f"--secure-port={port}",
            "--endpoint-reconciler-type=none",
            "--cert-dir=.",
            "--token-auth-file=tokens",
            "--service-account-issuer=test",
            "--service-account-key-file=key",
            "--service-account-signing-key-file=key",
            "--service-cluster-ip-range=10.0.0.0/24",
        ),
    ):
        wait_until(
            "it is ready",
            lambda: not subprocess.run(ready, check=False, capture_output=True).returncode,
        )
        yield check


@pytest.mark.parametrize("overlay", OVERLAYS, ids=lambda folder: folder.name)
def test_overlay_is_accepted(dry_run: DryRun, overlay: Path) -> None:
    resources = render(overlay)
    custom = [r for r in resources if r["kind"] in CUSTOM]
    assert len(dry_run(resources).splitlines()) == len(resources) - len(custom)
    for resource in custom:
        CUSTOM[resource["kind"]].model_validate(resource, extra="forbid", by_name=False)
    assert {r["metadata"].get("namespace") for r in resources if r["kind"] != "Namespace"} == {
        "akin"
    }


def test_a_users_overlay_is_accepted(dry_run: DryRun, tmp_path: Path) -> None:
    own = {
        "resources": [os.path.relpath(K8S / "overlays/tls", tmp_path)],
        "components": [os.path.relpath(K8S / "components/model-downloads", tmp_path)],
        "images": [{"name": "akin.invalid/akin", "newName": "registry.example.com/akin"}],
    }
    (tmp_path / "kustomization.yaml").write_text(yaml.dump(own))
    resources = render(tmp_path)
    assert "akin-model-downloads" in dry_run(resources)
    assert "akin.invalid" not in str(resources)
    assert "AKIN_OFFLINE" not in str(resources)


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("readinessProbe:", "readynessProbe:", "readynessProbe"),
        ("runAsNonRoot: true", "runAsNonRoot: false", "would violate PodSecurity"),
    ],
)
def test_a_mistake_is_rejected(dry_run: DryRun, right: str, wrong: str, complaint: str) -> None:
    spoilt = yaml.dump(render(K8S)).replace(right, wrong)
    with pytest.raises(AssertionError, match=complaint):
        dry_run(yaml.safe_load(spoilt))


@pytest.mark.parametrize(
    ("kind", "name", "right", "wrong"),
    [
        ("PeerAuthentication", "akin", "STRICT", "STRICKT"),
        ("AuthorizationPolicy", "akin-index", "principals", "principles"),
        ("PodMonitor", "akin", "targetLabel", "target_label"),
        ("PrometheusRule", "akin", "annotations", "anotations"),
    ],
)
def test_a_mistake_in_a_custom_kind_is_rejected(
    kind: str, name: str, right: str, wrong: str
) -> None:
    resource = find(render(K8S / "overlays/istio-prometheus"), kind, name)
    spoilt = yaml.safe_load(yaml.dump(resource).replace(right, wrong))
    with pytest.raises(ValidationError, match=wrong):
        CUSTOM[kind].model_validate(spoilt, extra="forbid", by_name=False)
