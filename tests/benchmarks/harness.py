"""Timing and reporting shared by the benchmarks."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROGRAMS = Path(__file__).resolve().parents[2] / "build/bin"


def data_folder() -> Path:
    if "SHIFTLAB_DATA" not in os.environ:
        sys.exit("Set SHIFTLAB_DATA to the folder of benchmark data (see docs/performance.md)")
    return Path(os.environ["SHIFTLAB_DATA"]).resolve()


def weights_file(backbone: str) -> Path:
    """Where Shiftlab keeps a pretrained backbone, once it has used it."""
    caches = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    return (
        Path(os.environ.get("SHIFTLAB_CACHE", caches / "shiftlab"))
        / f"weights/{backbone}.safetensors"
    )


def chosen(cases: Iterable[str]) -> list[str]:
    """All of them, or those that BENCH_ONLY lists."""
    only = os.environ.get("BENCH_ONLY", "").split()
    return [case for case in cases if case in only or not only]


def asked_for(case: str) -> bool:
    """For a case that is too long to run unless BENCH_ONLY lists it."""
    return case in os.environ.get("BENCH_ONLY", "").split()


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


def time_window(*arguments: object, repeats: int = 3) -> Timing:
    """From opening a command's set-up in a waiting window until its results show there."""
    with tempfile.TemporaryDirectory() as scratch:
        session = Path(scratch) / "set-up.shiftlab"
        time_cli(*arguments, "--save", session, repeats=1)
        return time_in_window("run", session, repeats=repeats)


def time_in_window(*arguments: object, repeats: int = 3) -> Timing:
    """See WindowSpeed.cpp. The window's start is left out."""
    outputs = [time_program("window-speed", *arguments, repeats=1).result for _ in range(repeats)]
    return Timing(min(map(float, outputs)), None)


def time_peer(work: Callable[[], Any], repeats: int = 3) -> Timing:
    """The fastest of some calls in this process: Python's start-up and imports are left out."""

    def once() -> Timing:
        start = time.perf_counter()
        result = work()
        return Timing(time.perf_counter() - start, result)

    return min((once() for _ in range(repeats)), key=lambda timing: timing.seconds)


def report(
    work: str, ours: Timing, name: str, peer: Timing, agreement: str, window: Timing | None = None
) -> None:
    memory = f", {ours.megabytes:.0f} MB" if ours.megabytes else ""
    line = f"{work}: {ours.seconds:.3g} s{memory}; {name} {peer.seconds:.3g} s; "
    line += f"{peer.seconds / ours.seconds:.1f}x; {agreement}"
    if window:
        line += f"; in the window {window.seconds:.3g} s, {peer.seconds / window.seconds:.1f}x"
    print(line, flush=True)
