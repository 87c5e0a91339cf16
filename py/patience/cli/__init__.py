"""The `patience` command."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from patience.cli.terminal import printable
from patience.errors import PatienceError

__all__ = ["main"]

_BAD_INPUT = 2
_INTERRUPTED = 130  # what shells report for SIGINT
_PIPE_CLOSED = 141  # and for SIGPIPE


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status."""
    try:
        # Imported here so that an early Ctrl-C is quiet too.
        from patience.cli.arguments import parse_arguments

        options = parse_arguments(sys.argv[1:] if arguments is None else arguments)
        options.run(options)
        print(end="", flush=True)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _drop_unwritten_output()
        return _PIPE_CLOSED
    except PatienceError as error:
        return _refuse(str(error))
    except OSError as error:
        _drop_unwritten_output()
        return _refuse(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
    except MemoryError:
        return _refuse("Out of memory: try a lower --limit or fewer --jobs.")
    return 0


def _refuse(reason: str) -> int:
    print("patience:", *map(printable, reason.splitlines()), file=sys.stderr)
    return _BAD_INPUT


def _drop_unwritten_output() -> None:
    """Python would try to write it again on exit, and complain."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
