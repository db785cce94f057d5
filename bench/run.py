"""Runs Akin beside FAISS on Fashion-MNIST, checks the answers, and prints a table."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from workload import PASSES, QUERIES_PER_PASS, K, Truth, prepare

ROOT = Path(__file__).resolve().parent.parent
ENGINE = "Akin engine"
MODES = ("single", "batch")

# What a contender reports: "build_seconds", and for each mode its "rates" and answers.
Result = dict[str, Any]


def pinned(client: bool = False) -> list[str]:
    """Everything that searches gets the same one core; a client gets another, if there is one."""
    cores = sorted(os.sched_getaffinity(0))
    return ["taskset", "--cpu-list", str(cores[0] if client else cores[-1])]


def run_json(command: list[str], env: dict[str, str] | None = None) -> Result:
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, env=env).stdout
    return dict(json.loads(output))


def java(main: str, folder: Path, target: str) -> list[str]:
    paths = ("bench/target/classes", "cli/target/classes", "cli/target/lib/*")
    return [
        f"{os.environ['JAVA_HOME']}/bin/java",
        f"@{ROOT}/scripts/jvm.options",
        "--add-modules=jdk.incubator.vector",
        *os.environ.get("AKIN_JAVA_OPTS", "").split(),
        *("-cp", os.pathsep.join(str(ROOT / path) for path in paths)),
        *(f"akin.bench.{main}", str(folder), str(QUERIES_PER_PASS), target),
    ]


def run_faiss(folder: Path) -> dict[str, Result]:
    env = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}
    # The wheel's OpenBLAS does not know recent CPUs, and would use kernels four times slower.
    flags = Path("/proc/cpuinfo").read_text().split()
    if "avx2" in flags:
        env["OPENBLAS_CORETYPE"] = "SkylakeX" if "avx512f" in flags else "Haswell"
    return run_json([*pinned(), sys.executable, f"{ROOT}/bench/faiss_peer.py", str(folder)], env)


def run_server(folder: Path, shards: int) -> Result:
    options = ["--port", "0", "--shards", str(shards), "--data", f"{folder}/server-{shards}"]
    command = [*pinned(), f"{ROOT}/akin", "serve", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = re.match(r"Listening on (\S+);", server.stdout.readline())
            if address is None:
                sys.exit("The server did not start.")
            return run_json(pinned(client=True) + java("GrpcBench", folder, address[1]))
        finally:
            server.terminate()


def wrong_answers(result: Result, truth: Truth) -> int:
    """Counts the queries whose rows, order or (where given) distances are not the true ones."""
    wrong = np.zeros(len(truth.rows), dtype=bool)
    for answers in (result[mode] for mode in MODES if mode in result):
        wrong |= (np.array(answers["ids"], dtype=np.int64) != truth.rows).any(axis=1)
        if "distances" in answers:
            wrong |= (np.array(answers["distances"]) != truth.distances).any(axis=1)
    return int(wrong.sum())


def rate(result: Result, mode: str) -> float:
    """The engine has no path of its own for batches: it answers them query by query."""
    return float(median(result[mode if mode in result else "single"]["rates"]))


def report(akin: dict[str, Result], peers: dict[str, Result], truth: Truth) -> bool:
    """Prints the results, and tells whether Akin was right and met its targets."""
    print(f"Fashion-MNIST, k = {K}, one core; queries a second, the median of {PASSES} passes\n")
    print("| | One at a time | Batch of 1,000 | Build, s | Answers unlike float64 |")
    print("|---|--:|--:|--:|--:|")
    for name, result in (akin | peers).items():
        rates = " | ".join(f"{rate(result, mode):,.0f}" for mode in MODES)
        wrong = f"{wrong_answers(result, truth)} of {len(truth.rows):,}"
        print(f"| {name} | {rates} | {result['build_seconds']:.1f} | {wrong} |")

    flat = [result for name, result in peers.items() if name.endswith(" Flat")]
    passed = all(wrong_answers(result, truth) == 0 for result in akin.values())
    print("\n| The engine against | Ratio | Target |\n|---|--:|--:|")
    for label, rivals, mode, target in (
        ("FAISS Flat, one at a time", flat, "single", 30),
        ("FAISS Flat, in a batch", flat, "batch", 2),
        ("the best FAISS index, one at a time", list(peers.values()), "single", 2),
        ("the best FAISS index, in a batch", list(peers.values()), "batch", 2),
    ):
        ratio = rate(akin[ENGINE], mode) / max(rate(rival, mode) for rival in rivals)
        print(f"| {label} | {ratio:.1f} | {target} |")
        passed &= ratio >= target
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("/usr/share/datasets/fashion-mnist"))
    source = parser.parse_args().data
    if not source.is_dir():
        sys.exit(f"{source} is missing; run 'apt install dataset-fashion-mnist', or pass --data.")
    with tempfile.TemporaryDirectory(dir=ROOT / ".cache") as scratch:
        folder = Path(scratch)
        print("Scanning for the true answers", file=sys.stderr)
        truth = prepare(source, folder)
        print("Running Akin", file=sys.stderr)
        akin = {
            ENGINE: run_json(pinned() + java("EngineBench", folder, f"{folder}/engine")),
            "Akin through gRPC, 1 shard": run_server(folder, 1),
            "Akin through gRPC, 3 shards": run_server(folder, 3),
        }
        print("Running FAISS", file=sys.stderr)
        peers = run_faiss(folder)
    if not report(akin, peers, truth):
        sys.exit("Akin gave a wrong answer or missed a target.")


if __name__ == "__main__":
    main()
