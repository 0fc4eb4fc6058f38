"""Times two installed copies in turn. Give it the two printkit commands."""

import statistics
import sys
import tempfile
from contextlib import chdir

from run import measure

RUNS = 5
JOBS = {
    "build": 0,
    "build --no-verify": 0,
    "build --set cutter.profile=cricut --set cutter.print_then_cut=true": 0,
    "build --set cutter.profile=3d-printer": 0,
    "criteria check night-shift": 0,
    "puzzle new --verifiers 6 --level hard --seed 1 --difficulty 15": 2,
}  # each with its exit status

if __name__ == "__main__":
    for job, status in JOBS.items():
        times = {command: [] for command in sys.argv[1:3]}
        for command in list(times) * RUNS:
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                times[command].append(measure([command, *job.split()], status)[0])
        first, second = map(statistics.median, times.values())
        print(f"{job}: {first:.2f} s, then {second:.2f} s: {second / first:.2f}", flush=True)
