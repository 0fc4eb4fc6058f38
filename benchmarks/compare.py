"""Times the default build of two installed copies in turn. Give it the two printkit commands."""

import shutil
import statistics
import sys
import tempfile

from run import measure

RUNS = 21

if __name__ == "__main__":
    for flags in (["--no-verify"], []):
        times = {command: [] for command in sys.argv[1:3]}
        for command in list(times) * RUNS:
            folder = tempfile.mkdtemp()
            times[command].append(measure([command, "build", "-o", folder, *flags])[0])
            shutil.rmtree(folder)
        first, second = map(statistics.median, times.values())
        print(" ".join(["build", *flags]), f"{first:.2f} s, then {second:.2f} s: {second / first:.2f}")
