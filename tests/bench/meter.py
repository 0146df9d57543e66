"""Runs a command, and prints its seconds and its peak megabytes."""

import resource
import subprocess
import sys
from time import perf_counter

start = perf_counter()
run = subprocess.run(sys.argv[1:], check=False, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
if run.returncode:
    sys.exit(run.stderr.decode())
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(perf_counter() - start, peak / (2**20 if sys.platform == "darwin" else 2**10))
