"""The command line. It only calls the public API, which imports what a command needs."""

import contextlib
import os
import signal
import sys

from printkit.cli.kits import app
from printkit.cli.terminal import spell_out_what_the_console_lacks
from printkit.errors import InputError


def main() -> None:
    spell_out_what_the_console_lacks()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a build tidies up either way
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are tiny, and idle threads only spin
    try:
        app(prog_name="printkit")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        with contextlib.suppress(OSError):
            sys.stdout.close()
