"""The installed package, used from outside the checkout with no Node.js in reach."""

import json
import os
import re
import signal
import subprocess
import sys
import venv
from urllib.request import ProxyHandler, build_opener

from checkouts import copy_checkout
from patience.site.files import read_folder
from patience.site.sources import source_root

CLEAN = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONPATH", "PATIENCE_CACHE")
}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **{"env": CLEAN} | options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(folder, *arguments, **variables):
    """Returns the folder of a new environment's programs."""
    venv.create(folder / "venv")
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = (sys.executable, "-m", "pip", "--python", folder / "venv")
    run(*pip, "install", *arguments, env=CLEAN | variables)
    return programs


def check_commands(programs, folder, site_dir):
    patience = programs / "patience"
    outside = {"cwd": folder, "env": CLEAN | {"PATH": str(programs)}}
    solved = json.loads(run(patience, "solve", "castle", "2", "--json", **outside))
    assert solved["verdict"] == "winnable"

    run(patience, "build", "new/site", **outside)
    built, ours = read_folder(folder / "new/site"), read_folder(site_dir)
    assert [name for name in sorted(built | ours) if built.get(name) != ours.get(name)] == []

    (folder / "site.toml").write_text(
        'name = "Ours"\ngames = ["freecell"]\nurl = "https://a.example"'
    )
    command = [patience, "serve", "--port", "0", "--config", "site.toml"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **outside) as server:
        try:
            [address] = re.findall(r"http://\S+", server.stdout.readline())
            with build_opener(ProxyHandler({})).open(address) as response:
                assert b"<title>Ours: " in response.read()
        finally:
            server.send_signal(signal.SIGTERM)


def test_a_wheel_carries_the_site(tmp_path, site_dir):
    hatchling = (sys.executable, "-m", "hatchling", "build", "--target", "wheel")
    run(*hatchling, "--directory", tmp_path, cwd=source_root(), env=None)
    [wheel] = tmp_path.glob("*.whl")
    check_commands(install(tmp_path, wheel), tmp_path, site_dir)


def test_an_install_from_git_builds_the_same_site_from_nothing(tmp_path, site_dir):
    """In another folder, time zone and language, with no cache: so builds are reproducible."""
    checkout = copy_checkout(tmp_path / "another place")
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    run("git", "init", cwd=checkout)
    run("git", "add", ".", cwd=checkout)
    run("git", *identity, "-c", "commit.gpgsign=false", "commit", "-m", "Copy", cwd=checkout)
    elsewhere = {"TZ": "Pacific/Chatham", "LC_ALL": "C", "PYTHONHASHSEED": "7"}
    programs = install(tmp_path, f"git+{checkout.as_uri()}", **elsewhere)
    check_commands(programs, tmp_path, site_dir)
