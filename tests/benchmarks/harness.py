"""Timing and reporting shared by the benchmarks."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROGRAMS = Path(__file__).resolve().parents[2] / "build/bin"


def data_folder() -> Path:
    if "SHIFTLAB_DATA" not in os.environ:
        sys.exit("Set SHIFTLAB_DATA to the folder of benchmark data (see docs/performance.md)")
    return Path(os.environ["SHIFTLAB_DATA"]).resolve()


@dataclass
class Timing:
    seconds: float
    result: Any
    megabytes: float | None = None


def time_program(program: str, *arguments: object, repeats: int = 3) -> Timing:
    """The fastest of some runs of a whole process, with its peak memory and its output."""

    def once() -> Timing:
        # A child's own peak would include this process's, so GNU time stands between them.
        command = ["time", "--format=%M", str(PROGRAMS / program), *map(str, arguments)]
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            sys.exit(done.stderr)
        return Timing(seconds, done.stdout, int(done.stderr.split()[-1]) * 1024 / 1e6)

    return min((once() for _ in range(repeats)), key=lambda timing: timing.seconds)


def time_cli(*arguments: object, repeats: int = 3) -> Timing:
    timing = time_program("shiftlab-cli", *arguments, "--json", repeats=repeats)
    timing.result = json.loads(timing.result)
    return timing


def time_peer(work: Callable[[], Any], repeats: int = 3) -> Timing:
    """The fastest of some calls in this process: Python's start-up and imports are left out."""

    def once() -> Timing:
        start = time.perf_counter()
        result = work()
        return Timing(time.perf_counter() - start, result)

    return min((once() for _ in range(repeats)), key=lambda timing: timing.seconds)


def report(work: str, ours: Timing, peer_name: str, peer: Timing, agreement: str) -> None:
    memory = f", {ours.megabytes:.0f} MB" if ours.megabytes else ""
    print(
        f"{work}: {ours.seconds:.3g} s{memory}; {peer_name} {peer.seconds:.3g} s; "
        f"{peer.seconds / ours.seconds:.1f}x; {agreement}",
        flush=True,
    )
