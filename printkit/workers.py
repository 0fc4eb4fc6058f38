"""A second core, where a process can be forked safely. Elsewhere jobs run in turn.

A job is a function from values to a value. A forked worker imports nothing anew, so a caller's script needs no
`__main__` guard on any system.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, ParamSpec, TypeVar

Values = ParamSpec("Values")
Result = TypeVar("Result")
_INTERRUPTS = {signal.SIGINT, signal.SIGTERM}


@dataclass(frozen=True)
class Workers:
    executor: Executor | None

    def start(
        self, job: Callable[Values, Result], *values: Values.args, **named: Values.kwargs
    ) -> Callable[[], Result]:
        """Returns a function to call once, which waits for the job's result or raises its error."""
        if self.executor is None:
            return partial(job, *values, **named)
        # The pool would pickle the values later, in a thread, while the caller goes on and may fill their caches.
        return self.executor.submit(_run, pickle.dumps(partial(job, *values, **named))).result


IN_TURN = Workers(executor=None)


def _run(pickled_job: bytes) -> Any:
    return pickle.loads(pickled_job)()


@contextmanager
def pool(count: int) -> Iterator[Workers]:
    """Gives workers for the length of a `with` block. Jobs that haven't begun by its end are dropped."""
    executor = _executor(count) if count and _can_fork() else None
    try:
        if executor:
            _fork_now(executor)
        yield Workers(executor)
    finally:
        if executor:
            executor.shutdown(cancel_futures=True)


def _can_fork() -> bool:
    """Tells whether forking is safe, and there is a second core to gain by it.

    Windows has no fork, macOS's own libraries don't survive one, and another thread may be holding a lock.
    """
    if sys.platform != "linux" or multiprocessing.current_process().daemon:
        return False
    return threading.active_count() == 1 and len(os.sched_getaffinity(0)) > 1


def _executor(count: int) -> Executor | None:
    try:
        return ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _begin_work)
    except (OSError, NotImplementedError):  # some containers have no semaphores
        return None


def _fork_now(executor: Executor) -> None:
    """Forks with interrupts held back, since Python drops an exception that is raised in the middle of a fork."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _INTERRUPTS)
    try:
        executor.submit(os.getpid)  # the first job forks every worker
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then stops its workers
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _INTERRUPTS)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """Ends this worker when its parent dies, or a killed build would keep the lock on the kit's folder."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
