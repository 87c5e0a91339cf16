"""Sending a win to a friend, and setting the two results side by side."""

from __future__ import annotations

from patience.dealer import Dealer
from patience.narration.levels import full_name
from patience.narration.numbers import duration
from patience.play.challenge import LONGEST_NAME, Challenge, challenge_parameters, tidy_name
from patience.ui.dialogs.clipboard import can_share, share
from patience.ui.dialogs.controls import button, field
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.address import link_with
from patience.ui.platform.dom import Element, by_id, h
from patience.words import Value, Words, say, say_as, say_counted, verbatim


class ChallengeDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._sheet = sheet
        actions.add("challenge", self._show)
        actions.add_with_value("challenge-name", self._rename)
        actions.add("send-challenge", lambda: share(sheet, self._text(), self._link()))

    def _show(self) -> None:
        link = h("textarea", self._link(), id="challenge-link", readonly=True, rows=2)
        name = h(
            "input",
            id="challenge-name",
            type="text",
            value=self._dealer.player.settings["name"],
            maxlength=LONGEST_NAME,
            autocomplete="nickname",
            data_change="challenge-name",
            data_enter="send-challenge",
        )
        send = say_as("button", "Share") if can_share() else say("Copy challenge")
        self._sheet.show(
            "challenge",
            challenge_label(self._dealer),
            h("p.boast", self._text()),
            field(say("Your name, if you like"), name),
            button(send, "send-challenge", picture="share", kind="button.primary"),
            h("p.note", say("They get the same cards, and can watch your game afterwards.")),
            field(say("Link"), link),
        )

    def _rename(self, name: str) -> None:
        self._dealer.choose("name", tidy_name(name))
        by_id("challenge-link").value = self._link()

    def _link(self) -> str:
        dealer = self._dealer
        return link_with(challenge_parameters(dealer.attempt, dealer.player.settings["name"]))

    def _text(self) -> Words:
        attempt = self._dealer.attempt
        return say_counted(
            "{game}: I won in {count} move and {time}. Can you beat that?",
            "{game}: I won in {count} moves and {time}. Can you beat that?",
            attempt.cursor,
            game=full_name(attempt.game),
            time=duration(attempt.clock.seconds),
        )


def challenge_label(dealer: Dealer) -> Words:
    return say("Send your result back") if dealer.rival.challenge else say("Challenge a friend")


def side_by_side(own: Challenge, theirs: Challenge) -> list[Element]:
    def row(name: Words, *cells: tuple[int, Value]) -> Element:
        """Each cell has a figure, of which less is better, and what to show for it."""
        worst = max(figure for figure, _ in cells)
        shown = (h("td", h("b" if it < worst else "span", verbatim(text))) for it, text in cells)
        return h("tr", h("th", name, scope="row"), *shown)

    both = own, theirs
    yes_or_no = say_as("figure label", "No"), say_as("figure label", "Yes")
    names = (h("th", name, scope="col") for name in (say("You"), theirs.sender))
    table = h(
        "table.versus",
        h("tr", h("td"), *names),
        row(say("Moves"), *((len(it.moves), len(it.moves)) for it in both)),
        row(say("Time"), *((it.seconds, duration(it.seconds)) for it in both)),
        row(say("Help"), *((it.had_help, yes_or_no[it.had_help]) for it in both)),
    )
    return [table, h("p.note", say("Their moves are checked. Time and help are their word."))]
