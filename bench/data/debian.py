"""Finds the files of installed Debian packages."""

import subprocess
from pathlib import Path


def files(*packages: str) -> list[Path]:
    """Lists the packages' regular files, in a fixed order."""
    listing = subprocess.run(
        ["dpkg", "--listfiles", *packages], capture_output=True, text=True, check=False
    )
    if listing.returncode != 0:
        raise FileNotFoundError(f"run 'apt install {' '.join(packages)}'")
    paths = map(Path, listing.stdout.splitlines())
    return sorted(path for path in paths if path.is_file() and not path.is_symlink())


def file(package: str, name: str) -> Path:
    (found,) = (path for path in files(package) if path.name == name)
    return found
