import json
import math
import os
import signal

import pytest

from cli.running import output, posix_only, refusal, started
from patience import GAMES, PatienceError, Verdict, solve
from patience.screening import screen as screening
from patience.screening import winnable
from patience.screening.line_code import decode_line
from patience.screening.parallel import in_order
from patience.screening.proofs import Proof, Proofs, proofs_path, read_proofs, write_proofs
from patience.site import sources

CASTLE = GAMES["castle"]
SCREEN = ("screen", "castle", "--jobs", 1)
ONE_PROOF = Proofs(screened=3, limit=10, proofs=(Proof(2, 1, "ab"),))

# Saves after every deal, and is killed outright on reaching deal 4.
KILLED_SCREEN = """
import os, pathlib, signal, sys
from patience import GAMES
from patience.screening import screen
screen._SECONDS_BETWEEN_SAVES = screen._WORK_PER_SAVE = 0
def die(record):
    if record.screened == 4:
        os.kill(os.getpid(), signal.SIGKILL)
screen.screen(pathlib.Path(sys.argv[1]), GAMES["castle"], 4, jobs=2, on_deal=die)
"""


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def listed(folder):
    return json.loads((folder / "winnable.json").read_bytes())["games"]


@pytest.fixture(scope="module")
def four_deals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("screened") / "new" / "data"
    assert "lists 4 castle deals" in output(*SCREEN, "--count", 4, "--data", folder)
    return folder


def test_the_list_holds_the_first_deals_that_the_solver_wins(four_deals):
    screened, limit, proofs = read_proofs(four_deals, "castle")
    solutions = {deal: solve(CASTLE, CASTLE.deal(deal), limit) for deal in range(1, screened + 1)}
    won = {
        deal: found.moves for deal, found in solutions.items() if found.verdict is Verdict.WINNABLE
    }
    assert len(won) == 4 < screened
    assert {proof.deal: tuple(decode_line(proof.line)) for proof in proofs} == won
    ratings = "".join(str(proof.rating) for proof in proofs)
    entry = {"deals": list(won), "ratings": ratings, "screened": screened, "limit": limit}
    assert listed(four_deals) == {"castle": entry}


def test_the_files_do_not_depend_on_the_jobs(four_deals, tmp_path):
    with started("screen", "castle", "--count", 4, "--jobs", 3, "--data", tmp_path) as process:
        assert "castle: 0 of 4 deals" in process.communicate()[1]
    assert files(tmp_path) == files(four_deals)


def test_a_list_can_be_extended_in_steps(four_deals, tmp_path):
    for option, number in (("--count", 1), ("--add", 2), ("--count", 4)):
        output(*SCREEN, option, number, "--data", tmp_path)
    assert files(tmp_path) == files(four_deals)


def test_a_list_that_is_long_enough_is_left_alone(four_deals):
    before = files(four_deals)
    message = output(*SCREEN, "--count", 2, "--data", four_deals)
    assert "lists 4 castle deals already" in message
    assert "--add N" in message
    assert files(four_deals) == before


def test_ctrl_c_keeps_the_work_done(four_deals, tmp_path):
    def interrupt(record):
        if record.screened == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        screening.screen(tmp_path, CASTLE, 4, on_deal=interrupt)
    assert listed(tmp_path)["castle"]["screened"] == 3
    output(*SCREEN, "--count", 4, "--data", tmp_path)
    assert files(tmp_path) == files(four_deals)


@posix_only
def test_ctrl_c_says_how_to_go_on(tmp_path):
    with started("screen", "castle", "--add", 5000, "--jobs", 2, "--data", tmp_path) as process:
        process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60)[1].endswith("again with --count 5000.\n")
    assert process.returncode == 130
    assert read_proofs(tmp_path, "castle").screened >= 1


@posix_only
def test_a_killed_screen_leaves_no_process_behind_and_resumes(four_deals, tmp_path):
    with started(tmp_path, python=("-c", KILLED_SCREEN)) as process:
        process.communicate(timeout=60)  # a worker that lived on would hold the pipes open
    assert process.returncode == -signal.SIGKILL
    assert read_proofs(tmp_path, "castle").screened == 3
    output(*SCREEN, "--count", 4, "--data", tmp_path)
    assert files(tmp_path) == files(four_deals)


def test_a_worker_that_dies_is_reported():
    with pytest.raises(PatienceError, match="died"):
        list(in_order(os._exit, [1], jobs=2))


def test_a_game_screened_at_the_same_moment_is_not_lost(tmp_path, monkeypatch):
    write = winnable.write_atomically

    def write_after_another_screen(path, content):
        write_proofs(tmp_path, "freecell", ONE_PROOF)
        write(path, content)

    write_proofs(tmp_path, "castle", ONE_PROOF)
    monkeypatch.setattr(winnable, "write_atomically", write_after_another_screen)
    winnable.update_winnable(tmp_path)
    assert set(listed(tmp_path)) == {"castle", "freecell"}


def test_a_slower_screen_of_the_same_game_does_not_shorten_the_list(four_deals, tmp_path):
    further = read_proofs(four_deals, "castle")
    screening.screen(
        tmp_path, CASTLE, 1, on_deal=lambda _: write_proofs(tmp_path, "castle", further)
    )
    assert files(tmp_path) == files(four_deals)


@pytest.mark.parametrize("damage", [lambda old: old[:-9], lambda old: b"", lambda old: b"text"])
def test_a_damaged_proof_file_is_named_and_left_as_it_is(tmp_path, damage):
    write_proofs(tmp_path, "castle", ONE_PROOF)
    path = proofs_path(tmp_path, "castle")
    path.write_bytes(damage(path.read_bytes()))
    before = files(tmp_path)
    assert f"{path} is damaged" in refusal(*SCREEN, "--count", 2, "--data", tmp_path)
    assert files(tmp_path) == before


def test_a_file_is_refused_as_the_data_folder(four_deals):
    assert "winnable.json" in refusal(*SCREEN, "--count", 1, "--data", four_deals / "winnable.json")


@pytest.mark.parametrize("is_installed", [False, True])
def test_a_checkout_is_extended_in_place_and_an_install_in_a_copy(
    tmp_path, monkeypatch, is_installed
):
    package = tmp_path / "py" / "patience"
    root = package / "site" / "source" if is_installed else tmp_path
    write_proofs(root / "data", "freecell", ONE_PROOF)
    monkeypatch.setattr(sources, "PACKAGE", package)
    monkeypatch.setattr(sources, "source_root", lambda: root)
    monkeypatch.chdir(tmp_path / "py" if is_installed else tmp_path.parent)
    output(*SCREEN, "--count", 1)
    assert set(listed((tmp_path / "py" if is_installed else root) / "data")) == {
        "castle",
        "freecell",
    }
    assert (root / "data" / "winnable.json").exists() is not is_installed


def test_a_folder_with_escape_codes_in_its_name_is_named_safely(four_deals, tmp_path):
    folder = tmp_path / "\x1b[2J"
    write_proofs(folder, "castle", read_proofs(four_deals, "castle"))
    assert "\\x1b[2J" in output(*SCREEN, "--count", 1, "--data", folder)


def test_a_worker_s_error_is_raised_in_its_turn():
    results = in_order(math.factorial, [3, 4, -1, 5], jobs=2)
    assert (next(results), next(results)) == (6, 24)
    with pytest.raises(ValueError, match="negative"):
        next(results)
