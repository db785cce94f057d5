"""The image that Jib built, and read-only containers of it, made by bubblewrap."""

import json
import os
import tarfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from tools import ROOT, tool


class Image:
    def __init__(self, folder: Path) -> None:
        self.files = folder / "files"
        with tarfile.open(ROOT / "cli/target/jib-image.tar") as archive:
            archive.extractall(folder, filter="data")
        (manifest,) = json.loads((folder / "manifest.json").read_text())
        for name in manifest["Layers"]:
            with tarfile.open(folder / name) as layer:
                layer.extractall(self.files, filter="data")
        self.config = json.loads((folder / manifest["Config"]).read_text())["config"]

    def command(
        self,
        arguments: Sequence[str],
        variables: Mapping[str, str],
        mounts: Sequence[tuple[Path, str, bool]],
        *options: str,
    ) -> list[str]:
        """Takes each mount as its source, its place, and whether it can be written."""
        user, group = self.config["User"].split(":")
        command = [tool("bwrap"), "--die-with-parent", "--unshare-user", "--clearenv", *options]
        command += ["--uid", user, "--gid", group, "--chdir", "/"]
        command += ["--proc", "/proc", "--dev", "/dev"]
        # This machine's Java and system libraries stand in for the base image.
        java = Path(os.environ["JAVA_HOME"]).resolve()
        prefix = java.parents[1] if java.match("lib/jvm") else java
        for path in [
            "/usr",
            "/lib",
            "/lib64",
            "/etc/ld.so.cache",
            *Path("/etc").glob("java*"),
            prefix,
        ]:
            command += ["--ro-bind-try", str(path), str(path)]
        layers = [(top, f"/{top.name}", False) for top in self.files.iterdir()]
        for source, place, writable in [*layers, *mounts]:
            command += ["--bind" if writable else "--ro-bind", str(source), place]
        own = dict(entry.split("=", 1) for entry in self.config["Env"])
        for name, value in {"PATH": f"{java}/bin", **own, **variables}.items():
            command += ["--setenv", name, value]
        return [*command, "--remount-ro", "/", *self.config["Entrypoint"], *arguments]
