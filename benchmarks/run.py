"""Times whole processes of an installed copy, and prints their peak memory. Not for Windows."""

import itertools
import math
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from json import dumps, loads
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUNS = 5
PRINTKIT = [sys.executable, "-m", "printkit"]
REFERENCE = [sys.executable, str(ROOT / "benchmarks/reference.py")]
NINE_OPTIONS = "cards: [{number: 101, title: Nine, options: [compare: 2 * digit with largest + 1]}]"
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


def measure(command, status=0):
    """Seconds, and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, code, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(code) != status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def row(name, command, runs=RUNS, status=0):
    times, peaks = zip(*(measure(command, status) for _ in range(runs)))
    show(name, times, f"{max(peaks):.0f} MB")


def show(name, times, memory=""):
    print(f"| {name} | {statistics.median(times):.2f} s | {max(times):.2f} s | {memory} |", flush=True)


def output_of(command):
    """This process stays small, since a child starts with its parent's peak memory."""
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def preview_delays():
    """From saving a deck to holding the new picture of its card."""
    deck = Path("nine.yaml")
    Path("preview.yaml").write_text("decks: [standard, nine.yaml]")
    command = [*PRINTKIT, "preview", "preview.yaml", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        url = server.stdout.readline().split()[2]
        try:
            for edit in range(RUNS):
                time.sleep(2)  # the reports are being counted meanwhile, as they would be
                state = before = loads(urllib.request.urlopen(f"{url}state").read())
                start = time.perf_counter()
                deck.write_text(NINE_OPTIONS.replace("Nine", f"Edit {edit}"))
                while state["draft"] == before["draft"]:
                    state = loads(urllib.request.urlopen(f"{url}state?since={state['version']}").read())
                urllib.request.urlopen(f"{url}pictures/card-101.png").read()
                yield time.perf_counter() - start
        finally:
            server.terminate()


def report_delays():
    """From saving one card of Night Shift to its grid, and to its counts of puzzles."""
    shutil.copy(ROOT / "layouts/decks/night-shift.svg", ".")
    deck = Path("night.yaml")
    text = (ROOT / "layouts/decks/night-shift.yaml").read_text("utf-8")
    deck.write_text(text, "utf-8")
    Path("preview.yaml").write_text("decks: [standard, night.yaml]")
    command = [*PRINTKIT, "preview", "preview.yaml", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        url = server.stdout.readline().split()[2]
        state = {"version": -1}
        try:
            for edit in range(RUNS):
                time.sleep(2)
                start = time.perf_counter()
                rule = f"product < {3 + edit}"
                times = []
                deck.write_text(text.replace("product < 12", rule), "utf-8")
                while len(times) < 2:
                    state = loads(urllib.request.urlopen(f"{url}state?since={state['version']}").read())
                    option = state["reports"]["112"]["options"][0]
                    if option["rule"] == rule and (not times or option["puzzles"] >= 0):
                        urllib.request.urlopen(f"{url}pictures/card-112.png").read()
                        times.append(time.perf_counter() - start)
                yield times
        finally:
            server.terminate()


def weighted_sums(size):
    """A deck whose rules all differ, which gives the most puzzles to count."""
    weights = (each for each in itertools.product(range(1, 7), repeat=3) if math.gcd(*each) == 1 and len({*each}) > 1)
    rules = (f"{a} * triangle + {b} * square + {c} * circle < {3 * (a + b + c)}" for a, b, c in weights)
    cards = [
        {"number": 61 + index, "title": "Sum", "options": [rule, "otherwise"]}
        for index, rule in zip(range(size), rules)
    ]
    return dumps({"cards": cards})


def main():
    Path("nine.yaml").write_text(NINE_OPTIONS)
    Path("bomb.yaml").write_text(BOMB)
    Path("large.yaml").write_text(output_of([sys.executable, ROOT / "benchmarks/large_deck.py"]))
    Path("tenfold.yaml").write_text(
        "decks: [standard, large.yaml]\npunch: {sets: 30}\nnotes: {copies: 500}\ntray: {print: no, cut: no}"
    )
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}\n")
    print("| Whole process | Median | Slowest | Peak memory |\n|---|---|---|---|")
    rate = [*PRINTKIT, "puzzle", "rate", "--reveal", "--cards"]
    deal = [*PRINTKIT, "puzzle", "new", "--verifiers", "6", "--level", "hard", "--seed", "1"]
    (hardest,) = loads(output_of([*deal, "--mode", "nightmare", "--with-card", "48", "--json"]))
    row("`--help`", [*PRINTKIT, "--help"])
    row("`build --no-verify`", [*PRINTKIT, "build", "--no-verify"])
    row("`build`, with its proof", [*PRINTKIT, "build"])
    row("`build` with SVG, DXF and PDF cut files", [*PRINTKIT, "build", "--set", "cutter.formats=svg,dxf,pdf"], 3)
    cricut = ["--set", "cutter.profile=cricut", "--set", "cutter.print_then_cut=true"]
    row("`build` for a Cricut's Print Then Cut", [*PRINTKIT, "build", "-o", "cricut", *cricut], 3)
    plastic = ["--set", "cutter.profile=3d-printer"]
    row("`build` for a 3D printer", [*PRINTKIT, "build", "-o", "plastic", *plastic], 3)
    row("`build starter`", [*PRINTKIT, "build", "starter", "-o", "starter"])
    row("`build top-up`", [*PRINTKIT, "build", "top-up", "--kit", "starter", "-o", "top-up"], 3)
    row("`reprint` of one card", [*PRINTKIT, "reprint", "triangle-1", "--kit", "starter", "-o", "spare.pdf"], 3)
    row(
        "`build` with 950 Verification, 450 punch and 199 criteria cards",
        [*PRINTKIT, "build", "tenfold.yaml", "-o", "tenfold"],
        1,
    )
    row(
        "100 rated hard puzzles, six verifiers",
        [*deal, "--count", "100"],
    )
    row("Plain reference: one such puzzle, unrated", [*REFERENCE, "deal"], 1)
    row("Rate Classic 17,36,38,42", [*rate, "17,36,38,42"])
    row("Plain reference: the same", [*REFERENCE, "rate"], 1)
    row("Rate Classic 33,36,40,47,48", [*rate, "33,36,40,47,48"], 3)
    row("Rate the same as Nightmare", [*rate, "33,36,40,47,48", "--mode", "nightmare"], 3)
    row("Rate Extreme with the ten largest cards", [*rate, "40+45,41+46,48+47,33+42,43+39"], 3)
    row("Show a hard Nightmare puzzle, six verifiers", [*PRINTKIT, "puzzle", "show", hardest["id"], "--reveal"], 3)
    row("`puzzle count`", [*PRINTKIT, "puzzle", "count"])
    row("Plain reference: four verifiers and 24 cards only", [*REFERENCE, "count"], 1)
    row("`criteria check`, one card of nine options", [*PRINTKIT, "criteria", "check", "nine.yaml"], 3)
    row("`criteria check` of Night Shift", [*PRINTKIT, "criteria", "check", "night-shift"], 3)
    for size in (12, 120):
        Path("sums.yaml").write_text(weighted_sums(size))
        row(f"`criteria check` of {size} cards of weighted sums", [*PRINTKIT, "criteria", "check", "sums.yaml"], 1)
    row("Give up on a difficulty that no puzzle has", [*deal, "--difficulty", "15"], 3, status=2)
    row("Refuse an alias bomb", [*PRINTKIT, "build", "bomb.yaml"], status=2)
    show("`preview`, from a save to the new picture", list(preview_delays()))
    grids, counts = zip(*report_delays())
    show("`preview` of Night Shift, to the edited card's picture and grid", grids)
    show("The same, to its counts of puzzles", counts)
    guesses = (
        "import printkit\nfor _ in range(100): printkit.check_guess(435, cards='3,7,10,14', numbers='564,355,635,720')"
    )
    row("100 calls of `check_guess`", [sys.executable, "-c", guesses])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        install = [
            sys.executable,
            "-m",
            "pip",
            "install",
            "--quiet",
            "--no-deps",
            "--target",
            f"{scratch}/installed",
            str(ROOT),
        ]
        subprocess.run(install, check=True)  # an installed copy is compiled, as a user's is
        os.environ["PYTHONPATH"] = f"{scratch}/installed"
        os.chdir(scratch)
        main()
