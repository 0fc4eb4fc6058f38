"""The second core changes nothing but the time."""

import os
import sys
import threading

import pytest
from kits import SMALL, run, snapshot

from printkit.parallel import meanwhile, spread

SCRIPT = """
import multiprocessing, os, sys, printkit
multiprocessing.set_start_method("spawn")
{}
print("started")
print(printkit.build(output=sys.argv[1], settings=sys.argv[2:]).report.as_json())
"""
needs_two_cores = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="work is only forked on Linux, with two cores"
)


@pytest.mark.slow
def test_a_script_without_a_guard_gives_the_same_kit_and_report_without_fork(write, tmp_path):
    outcomes = []
    for name, change in (("forked", ""), ("in-turn", "import printkit.parallel as p; p._can_fork = lambda: False")):
        result = run(sys.executable, write(SCRIPT.format(change), f"{name}.py"), tmp_path / name, *SMALL)
        assert (result.returncode, result.stderr, result.stdout.count("started")) == (0, "", 1)
        outcomes.append((result.stdout, snapshot(tmp_path / name)))
    assert outcomes[0] == outcomes[1]


def test_results_come_in_order_however_many_there_are():
    assert spread([lambda number=number: number**2 for number in range(600)]) == [number**2 for number in range(600)]


@needs_two_cores
def test_work_goes_to_a_child_unless_there_are_other_threads():
    script = "import os, printkit.parallel as p\nwith p.meanwhile(os.getpid) as pid: print(pid() != os.getpid())"
    assert run(sys.executable, "-c", script).stdout == "True\n"
    stop = threading.Event()
    threading.Thread(target=stop.wait).start()
    with meanwhile(os.getpid) as pid:
        stop.set()
        assert pid() == os.getpid()


def test_work_that_dies_or_raises_in_the_child_is_done_again_here():
    parent = os.getpid()
    with meanwhile(lambda: "here" if os.getpid() == parent else os._exit(9)) as result:
        assert result() == "here"
    with pytest.raises(ZeroDivisionError):
        spread([lambda number=number: 1 / number for number in (3, 2, 1, 0)])
