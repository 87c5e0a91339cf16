"""The project's chores. Needs only Python 3.11+ and Node.js 20+.

See docs/contributing/development.md.

python build.py serve [ARGS]       build the site and serve it
python build.py site DIR [ARGS]    build the site into a folder
python build.py test [PYTEST ARGS] lint, check types and test; with arguments, only test
python build.py bench [ARGS]       measure the solver, start-up and the table
python build.py screenshot         make the README's picture again
python build.py previews           draw the pictures for shared links again
python build.py smoke [BROWSER]    try a move, a hint and a reload in Firefox and WebKit
python build.py crashes LOG        count crashed tabs over many first visits in Chromium
python build.py words              write locale/patience.pot, and update locale/*.po from it
python build.py wheel              build a wheel, with the site inside, into dist/
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (this is where an old Python is told so)
    sys.exit("Patience needs Python 3.11 or newer. Install it from https://www.python.org.")

import os
import subprocess
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MOST_TEST_WORKERS = 4  # each has a browser of its own


def run(*arguments: object, folder: Path = ROOT) -> None:
    """Runs .venv's `python -m`, and stops here if that fails."""
    command = [str(PYTHON), "-m", *map(str, arguments)]
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "py")}
    if status := subprocess.run(command, cwd=folder, env=environment).returncode:
        sys.exit(status)


def install(*groups: str) -> None:
    """Makes .venv hold what pyproject.toml pins in those dependency groups."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = {pin for it in groups for pin in project["dependency-groups"][it] if type(pin) is str}
    record = VENV / "installed.txt"
    installed = set(record.read_text().split()) if PYTHON.exists() and record.exists() else set()
    if wanted <= installed:
        return
    print("Installing Python packages into .venv ...", file=sys.stderr, flush=True)
    if subprocess.run([sys.executable, "-m", "venv", str(VENV)]).returncode:
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")
    run("pip", "install", "--quiet", "--disable-pip-version-check", *sorted(wanted))
    names = {pin.partition("=")[0] for pin in wanted}
    record.write_text("\n".join(wanted | {it for it in installed if it.split("=")[0] not in names}))


def prepare(chromium: bool) -> None:
    """Builds the site first, which says at once if Node.js is missing, and fills the cache."""
    site([str(ROOT / "build" / "site")])
    install("site", "dev")
    if chromium:
        run("tools.chromium")


def site(arguments: list[str]) -> None:
    install("site")
    run("patience", "build", *arguments, folder=Path.cwd())


def serve(arguments: list[str]) -> None:
    install("site")
    if os.name == "posix":  # in place of this process, so that a signal to it stops the server
        environment = {**os.environ, "PYTHONPATH": str(ROOT / "py")}
        os.execve(PYTHON, [str(PYTHON), "-m", "patience", "serve", *arguments], environment)
    run("patience", "serve", *arguments, folder=Path.cwd())


def test(arguments: list[str]) -> None:
    prepare(chromium=True)
    run("tools.npm")
    if not arguments:
        run("ruff", "check")
        run("ruff", "format", "--check")
        run("mypy")
        run("tools.npm", "run", "--silent", "lint")
        workers = min(os.cpu_count() or 1, MOST_TEST_WORKERS)
        arguments = ["--numprocesses", str(workers), "--dist", "worksteal", "--durations", "10"]
    run("pytest", *arguments)


def bench(arguments: list[str]) -> None:
    prepare(chromium=True)
    run("bench", *arguments)


def screenshot(arguments: list[str]) -> None:
    prepare(chromium=True)
    run("bench.screenshot", *arguments)


def previews(arguments: list[str]) -> None:
    prepare(chromium=True)
    run("tools.previews", *arguments)


def smoke(arguments: list[str]) -> None:
    prepare(chromium=False)
    run("tools.smoke", *arguments)


def crashes(arguments: list[str]) -> None:
    prepare(chromium=True)
    run("tools.crashes", *arguments)


def words(arguments: list[str]) -> None:
    install("site")
    run("tools.words")


def wheel(arguments: list[str]) -> None:
    prepare(chromium=False)
    run("hatchling", "build", "--target", "wheel", *arguments)


COMMANDS = {
    each.__name__: each
    for each in (serve, site, test, bench, screenshot, previews, smoke, crashes, words, wheel)
}

if __name__ == "__main__":
    name, *rest = sys.argv[1:] or [""]
    if name not in COMMANDS:
        print(__doc__)
        sys.exit(0 if name in ("-h", "--help") else 2)
    try:
        COMMANDS[name](rest)
    except KeyboardInterrupt:
        sys.exit(130)
