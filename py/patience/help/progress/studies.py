"""Progress: has a player's finished games studied, and sums up what was found."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from math import hypot, sqrt
from typing import Any, NamedTuple

from patience.errors import PatienceError
from patience.games import SiteGame
from patience.help.part import Part
from patience.help.principles import PRINCIPLES, Principle
from patience.help.progress.drills import Drill, add_drill
from patience.help.progress.study import Study
from patience.help.questions import Question, Task
from patience.play.attempt import Attempt
from patience.record.history import fetch, history
from patience.record.player import Player
from patience.record.saves import Listed
from patience.rules.layout.text import format_layout

_NOTE = "study"
_LATEST = 30  # games
# For a figure, and on each side of a trend.
_FEWEST_GAMES, _FEWEST_DECISIONS, _WIDEST_MARGIN = 5, 30, 0.2
_FEWEST_LAPSES = 2  # of one principle, before it is blamed
_DRILLS_A_GAME = 2


class Finding(NamedTuple):
    """What is kept with a game."""

    moves: int  # that it had when it was studied
    decisions: int
    sound: int
    lapses: tuple[tuple[str, int], ...]  # each one's principle, and its cost


class Tally(NamedTuple):
    games: int
    decisions: int
    sound: int
    margin: float  # two standard errors of the share that was sound

    @classmethod
    def of(cls, findings: Sequence[Finding]) -> Tally:
        decisions, sound = sum(it.decisions for it in findings), sum(it.sound for it in findings)
        # The rule of succession keeps a margin round a perfect record.
        share = (sound + 1) / (decisions + 2)
        # One game's decisions often go wrong together, which makes them count as fewer.
        by_game = sum((it.sound - share * it.decisions) ** 2 for it in findings)
        scatter = max(by_game, decisions * share * (1 - share))
        return cls(len(findings), decisions, sound, 2 * sqrt(scatter) / max(1, decisions))

    @property
    def share(self) -> float:
        return self.sound / self.decisions

    @property
    def is_telling(self) -> bool:
        is_enough = self.games >= _FEWEST_GAMES and self.decisions >= _FEWEST_DECISIONS
        return is_enough and self.margin <= _WIDEST_MARGIN


class Progress(NamedTuple):
    whole: Tally
    earlier: Tally
    later: Tally
    costliest: Principle | None

    @classmethod
    def of(cls, findings: Sequence[Finding]) -> Progress:
        """From the latest game to the earliest."""
        half = len(findings) // 2
        whole, later, earlier = map(Tally.of, (findings, findings[:half], findings[half:]))
        lapses = [lapse for it in findings for lapse in it.lapses if lapse[0] in PRINCIPLES]
        counts, costs = Counter(name for name, _ in lapses), Counter[str]()
        for name, cost in lapses:
            costs[name] += cost
        often = (name for name, _ in costs.most_common() if counts[name] >= _FEWEST_LAPSES)
        costliest = PRINCIPLES.get(next(often, "")) if whole.is_telling else None
        return cls(whole, earlier, later, costliest)

    @property
    def trend(self) -> int | None:
        """1 or -1 for a change beyond the noise, else 0. None while there is too little to say."""
        _, earlier, later, _ = self
        if not (earlier.is_telling and later.is_telling):
            return None
        change, noise = later.share - earlier.share, hypot(earlier.margin, later.margin)
        return (change > noise) - (change < -noise)


class Finished(NamedTuple):
    """A finished game: what was found, or else what is needed to study it."""

    finding: Finding | None
    attempt: Attempt | None = None
    question: Question | None = None


async def latest_games(player: Player, game: SiteGame) -> list[Finished]:
    """The latest first. Practice from a link or a review is not the player's own game."""
    games = []
    for listed in await history(player, game, limit=_LATEST):
        if listed.origin.is_practice or not (listed.code and listed.moves):
            continue
        if finding := _kept(listed):
            games.append(Finished(finding))
        elif await fetch(player, listed.key) and (attempt := player.saves.pick_up(listed.key)):
            with suppress(PatienceError):
                start, moves = attempt.positions[0], tuple(listed.played())
                game.replay(start, moves)
                games.append(Finished(None, attempt, Question(Task.STUDY, game, start, (moves,))))
    return games


def _kept(listed: Listed) -> Finding | None:
    """An imported note may hold anything. One that makes no sense has the game studied again."""
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        moves, decisions, sound, lapses = listed.notes[_NOTE]
        pairs = tuple((str(name), int(cost)) for name, cost in lapses)
        if moves == listed.moves and 0 <= int(sound) <= int(decisions) <= moves:
            return Finding(moves, int(decisions), int(sound), pairs)
    return None


class Studies(Part):
    """Nothing is studied until the player asks, and then only while nobody waits for the worker."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._games: list[Finished] = []

    def begin(self, games: list[Finished]) -> None:
        self._games = games

    @property
    def waiting(self) -> int:
        return sum(game.finding is None for game in self._games)

    def progress(self) -> Progress:
        return Progress.of([game.finding for game in self._games if game.finding])

    def idle_question(self) -> Question | None:
        return next((game.question for game in self._games if game.question), None)

    def learn(self, question: Question, study: Any) -> None:
        for index, game in enumerate(self._games):
            if game.attempt and game.question == question:
                self._games[index] = Finished(self._keep(game.attempt, question, study))

    def _keep(self, attempt: Attempt, question: Question, study: Study) -> Finding:
        player, game, (moves,) = self._player, attempt.game, question.details
        lapses = tuple((lapse.principle, lapse.cost) for lapse in study.lapses if lapse.principle)
        finding = Finding(len(moves), study.decisions, study.sound, lapses)
        player.annotate(attempt, _NOTE, finding)
        positions = game.replay(question.position, moves)
        worst = sorted((it for it in study.lapses if it.better), key=lambda it: -it.cost)
        for number, _, principle, better in worst[:_DRILLS_A_GAME]:
            layout, today = format_layout(game, positions[number]), player.time.today()
            add_drill(player, Drill(game, layout, moves[number], better, principle, today))
        return finding
