import json
import os
import re
import signal
import sys
from pathlib import Path

import pytest

from cli.running import output, posix_only, refusal, started
from patience import GAMES, format_layout, parse_layout, parse_moves
from patience.cli import main

CASTLE = GAMES["castle"]
DEAL_2 = format_layout(CASTLE, CASTLE.deal(2))
ALL_DEALS = ("solve", "eight-off", "1..2147483647", "--limit", 50)


def answers(text):
    """The objects that `solve --json` printed, without their times."""
    return [json.loads(line) | {"seconds": None} for line in text.splitlines()]


@pytest.fixture
def layout(tmp_path):
    path = tmp_path / "my game.txt"
    path.write_text(DEAL_2)
    return path


@pytest.mark.parametrize("game_id", GAMES)
def test_deal_prints_the_layout(game_id):
    assert parse_layout(GAMES[game_id], output("deal", game_id, 40000)) == GAMES[game_id].deal(
        40000
    )


def test_a_json_answer_replays_to_a_win():
    answer = json.loads(output("solve", "castle", 2, "--json"))
    assert list(answer) == ["game", "deal", "verdict", "positions", "seconds", "moves"]
    assert (answer["game"], answer["deal"], answer["verdict"]) == ("castle", 2, "winnable")
    won = output("replay", "castle", 2, *answer["moves"])
    assert won == "Foundations: H-K C-K D-K S-K\n" + ":\n" * 8


@pytest.mark.parametrize(
    ("deal", "limit", "verdict"), [(1, 200000, "unwinnable"), (2, 5, "unknown")]
)
def test_other_verdicts_also_exit_0(deal, limit, verdict):
    answer = json.loads(output("solve", "castle", "--json", "--limit", limit, deal))
    assert (answer["verdict"], answer["moves"]) == (verdict, [])
    assert answer["positions"] <= limit
    assert f"deal {deal}: {verdict} (" in output("solve", "castle", deal, "--limit", limit)


def test_a_person_gets_the_verdict_then_numbered_moves_in_words():
    verdict, *moves = output("solve", "castle", 2).splitlines()
    assert verdict.startswith(f"Beleaguered Castle, deal 2: winnable in {len(moves)} moves")
    assert re.fullmatch(r" +1\. t\d-t\d +Move the .* from column \d to column \d", moves[0])
    assert re.fullmatch(rf" *{len(moves)}\. t\d-f +Move the king .* foundation", moves[-1])


def test_a_range_shows_progress_and_ends_with_a_summary():
    *deals, summary = output("solve", "castle", "1..2").splitlines()
    assert [line.split(":")[0] for line in deals] == ["[1/2] Deal 1", "[2/2] Deal 2"]
    assert "2 deals: 1 winnable, 1 unwinnable, 0 unknown" in summary


def test_a_range_is_in_deal_order_whatever_the_jobs_and_the_hash_seed():
    command = ("solve", "castle", "1..8", "--limit", 2000, "--json")
    alone = answers(output(*command))
    assert [answer["deal"] for answer in alone] == list(range(1, 9))
    with started(*command, "--jobs", 3, PYTHONHASHSEED="7") as process:
        out, err = process.communicate()
    assert (answers(out), err) == (alone, "")


def test_a_file_is_solved_like_its_deal(layout):
    (by_number,) = answers(output("solve", "castle", 2, "--json"))
    by_file = answers(output("solve", "castle", "--file", layout, "--json"))
    assert by_file == [by_number | {"deal": None}]


def test_standard_input_is_read_as_utf_8_in_any_locale():
    with started("replay", "castle", "--file", "-", LC_ALL="C", PYTHONUTF8="0") as process:
        assert process.communicate(DEAL_2.replace("S", "♠")) == (DEAL_2, "")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_files_are_read_however_they_were_saved(layout, encoding):
    layout.write_text("Réussite du jour\n" + DEAL_2, encoding=encoding, newline="\r\n")
    assert output("replay", "castle", "--file", layout) == DEAL_2


def test_replay_takes_moves_apart_or_together_and_around_the_file(layout):
    expected = format_layout(CASTLE, CASTLE.replay(CASTLE.deal(2), parse_moves("t7-t8 t5-t3"))[-1])
    assert output("replay", "castle", 2, "t7-t8", "t5-t3") == expected
    assert output("replay", "castle", 2, "t7-t8,t5-t3") == expected
    assert output("replay", "castle", "--file", layout, "t7-t8", "t5-t3") == expected
    assert output("replay", "castle", "t7-t8", "--file", layout, "t5-t3") == expected


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("", "required: COMMAND"),
        ("play", "invalid choice: 'play'"),
        ("deal whist 1", "There is no game 'whist'"),
        ("deal castle", "required: NUMBER"),
        ("deal castle 0", "There is no deal 0"),
        ("deal castle -1", "'-1' is not a deal number"),
        ("deal castle ms8589934592", "There is no deal ms8589934592"),
        ("deal castle 1 two\nlines", "Unrecognized arguments: two lines"),
        ("solve castle", "just one of"),
        ("solve castle 1 --file x", "just one of"),
        ("solve castle 5..1", "runs backwards"),
        ("solve castle 1..", "is not a deal number"),
        ("solve castle 1..2..3", "is not a deal number"),
        ("solve castle ms1..99999999999", "There is no deal ms99999999999"),
        ("deal castle 1..ms9", "write ms1..ms9"),
        ("deal spider-1 ms1..ms9", "This game has no deal ms1"),
        ("solve castle 1 --limit 0", "--limit: '0' is not a whole number from 1"),
        ("solve castle 1 --limit lots", "--limit: 'lots'"),
        ("solve castle 1..2 --jobs 0", "--jobs: '0'"),
        ("solve castle 1..2 --jobs 100000", "from 1 to 256"),
        ("solve castle --file no-such-file", "Cannot read 'no-such-file'"),
        ("solve castle --file .", "Cannot read '.'"),
        ("solve castle 1 --notation standard", "for games with cells"),
        ("replay freecell 1 3z", "'3z' is not a move"),
        ("replay freecell --file - -", "but not both"),
        ("replay castle", "Say where to start"),
        ("replay castle 2 t7", "'t7' is not a move"),
        (
            "replay castle 2 t7-t8 t1-t2 draw",
            "Move 2, t1-t2, is illegal. The 5 of hearts takes a 4",
        ),
        ("screen castle", "--count --add is required"),
        ("screen castle --count 0", "--count: '0'"),
        ("screen castle --count 1 --add 1", "not allowed with"),
        ("serve --port 65536", "from 0 to 65535"),
        ("build", "required: DIR"),
        ("build ", "the folder's name is empty"),
    ],
)
def test_bad_input_exits_2_with_one_line(command, reason):
    assert reason in refusal(*(command.split(" ") if command else []))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "no columns"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not plain text"),
        (DEAL_2.encode("utf-16")[:-1], "not plain text"),
        (DEAL_2.encode().ljust(65_537), "over 64 KB"),
        (DEAL_2.replace("9D", "9X").encode(), "Line 3: '9X' is not a card"),
    ],
    ids=["empty", "image", "cut short", "too long", "typo"],
)
def test_bad_files_exit_2_with_one_line(layout, content, reason):
    layout.write_bytes(content)
    assert reason in refusal("solve", "castle", "--file", layout)


def test_endless_input_is_refused_without_waiting_for_its_end():
    with started("solve", "castle", "--file", "-") as process:
        process.stdin.write("#" * 65_537)
        process.stdin.flush()
        assert process.wait(timeout=60) == 2
        assert "over 64 KB" in process.stderr.read()


@pytest.mark.parametrize("command", ["serve", "build", "deal", "solve", "replay", "screen"])
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: patience {command} ")


def test_a_range_of_deals_names_each():
    expected = [f"# castle {n}\n{output('deal', 'castle', n)}\n" for n in (32000, "ms32001")]
    assert output("deal", "castle", "ms32000..ms32001") == "".join(expected)


def test_standard_notation_is_written_and_replayed():
    moves = output("solve", "freecell", 1, "--notation", "standard").partition("\n")[2]
    printed = f"-=-=-=-=-\n\n{moves}\nThis game is solveable.\n"
    for words in ([printed], printed.split()):
        assert output("replay", "freecell", 1, *words).startswith("Foundations: H-K C-K D-K S-K")


def test_build_and_serve_hand_over_to_the_site_builder(monkeypatch):
    calls = []
    monkeypatch.setattr("patience.site.build_site", lambda folder, *_: calls.append(folder))
    monkeypatch.setattr("patience.site.serve", lambda port, *_: calls.append(port))
    for command in (["build", "out"], ["serve"], ["serve", "--port", 8123]):
        output(*command)
    assert calls == [Path("out"), None, 8123]


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_is_quiet(jobs):
    with started(*ALL_DEALS, "--jobs", jobs) as process:
        assert process.stdout.readline().startswith("[1/2147483647] Deal 1")
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == ("", 130)


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_is_quiet(jobs):
    with started(*ALL_DEALS, "--json", "--jobs", jobs) as process:
        assert json.loads(process.stdout.readline())["deal"] == 1
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
@pytest.mark.parametrize("kilobytes", [38_000, 45_000, 52_000])
def test_with_little_memory_several_jobs_finish_or_say_why_not(kilobytes):
    with started("solve", "castle", "2..3", "--jobs", 2, memory=kilobytes * 1024) as process:
        out, err = process.communicate(timeout=60)
    if process.returncode == 0:
        assert ("2 deals" in out, err) == (True, "")
    else:
        assert (process.returncode, len(err.splitlines()), "memory" in err) == (2, 1, True)


ESCAPES = "\x1b[2J\x9b\x07\u202e"


@pytest.mark.parametrize(
    "arguments",
    [
        [ESCAPES],
        ["deal", ESCAPES, 1],
        ["deal", "castle", ESCAPES],
        ["deal", "castle", 1, ESCAPES],
        ["solve", "castle", 1, f"--{ESCAPES}"],
        ["solve", "castle", "--file", ESCAPES],
        ["replay", "castle", 1, ESCAPES],
        ["screen", "castle", "--count", 1, "--data", Path(__file__) / ESCAPES],
    ],
)
def test_escape_codes_are_spelt_out_and_never_echoed(arguments):
    reason = refusal(*arguments)
    assert reason.rstrip("\n").isprintable()
    assert "\\x1b" in reason


def test_short_finds_a_shorter_line():
    first, short = (
        json.loads(output("solve", "pyramid", "2", "--json", *more))["moves"]
        for more in ((), ("--short",))
    )
    game = GAMES["pyramid"]
    assert len(short) < len(first) and game.is_won(game.replay(game.deal(2), short)[-1])


def test_a_table_that_cannot_be_cleared_gets_the_line_that_leaves_the_fewest_cards():
    answer = json.loads(output("solve", "golf", "1", "--json"))
    game, closest = GAMES["golf"], answer["closest"]
    assert (answer["verdict"], answer["moves"], closest["is_fewest"]) == ("unwinnable", [], True)
    end = game.replay(game.deal(1), closest["moves"])[-1]
    assert sum(map(len, end.columns)) == closest["cards_left"] == 6
    heading, *moves = output("solve", "golf", "1").splitlines()
    assert "the best line leaves 6 cards" in heading and len(moves) == len(closest["moves"])
