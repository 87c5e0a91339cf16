"""Today's challenges in every game, the streak, and the calendar."""

from __future__ import annotations

from datetime import date, timedelta

from patience.dealer import Dealer
from patience.dealer.choices import shelves
from patience.dealer.today import Today
from patience.errors import PatienceError
from patience.games import SiteGame, get_game
from patience.narration.levels import describe_level, full_name
from patience.narration.numbers import duration
from patience.play import origin
from patience.play.daily import parse_date, parse_day
from patience.record.attempts import Result
from patience.ui.dialogs.calendar import month_view
from patience.ui.dialogs.clipboard import share
from patience.ui.dialogs.controls import button, figures, game_select
from patience.ui.dialogs.game_list import picture
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.address import link_to
from patience.ui.platform.dom import Element, h, icon
from patience.ui.platform.runtime import site_name
from patience.words import Words, joined, say, say_as, say_counted


class DailyDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._player = dealer.player
        self._sheet = sheet
        self._game: SiteGame
        self._month: date
        actions.add("daily", self._open)
        actions.add_with_value("daily-game", self._change_game)
        actions.add_with_value("daily-month", self._change_month)
        actions.add_with_value("play-daily", self._play)
        actions.add_with_value("share-daily", self._share)

    def _open(self) -> None:
        game, with_dailies = self._dealer.attempt.game, list(self._player.dailies_won())
        if not with_dailies:
            raise PatienceError(say("This site has no daily challenges."))
        self._game = game if game in with_dailies else with_dailies[0]
        self._show_this_month()

    def _show_this_month(self) -> None:
        self._month = self._player.time.today().replace(day=1)
        self._show()

    def _change_game(self, game_id: str) -> None:
        self._game = get_game(game_id)
        self._show("daily-game")

    def _change_month(self, way: str) -> None:
        month = (self._month + timedelta(days=31 if way == "next" else -1)).replace(day=1)
        self._month = min(month, self._player.time.today().replace(day=1))
        self._show(f"{way}-month")

    def _show(self, focus: str = "") -> None:
        today, game = Today(self._player), self._game
        featured = today.featured()
        games = [each for shelf in shelves(today.days_by_game) for each in shelf.games]
        others = [_challenge(each, today.is_done(each)) for each in games if each not in featured]
        all_games = h("details", h("summary", say("More games")), h("div.challenges", *others))
        streaks = {
            say("Current streak"): today.streak,
            say("Best streak"): today.best_streak,
            say("Days won"): len(today.days),
        }
        if today.is_done(game):
            label, action, day = say("Share today's result"), "share-daily", str(today.day)
        else:
            label, action, day = say("Play today's deal"), "play-daily", "today"
        self._sheet.show(
            "daily",
            say("Daily challenge"),
            h(
                "div.half",
                h("p.note", say("The same deals for everyone. Win any one to keep your streak.")),
                h("div.featured", *(_feature(each, today) for each in featured)),
                all_games if others else None,
                figures(streaks),
            ),
            h(
                "div.half",
                *month_view(today, self._month, game),
                game_select(today.days_by_game, game, "daily-game", "daily-game"),
                button(label, action, f"{game.id} {day}", kind="button.primary"),
            ),
            focus=focus,
            again=self._show,
            on_new_day=self._show_this_month,
        )

    def _play(self, value: str) -> None:
        game_id, text = value.split()
        day = parse_day(text, self._player.time.today())
        self._sheet.close()
        self._dealer.open_origin(origin.daily(get_game(game_id), self._player.deals, day))

    def _share(self, value: str) -> None:
        game_id, text = value.split()
        player, game, day = self._player, get_game(game_id), parse_date(text)
        result = player.daily_result(game, day)
        link = link_to(origin.daily(game, player.deals, day))
        share(self._sheet, _boast(game, day, result, Today(player).streak), link)


def _feature(game: SiteGame, today: Today) -> Element:
    is_done = today.is_done(game)
    begun = say("In progress") if today.is_begun(game) else None
    state = say_as("one game", "Won") if is_done else begun
    return h(
        "button.won" if is_done else "button",
        picture(game),
        h("strong", game.title),
        h("small", describe_level(game)) if game.level else None,
        h("span.state", state) if state else None,
        type="button",
        data_action="play-daily",
        data_value=f"{game.id} today",
    )


def _challenge(game: SiteGame, is_done: bool) -> Element:
    return h(
        "button.won" if is_done else "button",
        full_name(game),
        icon("check") if is_done else None,
        type="button",
        aria_label=say("{game}, won today", game=full_name(game)) if is_done else None,
        data_action="play-daily",
        data_value=f"{game.id} today",
    )


def _boast(game: SiteGame, day: date, result: Result | None, streak: int) -> Words:
    if not (result and result.moves and result.ms is not None):
        won = None
    elif result.aided:
        won = say_counted(
            "Won in {time} and {count} move, with help.",
            "Won in {time} and {count} moves, with help.",
            result.moves,
            time=duration(result.ms / 1000),
        )
    else:
        won = say_counted(
            "Won in {time} and {count} move, without help.",
            "Won in {time} and {count} moves, without help.",
            result.moves,
            time=duration(result.ms / 1000),
        )
    run = (
        say_counted("Streak: {count} day.", "Streak: {count} days.", streak) if streak > 1 else None
    )
    title = say("{site} daily, {day}: {game}", site=site_name(), day=str(day), game=game)
    return joined(title, joined(won, run), between="\n")
