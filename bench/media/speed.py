"""The time and memory that `akin add` takes for photos of 12 megapixels."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import psutil
from PIL import Image

from akin.cluster import Service, launch
from cache import scratch
from data import debian, pictures
from figures import Figure
from media import phash
from media.server import add
from media.sets import ALL, derived, plain
from processes import TWO_CORES

COUNT = 500
SIZE = (4000, 3000)
RUNNING = "pictures a core-second"
MODES = (f"{RUNNING}, new server", RUNNING)
APART = "Akin as three services"
MEMORY = "MB of the extractor and its children"


def photos() -> Path:
    """Cuts them from large wallpapers. A sensor's noise gives the files a camera's size."""

    def shoot(folder: Path) -> None:
        jpegs = (file for file in debian.files(*pictures.PACKAGES) if file.suffix == ".jpg")
        large = [file for file in jpegs if Image.open(file).height >= 2000]
        chance = np.random.default_rng(0)
        noise = chance.normal(0, 3, (SIZE[1], SIZE[0], 1)).astype(np.int16)
        for number, file in enumerate(islice(cycle(large), COUNT)):
            whole = Image.open(file).convert("RGB")
            height = min(whole.height, whole.width * 3 // 4) * chance.uniform(0.85, 1)
            x = chance.uniform(0, whole.width - height * 4 / 3)
            pixels = np.asarray(whole.resize(SIZE, box=(x, 0, x + height * 4 / 3, height))) + noise
            photo = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
            photo.save(folder / f"{number}.jpg", quality=92)

    return derived("12-megapixels", shoot)


def resident(process: psutil.Process) -> int:
    total = int(process.memory_info().rss)
    for child in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            # Between fork and exec, a child shows its parent's memory.
            total += 0 if child.exe() == process.exe() else child.memory_info().rss
    return total


def cpu_seconds(pids: list[int]) -> float:
    """Counts the servers, and the children that they and this process have waited for."""
    ours = sum(psutil.Process().cpu_times()[2:4])
    return float(ours + sum(sum(psutil.Process(pid).cpu_times()[:4]) for pid in pids))


def rates(router: Service, pids: list[int], watch: Callable[[], None]) -> Iterator[float]:
    """Adds the photos to new servers, and then again to another collection."""
    with ThreadPoolExecutor() as threads:
        for collection in ("first", "second"):
            before = cpu_seconds(pids)
            adding = threads.submit(add, router.address, collection, photos())
            while not wait([adding], 0.1).done:
                watch()
            adding.result()
            yield COUNT / (cpu_seconds(pids) - before)


def measure() -> Iterator[Figure]:
    files, sizes = sorted(photos().iterdir()), [0]
    yield plain("12mp", "MB a file", {ALL: sum(len(f.read_bytes()) for f in files) / COUNT / 1e6})
    with scratch() as folder, launch(["serve", f"--data={folder}"], TWO_CORES) as server:
        for mode, rate in zip(MODES, rates(server, [server.pid], lambda: None), strict=True):
            yield plain("12mp", mode, {ALL: rate})
    with (
        scratch() as folder,
        launch(["extractor"], TWO_CORES) as extractor,
        launch(["index", f"--data={folder}"], TWO_CORES) as index,
        launch(
            ["router", f"--index={index.address}", f"--extractor={extractor.address}"], TWO_CORES
        ) as router,
    ):
        pids, watched = [extractor.pid, index.pid, router.pid], psutil.Process(extractor.pid)
        apart = rates(router, pids, lambda: sizes.append(resident(watched)))
        for mode, rate in zip(MODES, apart, strict=True):
            yield plain("12mp", mode, {ALL: rate}, APART)
    yield plain("12mp", MEMORY, {ALL: max(sizes) / 1e6})
    peer = phash.hasher()
    start = time.process_time()
    assert all(peer.encode_image(file) for file in files)
    yield plain("12mp", RUNNING, {ALL: COUNT / (time.process_time() - start)}, phash.NAME)
