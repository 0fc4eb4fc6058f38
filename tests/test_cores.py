"""The second core changes nothing but the time."""

import os
import sys
import threading

import pytest
from kits import SMALL, run, snapshot

from printkit.workers import pool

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


def run_build(write, folder, change):
    return run(sys.executable, write(SCRIPT.format(change), f"{folder.name}.py"), folder, *SMALL)


@pytest.mark.slow
@needs_two_cores
def test_a_script_without_a_guard_gives_the_same_kit_and_report_on_one_core(write, tmp_path):
    outcomes = []
    for name, change in (("two", ""), ("one", "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])")):
        result = run_build(write, tmp_path / name, change)
        assert (result.returncode, result.stderr, result.stdout.count("started")) == (0, "", 1)
        outcomes.append((result.stdout, snapshot(tmp_path / name)))
    assert outcomes[0] == outcomes[1]


@needs_two_cores
def test_work_goes_to_another_process_unless_there_are_other_threads():
    script = "import os, printkit.workers as w\nwith w.pool(1) as each: print(each.start(os.getpid)() != os.getpid())"
    assert run(sys.executable, "-c", script).stdout == "True\n"
    stop = threading.Event()
    threading.Thread(target=stop.wait).start()
    with pool(1) as workers:
        stop.set()
        assert workers.start(os.getpid)() == os.getpid()


@needs_two_cores
@pytest.mark.parametrize("fork", [1, 2], ids=["drawing", "proving"])
def test_ctrl_c_during_a_fork_leaves_the_old_kit(own_kit, write, fork):
    before = snapshot(own_kit.folder)
    interrupt = f"""
import itertools, signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell ignores it in the background
forks = itertools.count(1)
os.register_at_fork(after_in_parent=lambda: next(forks) == {fork} and os.kill(os.getpid(), signal.SIGINT))
sys.argv.append("paper=letter")
"""
    result = run_build(write, own_kit.folder, interrupt)
    assert result.stderr.endswith("KeyboardInterrupt\n")
    assert snapshot(own_kit.folder) == before


@needs_two_cores
def test_workers_end_with_a_parent_that_is_killed():
    script = "import os, printkit.workers as w\nwith w.pool(2): os.kill(os.getpid(), 9)"
    # The pipes that `run` reads stay open for as long as any worker lives.
    assert run(sys.executable, "-c", script, timeout=60).returncode == -9


def test_a_job_gets_its_values_as_they_were_when_it_was_started():
    with pool(1) as workers:
        values = [list(range(100)) for _ in range(50)]
        results = [workers.start(sum, each) for each in values]
        if workers.executor:
            for each in values:
                each.clear()
        assert {result() for result in results} == {4950}
