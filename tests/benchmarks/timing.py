"""What the benchmarks share."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from viewer.base.programs import find_program

SCORESHEET = [str(Path(sys.executable).with_name("scoresheet"))]


def peer(name):
    return find_program(name, "/usr/games") or sys.exit(f"{name} is needed")


def private_folders():
    """Keep the user's settings and caches out of it. The folder goes when the result is dropped."""
    folder = tempfile.TemporaryDirectory()
    os.environ.update({f"XDG_{name}_HOME": f"{folder.name}/{name}" for name in ("CONFIG", "CACHE", "STATE", "DATA")})
    os.environ["XDG_RUNTIME_DIR"] = folder.name
    os.environ["SCORESHEET_FETCH_SERVER"] = "none"  # which is refused, so random actions reach no real service
    for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):  # users run without these
        os.environ.pop(name, None)
    return folder


def seconds(command, cores=None, until_output=False):
    """The wall time of a command, or until its first line of output."""
    limit = (lambda: os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])) if cores else None
    began = time.perf_counter()
    output = subprocess.PIPE if until_output else subprocess.DEVNULL
    with subprocess.Popen(command, stdout=output, preexec_fn=limit) as process:
        if until_output:
            assert process.stdout.readline(), command
            return time.perf_counter() - began
    assert process.returncode == 0, command
    return time.perf_counter() - began


def interleaved(timers, runs):
    """The median of each. They take turns, so that a busy moment falls on all of them alike."""
    rounds = [[timer() for timer in timers] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def medians(*commands, runs, **options):
    """For short commands, after a round that warms up."""
    timers = [partial(seconds, command, **options) for command in commands]
    interleaved(timers, 1)
    return interleaved(timers, runs)


def row(work, ours, beside, theirs):
    print(f"{work:44}{ours:8.3f} s   {beside:30}{theirs:8.3f} s   {ours / theirs:5.2f} of its time", flush=True)
