"""The peer: imagededup's pHash, with its defaults."""

import subprocess
import sys
from pathlib import Path
from typing import Any
from unittest.mock import Mock

from media.sets import derived

NAME = "imagededup pHash"
PACKAGE = "imagededup==0.3.3.post2"


def hasher() -> Any:
    """Leaves out the package's neural method, which alone needs several gigabytes of PyTorch."""

    def install(folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
        subprocess.run([*pip, f"--target={folder}", PACKAGE], check=True)

    sys.path.append(str(derived(PACKAGE, install)))
    sys.modules["imagededup.methods.cnn"] = sys.modules["imagededup.utils.models"] = Mock()
    from imagededup.methods import PHash

    return PHash(verbose=False)
