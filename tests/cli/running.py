"""Runs the command in this process, or in one of its own where signals and pipes matter."""

import io
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from patience.cli import main

SOURCE = Path(__file__).parents[2] / "py"
posix_only = pytest.mark.skipif(os.name != "posix", reason="sends signals")


def run(*arguments):
    """The exit status, standard output and standard error."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = main([str(argument) for argument in arguments])
    return status, out.getvalue(), err.getvalue()


def output(*arguments):
    status, out, err = run(*arguments)
    assert status == 0, err
    return out


def refusal(*arguments):
    status, out, err = run(*arguments)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    return err


@contextmanager
def started(*arguments, python=("-m", "patience"), memory=None, **environment):
    def prepare():
        # A shell starts a background job with SIGINT ignored, and children inherit that.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if memory:
            import resource

            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))

    with subprocess.Popen(
        [sys.executable, *python, *map(str, arguments)],
        env=os.environ | {"PYTHONPATH": str(SOURCE)} | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        preexec_fn=prepare if os.name == "posix" else None,
    ) as process:
        try:
            yield process
        finally:
            process.kill()
