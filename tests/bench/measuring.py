"""Clocks, tables and data for the benchmarks."""

import os
import subprocess
import sys
from compileall import compile_dir
from functools import cache
from pathlib import Path
from statistics import median
from time import perf_counter

from support import ROOT

REPEATS = 3


def data(name):
    if not os.environ.get("ZEROFREQ_DATA"):
        sys.exit(
            "Set ZEROFREQ_DATA to the folder of standard corpora; docs/benchmarks.md lists them."
        )
    return Path(os.environ["ZEROFREQ_DATA"]).resolve() / "corpora" / name


def text(name):
    return data(name).read_bytes().decode()


def timed(action, *arguments, **keywords):
    """The seconds that a call takes, and its result."""
    start = perf_counter()
    result = action(*arguments, **keywords)
    return perf_counter() - start, result


def seconds(action, prepare=lambda: None, repeats=REPEATS):
    """The median time of `action(prepare())`, without that of preparing."""
    return median(timed(action, prepare())[0] for _ in range(repeats))


def race(*contestants, rounds=5):
    """Each function's median result. They take turns, so a slow spell of the machine hits all."""
    results = [[contestant() for contestant in contestants] for _ in range(rounds)]
    return map(median, zip(*results, strict=True))


def process(*arguments):
    """The seconds and peak megabytes of a Python process, whose modules pip would have compiled."""
    # A child's peak starts at its parent's size, so a small process in between does the measuring.
    meter = [sys.executable, "-S", Path(__file__).with_name("meter.py")]
    _compile()
    output = subprocess.check_output(list(map(str, [*meter, sys.executable, *arguments])))
    return tuple(map(float, output.split()))


@cache
def _compile():
    compile_dir(ROOT / "pysrc", quiet=1)


def table(title, head, rows):
    print(f"\n### {title}\n\n| {' | '.join(head)} |\n| --- |{' --: |' * (len(head) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
