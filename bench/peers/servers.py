"""Installs the peers that are servers."""

import subprocess
from pathlib import Path

from cache import CACHE

PACKAGES = ("postgresql=18", "pgvector=0.8.1", "redis-server=8.8.0")


def program(name: str) -> Path:
    prefix = CACHE / "servers"
    if not (prefix / "bin" / name).exists():
        install = ["micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge"]
        subprocess.run([*install, "--prefix", prefix, *PACKAGES], check=True)
    return prefix / "bin" / name
