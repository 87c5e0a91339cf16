"""What the builder writes, what it leaves alone, and what it refuses."""

import gzip
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from zipfile import ZipFile

import pytest

from checkouts import append, build_from, copy_checkout
from patience import GAMES, PatienceError
from patience.cli import main
from patience.play.deal_list import DealList
from patience.site import build_site
from patience.site.cache import cached
from patience.site.files import read_folder
from patience.site.imports import module_name, outside_imports
from patience.site.publish import publish
from patience.site.sources import source_root

NOT_THE_TABLE = re.compile(
    r"""patience\.(
        ui\.dialogs | dealer\.(editing|with_help) | engines\.\w+\.
        | record\.(migration|old_formats|old_pages|export|history)
        | help\.(?!(part|questions|prover|knowledge|worker)$)  # those find dead ends and Finish
    )""",
    re.VERBOSE,
)


def only(site_dir, pattern):
    [path] = site_dir.glob(pattern)
    return path


def test_the_winnable_list_is_at_its_public_path(site_dir):
    listed = (source_root() / "data" / "winnable.json").read_bytes()
    assert (site_dir / "data" / "winnable.json").read_bytes() == listed


def test_a_list_of_ones_own_is_the_one_that_the_page_reads(tmp_path):
    castle = {"deals": [2], "ratings": "1", "screened": 2, "limit": 9}
    (tmp_path / "own.json").write_text(json.dumps({"version": 1, "games": {"castle": castle}}))
    assert main(["build", str(tmp_path / "site"), "--list", str(tmp_path / "own.json")]) == 0
    games = json.loads((tmp_path / "site/data/winnable.json").read_bytes())["games"]
    assert DealList(only(tmp_path, "site/static/*/deals.json").read_text()).deals(
        GAMES["castle"]
    ) == [2]
    assert games["castle"] == castle
    assert len(games["freecell"]["deals"]) > 1000


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("{", "is not JSON"),
        ("[]", "is not a winnable list"),
        ('{"version": 1, "games": {"chess": {}}}', "'chess', which is not a game"),
        ('{"version": 1, "games": {"castle": {"deals": [2]}}}', "castle deals in .* are damaged"),
    ],
)
def test_a_bad_list_is_refused(tmp_path, text, reason):
    (tmp_path / "own.json").write_text(text)
    with pytest.raises(PatienceError, match=reason):
        build_site(tmp_path / "site", tmp_path / "own.json")


def test_every_mask_is_also_given_as_older_chrome_knows_it(site_dir):
    for sheet in site_dir.glob("static/*/css/*.css"):
        rules = sheet.read_text(encoding="utf-8")
        plain, prefixed = (re.findall(rf"[\s;{{]{p}(mask[\w-]*):", rules) for p in ("", "-webkit-"))
        assert plain == prefixed
    assert "-webkit-mask:" in only(site_dir, "static/*/css/index.css").read_text(encoding="utf-8")


def test_nothing_unused_is_shipped(site_dir):
    files = read_folder(site_dir)
    assert not [name for name in files if name.endswith((".map", ".gz", ".toml"))]
    assert not [name for name in files if b"sourceMappingURL=" in files[name][-200:]]
    assert len([name for name in files if "/pyscript/" in name]) == 3
    library = ZipFile(only(site_dir, "static/*/python_stdlib.zip")).namelist()
    assert "asyncio/__init__.pyc" in library
    assert not [name for name in library if name.startswith(("email", "sqlite3", "unittest"))]
    game = ZipFile(only(site_dir, "static/*/patience.zip")).namelist()
    packages = {name.split("/")[1] for name in game if name.count("/") > 1}
    assert packages > {"engines", "games", "rules", "ui"}
    assert not packages & {"cli", "screening", "site"}


def test_all_that_may_come_before_play_is_under_its_limit(site_dir):
    files = read_folder(site_dir)
    late = re.compile(r"/(words|learning|data)-|article\.css|/game-[\w-]+\.svg$|\.(zip|png)$")
    early = [name for name in files if name.startswith("static/") and not late.search(name)]
    catalogue, deals = (only(site_dir, f"static/*/{name}.json") for name in ("ru", "deals"))
    early += ["index.html", *(path.relative_to(site_dir).as_posix() for path in (catalogue, deals))]
    assert sum(len(gzip.compress(files[name], 6)) for name in early) < 5_800_000


def test_only_the_table_is_in_the_snapshot(site_dir):
    """If this fails, import the module only from a dialog, or inside a function."""
    every, later = (
        {module_name(path) for path in ZipFile(only(site_dir, f"static/*/{name}")).namelist()}
        for name in ("patience.zip", "later.zip")
    )
    assert "patience.ui.main" in every - later
    assert [name for name in sorted(every - later) if NOT_THE_TABLE.match(name)] == []


def test_a_library_that_is_cut_from_the_interpreter_may_not_be_imported(tmp_path):
    checkout = copy_checkout(tmp_path / "checkout")
    append(checkout / "py/patience/rules/cards.py", "\ndef late():\n    import unicodedata\n")
    done = build_from(checkout, tmp_path / "site")
    assert "imports unicodedata, which the builder leaves out" in done.stderr


def test_licences_are_shipped(site_dir):
    text = (site_dir / "licences.txt").read_text(encoding="utf-8")
    for words in ("Apache License", "Mozilla Public License", "PYTHON SOFTWARE FOUNDATION"):
        assert words in text
    for holder in ("the Patience contributors", "Adobe", "Pierre Curto", "Eric Wendelin"):
        assert holder in text
    for package in json.loads((source_root() / "package.json").read_bytes())["dependencies"]:
        assert f"\n{package} " in text


@pytest.mark.parametrize(
    ("source", "needed"),
    [
        ("def late():\n    import decimal", {"decimal"}),
        ("from urllib import parse, nothing", {"urllib", "urllib.parse"}),
        ("import_module('csv')", {"csv"}),
        ("if TYPE_CHECKING:\n    import csv\nelse:\n    import re", {"re"}),
        ("import js\nfrom pyscript import when\nfrom . import a", set()),
    ],
)
def test_imports_are_found_wherever_they_stand(source, needed):
    sources = {"patience/__init__.py": b"", "patience/a.py": source.encode()}
    assert outside_imports(sources, library={"urllib.parse"}) == needed


@pytest.mark.parametrize("line", ["import patience.cli", "from patience import cli"])
def test_importing_a_module_of_ours_that_is_not_shipped_is_refused(line):
    sources = {"patience/__init__.py": b"", "patience/a.py": f"def late():\n    {line}".encode()}
    with pytest.raises(PatienceError, match=r"a\.py imports patience\.cli, which is not sent"):
        outside_imports(sources, library=set())


def test_the_build_fails_if_a_module_is_missing_from_pyodide(tmp_path):
    checkout = copy_checkout(tmp_path / "checkout")
    append(checkout / "py/patience/rules/cards.py", "\ndef late():\n    import tkinter\n")
    done = build_from(checkout, tmp_path / "site")
    assert done.returncode == 2
    assert "imports tkinter, which Pyodide lacks" in done.stderr
    assert done.stderr.count("\n") == 1
    assert not (tmp_path / "site" / "index.html").exists()


def test_missing_node_is_explained(tmp_path):
    environment = {"PATH": str(tmp_path), "PATIENCE_CACHE": str(tmp_path)}
    environment["PYTHONPATH"] = str(source_root() / "py")
    command = [sys.executable, "-m", "patience", "serve", "--port", "0"]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 2
    assert "Install Node.js 20 or newer" in done.stderr


def test_a_clone_with_nothing_installed_is_told_what_to_run(tmp_path):
    command = [sys.executable, "-S", "-m", "patience", "build", tmp_path]  # with no site-packages
    environment = os.environ | {"PYTHONPATH": str(source_root() / "py")}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 2
    assert "needs jinja2" in done.stderr and "python build.py site DIR" in done.stderr


def test_a_rebuild_removes_its_own_stale_files_and_no_others(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    publish(tmp_path, {"index.html": b"1", "static/a/x": b"1", "static/b/y": b"1"})
    (tmp_path / "static/b/notes").write_text("mine")
    publish(tmp_path, {"index.html": b"2", "static/c/x": b"2"})
    files = read_folder(tmp_path)
    del files["patience-files.json"]
    mine = {"CNAME": b"mine", "static/b/notes": b"mine"}
    assert files == mine | {"index.html": b"2", "static/c/x": b"2"}
    assert not (tmp_path / "static/a").exists()


def test_somebody_elses_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(PatienceError, match=r"index\.html is in the way"):
        publish(tmp_path, {"embed.js": b"", "index.html": b"ours"})
    assert read_folder(tmp_path) == {"index.html": b"mine"}


def test_a_record_cannot_remove_files_outside_the_folder(tmp_path):
    (tmp_path / "outside").write_text("mine")
    (tmp_path / "site").mkdir()
    (tmp_path / "site/patience-files.json").write_text('{"files": ["../outside"]}')
    publish(tmp_path / "site", {"index.html": b""})
    assert (tmp_path / "outside").read_text() == "mine"


def test_a_file_is_not_a_directory(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(PatienceError, match="is a file, not a directory"):
        build_site(tmp_path / "file")


def test_builds_side_by_side_share_one_whole_result(tmp_path, monkeypatch):
    monkeypatch.setenv("PATIENCE_CACHE", str(tmp_path))
    both_at_work = Barrier(2)

    def make(folder):
        both_at_work.wait()
        (folder / "made").write_text("whole")

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: cached("step", {"in": b"1"}, make), range(2))
    assert first == second == cached("step", {"in": b"1"}, pytest.fail)
    assert read_folder(tmp_path) == {f"step/{first.name}/made": b"whole"}


def test_a_failed_step_leaves_nothing_in_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PATIENCE_CACHE", str(tmp_path))
    with pytest.raises(ZeroDivisionError):
        cached("step", {}, lambda folder: (folder / "half").write_text("half") / 0)
    assert list((tmp_path / "step").iterdir()) == []
