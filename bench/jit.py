"""Watches the JIT compilers of some JVMs, through Linux's /proc.

A compiler that shares a core with the searches is slow, and until it has finished the Vector API
runs at a hundredth of its speed. So a warm-up ends when the compilers rest, not at a fixed time.
"""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from processes import TWO_CORES

# The share of the time for which compilers may work, and still be at rest.
RESTING = 0.15
# The share beyond which they have slowed a timed pass.
SLOWING = 0.3


class Compilers:
    def __init__(self, pids: Sequence[int]) -> None:
        self.threads = []
        for pid in pids:
            for thread in Path(f"/proc/{pid}/task").iterdir():
                with suppress(FileNotFoundError, ProcessLookupError):
                    if "CompilerThre" in (thread / "comm").read_text():
                        self.threads.append(thread)

    def watch(self) -> Callable[[], float]:
        """Returns a gauge of the share of the time from now on that they run or wait to run."""
        start, before = time.monotonic_ns(), self._nanoseconds()
        return lambda: (self._nanoseconds() - before) / (time.monotonic_ns() - start)

    def settle(self, work: Callable[[], object], patience: float) -> None:
        """Repeats some work until the compilers rest. Meanwhile they may use the other core."""
        homes = {
            int(thread.name): os.sched_getaffinity(int(thread.name)) for thread in self.threads
        }
        for thread in homes:
            os.sched_setaffinity(thread, TWO_CORES)
        end = time.monotonic() + patience
        rests = 0
        # One quiet round may be only a lull.
        while rests < 2 and time.monotonic() < end:
            share = self.watch()
            work()
            rests = rests + 1 if share() < RESTING else 0
        for thread, cores in homes.items():
            os.sched_setaffinity(thread, cores)

    def _nanoseconds(self) -> int:
        times = ((thread / "schedstat").read_text().split() for thread in self.threads)
        return sum(int(running) + int(waiting) for running, waiting, _ in times)
