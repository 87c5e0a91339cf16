"""Drives the system's Firefox and WebKit, which Playwright cannot: it needs builds of its own."""

from __future__ import annotations

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

TIMEOUT_SECONDS = 90

# Each WebDriver command that we use, as Firefox's Marionette names it and as a path.
_COMMANDS = {
    "Navigate": "url",
    "Refresh": "refresh",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SwitchToFrame": "frame",
}


class Driver(NamedTuple):
    version: str
    send: Callable[[str, dict[str, Any]], Any]  # a name from _COMMANDS, and its parameters


class DriverError(Exception):
    pass


def wait_for(what: str, look: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (found := look()):
        if time.monotonic() > deadline:
            raise DriverError(f"gave up waiting for {what}")
        time.sleep(0.2)
    return found


@contextmanager
def firefox(downloads: Path) -> Iterator[Driver]:
    program = _find("firefox-esr", "firefox", package="firefox-esr")
    port = _free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        settings = {
            "marionette.port": port,
            "browser.download.folderList": 2,
            "browser.download.dir": str(downloads),
            "browser.download.alwaysOpenPanel": False,
        }
        lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items())
        Path(profile, "user.js").write_text("\n".join(lines))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        with _running(command), wait_for("Firefox", lambda: _connect(port)) as connection:
            stream = connection.makefile("rb")

            def receive() -> Any:
                length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
                return json.loads(stream.read(int(length)))

            def send(name: str, parameters: dict[str, Any]) -> Any:
                message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
                connection.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                if error:
                    raise DriverError(error["message"])
                return result.get("value", result)

            receive()  # its greeting
            yield Driver(send("NewSession", {})["capabilities"]["browserVersion"], send)


@contextmanager
def webkit(downloads: Path) -> Iterator[Driver]:
    port = _free_port()
    command = [_find("WebKitWebDriver", package="webkit2gtk-driver"), f"--port={port}"]
    if not os.environ.get("DISPLAY"):
        command[:0] = [_find("xvfb-run", package="xvfb"), "-a", "-s", "-screen 0 1280x1024x24"]

    def post(path: str, parameters: dict[str, Any]) -> Any:
        connection = HTTPConnection("127.0.0.1", port, timeout=TIMEOUT_SECONDS)
        connection.request("POST", path, json.dumps(parameters))
        response = connection.getresponse()
        value = json.load(response)["value"]
        if response.status != 200:
            raise DriverError(value["message"] or value["error"])
        return value

    def send(name: str, parameters: dict[str, Any]) -> Any:
        return post(f"/session/{session['sessionId']}/{_COMMANDS[name]}", parameters)

    # GTK finds the folder for downloads in this file.
    (downloads / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{downloads}"\n')
    with _running(["env", f"XDG_CONFIG_HOME={downloads}", *command]):
        wait_for("WebKit", lambda: _connect(port)).close()
        session = post("/session", {"capabilities": {}})
        yield Driver(session["capabilities"]["browserVersion"], send)


def _find(*names: str, package: str) -> str:
    for path in filter(None, map(shutil.which, names)):
        return path
    sys.exit(f"{names[0]} was not found. On Debian: apt-get install {package}")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _connect(port: int) -> socket.socket | None:
    try:
        return socket.create_connection(("127.0.0.1", port), TIMEOUT_SECONDS)
    except ConnectionRefusedError:
        return None


@contextmanager
def _running(command: list[str]) -> Iterator[None]:
    """In a process group of its own, so that its helpers end with it."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdout=quiet, stderr=quiet, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)
