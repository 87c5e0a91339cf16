"""What an attempt's record says: its lines of play, its result, and its place in History.

Nothing here needs the rules, so it also serves games that this site does not have.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from patience.record.merging import ATTEMPTS, HELP
from patience.record.store import LARGEST_NUMBER, Record

State = Literal["unfinished", "won", "lost"]
STATES: tuple[State, ...] = ("unfinished", "won", "lost")


class Result(NamedTuple):
    """What one attempt adds to the figures. Results sort by when they came."""

    at: int
    key: str
    day: str  # on the player's calendar at that moment
    deal: int | str  # 0 for a pasted layout
    daily: str  # the challenge's own date, whenever it was finished
    won: bool
    ms: int | None  # None if damage took it
    moves: int | None
    aided: bool
    practice: bool
    bank: int  # which of the player's Vegas banks it was played for, or 0
    home: int
    scores: dict[str, int]  # by way of scoring


def attempt_key(attempt: Record) -> str:
    return f"{ATTEMPTS}{attempt['game']}/{attempt.get('deal', 0)}/{attempt['name']}"


def help_key(family: str, deal: int | str) -> str:
    return f"{HELP}{family}/{deal}/"


def help_key_of(attempt: Record) -> str:
    return help_key(attempt.get("family", ""), attempt.get("deal", 0))


def lines_of(attempt: Record) -> list[Record]:
    """The lines that were played apart, latest first. One that another holds whole is left out."""
    lines: list[Record] = attempt.get("lines", [])
    if len(lines) < 2:
        return lines
    kept: list[Record] = []
    for line in sorted(lines, key=lambda line: (-len(line.get("moves", "")), -line["at"])):
        if not any(holds(longer, line) for longer in kept):
            kept.append(line)
    return sorted(kept, key=lambda line: -line["at"])


def holds(line: Record, other: Record) -> bool:
    """Has `line` every move of `other`?"""
    return bool(line.get("moves", "").startswith(other.get("moves", "")))


def unfinished_lines(attempt: Record) -> list[Record]:
    if "win" in attempt:
        return []
    return [line for line in lines_of(attempt) if "begun" in line and "ended" not in line]


def winning_line(attempt: Record) -> str | None:
    """The moves of its win, if those were kept."""
    line: str | None = attempt["win"].get("line") or attempt.get("old_win_line")
    return line


def has_moves(attempt: Record) -> bool:
    """Links and earlier releases bring results without them."""
    if attempt.get("win"):
        return bool(winning_line(attempt))
    return any("moves" in line for line in attempt.get("lines", ()))


def state_of(attempt: Record) -> State | None:
    """None for a game in which no move was made."""
    if "win" in attempt:
        return "won"
    if unfinished_lines(attempt):
        return "unfinished"
    return "lost" if "loss" in attempt else None


def played_at(attempt: Record) -> int:
    """When it was won, or else last played."""
    if win := attempt.get("win"):
        return int(win["at"])
    parts = attempt.get("lines") or [attempt.get("loss", {})]
    return int(max(part.get("at", 0) for part in parts))


def first_ended_at(attempt: Record) -> int:
    ends = (attempt[name]["at"] for name in ("win", "loss") if name in attempt)
    return int(min(ends, default=LARGEST_NUMBER))


def place_of(attempt: Record) -> str | None:
    """Where History lists it: by game and state, and within those the latest first."""
    state = state_of(attempt)
    return state and f"{attempt['game']}/{state}/{order_of(attempt)}"


def order_of(attempt: Record) -> str:
    return f"{LARGEST_NUMBER - played_at(attempt):014x}{attempt['name']}"


def judged_win(attempt: Record, helped: Record | None) -> Record | None:
    """Its win, with any help on its cards that came first, even if that was on another device."""
    win: Record | None = attempt.get("win")
    if not (win and helped and "family" in attempt) or "old" in win:
        return win
    at, daily = int(win["at"]), attempt.get("daily")
    name = f"{attempt['game']}/" + (f"daily-{daily}" if daily else f"deal-{attempt.get('deal')}")
    if helped.get("practice", {}).get(name, at) < at:
        return win | {"aided": True, "practice": True}
    if min(helped.get("hint", at), helped.get("coach", at)) < at:
        return win | {"aided": True}
    return win


def result_of(attempt: Record, helped: Record | None) -> Result | None:
    """A win takes the place of a loss, unless the game became practice in between."""
    win, loss = judged_win(attempt, helped), attempt.get("loss")
    is_won = bool(win) and not ("practice" in (win or ()) and loss and "practice" not in loss)
    if not (end := win if is_won else loss):
        return None
    unknown = None if "partial" in end else 0
    return Result(
        end["at"],
        attempt_key(attempt),
        end["day"],
        attempt.get("deal", 0),
        attempt.get("daily", ""),
        is_won,
        end.get("ms", unknown),
        end.get("moves", unknown),
        "aided" in end,
        "practice" in end,
        end.get("bank", 0),
        end.get("home", 0),
        end.get("scores", {}),
    )
