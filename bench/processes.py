"""Starts programs on chosen cores, and stops them again."""

import os
import socket
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from tenacity import Retrying, retry_if_exception, stop_after_delay, wait_fixed

T = TypeVar("T")

# Read before any part narrows its own affinity; parts are forked, and so inherit it.
ALL_CORES = sorted(os.sched_getaffinity(0))
SEARCH_CORE = ALL_CORES[-1:]
CLIENT_CORE = ALL_CORES[:1]
TWO_CORES = sorted({*CLIENT_CORE, *SEARCH_CORE})


@contextmanager
def running(
    command: Sequence[str | Path], cores: list[int], **options: Any
) -> Iterator[subprocess.Popen[str]]:
    placed = ["taskset", "--cpu-list", ",".join(map(str, cores)), *command]
    with subprocess.Popen(placed, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def pin(pid: int, cores: list[int]) -> None:
    """Moves all threads of a process. Those that it starts later inherit their place."""
    while strays := [t for t in threads(pid) if not pinned(t, cores)]:
        for thread in strays:
            with suppress(ProcessLookupError):
                os.sched_setaffinity(thread, cores)


def threads(pid: int) -> list[int]:
    return [int(thread.name) for thread in Path(f"/proc/{pid}/task").iterdir()]


def pinned(thread: int, cores: list[int]) -> bool:
    with suppress(ProcessLookupError):
        return os.sched_getaffinity(thread) == set(cores)
    return True


@contextmanager
def as_client() -> Iterator[None]:
    """Moves this process off the core that a server searches on."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, CLIENT_CORE)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def once_up(server: subprocess.Popen[str], connect: Callable[[], T]) -> T:
    """Repeats a call until it succeeds, unless the server has ended."""
    alive = retry_if_exception(lambda e: isinstance(e, Exception) and server.poll() is None)
    attempts = Retrying(retry=alive, wait=wait_fixed(0.1), stop=stop_after_delay(120), reraise=True)
    result: T = attempts(connect)
    return result
