"""Puts a second core to work, by forking where that is safe. Elsewhere the same work is done in turn.

Nothing is imported anew in the child, so a caller's script needs no `__main__` guard on any system.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

Result = TypeVar("Result")
_MOST_TICKETS = 256  # each is a byte


def _can_fork() -> bool:
    """Windows has no fork, macOS's own libraries don't survive one, and another thread may be holding a lock."""
    return sys.platform == "linux" and threading.active_count() == 1 and len(os.sched_getaffinity(0)) > 1


@contextmanager
def _forked(work: Callable[[], Result]) -> Iterator[Callable[[], list[Result]]]:
    """Gives a function that waits for the result, in a list. That is empty if no child could deliver one."""
    child = 0
    if _can_fork():
        reading, writing = os.pipe()
        with suppress(OSError):
            if (child := os.fork()) == 0:
                try:
                    os.close(reading)
                    with open(writing, "wb") as pipe:  # noqa: PTH123
                        pipe.write(pickle.dumps([work()], pickle.HIGHEST_PROTOCOL))
                finally:
                    os._exit(0)
        os.close(writing)
        if not child:
            os.close(reading)
    if not child:
        yield list
        return

    def delivered() -> list[Result]:
        try:
            return list(pickle.loads(answer.read()))
        except (EOFError, pickle.UnpicklingError):
            return []

    with open(reading, "rb") as answer:  # noqa: PTH123
        try:
            yield delivered
        finally:
            with suppress(ProcessLookupError, ChildProcessError):  # a caller may reap its children itself
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


@contextmanager
def meanwhile(work: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Gives a function to call once for the result. Work that fails in the child is done again, and raises, here."""
    with _forked(work) as delivered:
        yield lambda: (delivered() or [work()])[0]


def spread(jobs: Sequence[Callable[[], Result]], on_done: Callable[[int], None] = lambda done: None) -> list[Result]:
    """Their results, in order. This process starts on the first, and whichever is free takes the next.

    `on_done` is told, in this process, about how many are done.
    """
    count = min(len(jobs), _MOST_TICKETS)
    results: dict[int, Result] = {}
    if count > 1 and _can_fork():
        tickets, counter = os.pipe()
        os.write(counter, bytes(range(1, count)))
        os.close(counter)

        def batch(ticket: int) -> dict[int, Result]:
            return {index: jobs[index]() for index in range(ticket, len(jobs), count)}

        def drawn() -> Iterator[int]:
            return (ticket[0] for ticket in iter(lambda: os.read(tickets, 1), b""))

        try:
            with _forked(lambda: [batch(ticket) for ticket in drawn()]) as delivered:
                results |= batch(0)
                for ticket in drawn():
                    on_done(ticket * len(jobs) // count)
                    results |= batch(ticket)
                results |= {index: each for theirs in delivered() for done in theirs for index, each in done.items()}
        finally:
            os.close(tickets)
    for index in (index for index in range(len(jobs)) if index not in results):
        on_done(index)
        results[index] = jobs[index]()
    return [results[index] for index in range(len(jobs))]
