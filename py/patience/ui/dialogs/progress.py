"""Progress: how sound the player's decisions are in one game, and what to practise."""

from __future__ import annotations

import js

from patience.dealer import Dealer
from patience.games import SiteGame, get_game
from patience.help.principles import Principle
from patience.help.progress.drills import Drill, drills_of, due_drills, find_drill
from patience.help.progress.studies import Progress, Tally, latest_games
from patience.narration.numbers import percentage
from patience.ui.dialogs.controls import button, figures, game_select
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Element, by_id, h, icon, in_background
from patience.words import Day, Value, Words, joined, say, say_as, say_counted


class ProgressDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._sheet = sheet
        self._game: SiteGame | None = None
        self._shown: object = None  # what the findings on show were drawn from; None while loading
        actions.add("progress", self._open)
        actions.add_with_value("progress-game", self._choose_game)
        actions.add_with_value("drill", self._open_drill)

    @property
    def _is_on_show(self) -> bool:
        return self._sheet.is_open and self._sheet.kind == "progress"

    def _open(self) -> None:
        self._show(self._game if self._game and self._is_on_show else self._dealer.attempt.game)

    def _choose_game(self, game_id: str) -> None:
        self._show(get_game(game_id), focus="progress-game")

    def _show(self, game: SiteGame, focus: str = "") -> None:
        self._game, self._shown = game, None
        games = self._dealer.player.games()
        self._sheet.show(
            "progress",
            say("Progress"),
            game_select(games, game, "progress-game", "progress-game")
            if len({*games, game}) > 1
            else None,
            h("p.note", say("Loading…"), id="progress-status", role="status"),
            h("div.findings", id="progress-findings"),
            focus=focus,
        )
        in_background(self._load(game))

    async def _load(self, game: SiteGame) -> None:
        games = await latest_games(self._dealer.player, game)
        if self._is_on_show and self._game is game:
            self._shown = ()
            self._dealer.study(games)

    def follow(self) -> None:
        """The findings grow as the worker gets through the games."""
        if not (self._is_on_show and self._game) or self._shown is None:
            return
        studies, is_down = self._dealer.help.studies, self._dealer.solver_is_down
        if self._shown == (studies.waiting, is_down):
            return
        self._shown, focused = (studies.waiting, is_down), js.document.activeElement.id
        by_id("progress-status").textContent = str(_status(studies.waiting, is_down) or "")
        progress = studies.progress()
        retry = button(say_as("button", "Retry"), "retry-solver", kind="button.primary")
        by_id("progress-findings").replaceChildren(
            *([h("div.buttons", retry)] if is_down and studies.waiting else ()),
            *_soundness(progress, studies.waiting),
            *self._costliest(progress.costliest),
            *self._mistakes(self._game, studies.waiting),
        )
        if control := focused and by_id(focused):
            control.focus()

    def _costliest(self, principle: Principle | None) -> list[Element]:
        if not (principle and self._game):
            return []
        drills = [
            it for it in drills_of(self._dealer.player, self._game) if it.principle == principle.id
        ]
        lesson = button(
            say("Lesson"), "lesson", f"{principle.id} {self._game.id}", id="progress-lesson"
        )
        practise = drills and _practise(drills[0], "progress-principle", "button")
        return [
            h("h3", say("What costs you most")),
            h("p.row", icon("hint"), h("span", principle.title, h("small", principle.advice))),
            h("div.buttons", lesson, practise or None),
        ]

    def _mistakes(self, game: SiteGame, waiting: int) -> list[Element]:
        player, heading = self._dealer.player, h("h3", say("Your mistakes"))
        if due := due_drills(player, game):
            practise = _practise(due[0], "progress-drill", "button.primary")
            return [heading, h("p", count_due(len(due))), h("div.buttons", practise)]
        if later := drills_of(player, game):
            return [heading, h("p", say("None to practise until {day}.", day=Day(later[0].due)))]
        none = say("When you make a clear mistake, it comes back here until you get it right.")
        return [] if waiting else [heading, h("p", none)]

    def _open_drill(self, name: str) -> None:
        self._sheet.close()
        self._dealer.open_origin(find_drill(self._dealer.player, name).origin())


def count_due(count: int) -> Words:
    return say_counted("{count} to practise today", "{count} to practise today", count)


def _practise(drill: Drill, element_id: str, kind: str) -> Element:
    return button(say_as("button", "Practise"), "drill", drill.name, kind=kind, id=element_id)


def _status(waiting: int, is_down: bool) -> Words | None:
    if not waiting:
        return None
    if is_down:
        return say("The solver is not working, so there is no answer yet.")
    return say_counted(
        "Studying your games: {count} to go…", "Studying your games: {count} to go…", waiting
    )


def _share(tally: Tally) -> Value:
    return percentage(tally.sound, tally.decisions)


def _soundness(progress: Progress, waiting: int) -> list[Element]:
    whole = progress.whole
    if not whole.is_telling:
        too_few = say("Too few games to tell yet. Finish a few more, won or lost, and look again.")
        return [] if waiting else [h("p", too_few)]
    numbers = {
        say("Sound decisions"): _share(whole),
        say("Decisions judged"): whole.decisions,
        say("Games studied"): whole.games,
    }
    method = say(
        "A sample of the choices that mattered in your latest games, "
        "judged by the cards in view and not by how they turned out."
    )
    margin = say(
        "With this many games, your true figure is likely to be between {low} and {high}.",
        low=percentage(max(0, round(100 * (whole.share - whole.margin))), 100),
        high=percentage(min(100, round(100 * (whole.share + whole.margin))), 100),
    )
    return [figures(numbers), h("p", _trend(progress)), h("p.note", joined(method, margin))]


def _trend(progress: Progress) -> Words:
    if progress.trend is None:
        return say("It takes more games to show a trend.")
    earlier, later = _share(progress.earlier), _share(progress.later)
    if progress.trend > 0:
        return say(
            "You are getting better: from {earlier} to {later}.", earlier=earlier, later=later
        )
    if progress.trend < 0:
        return say(
            "Lately you have slipped: from {earlier} to {later}.", earlier=earlier, later=later
        )
    return say(
        "No clear change: {earlier} earlier, and {later} lately.", earlier=earlier, later=later
    )
