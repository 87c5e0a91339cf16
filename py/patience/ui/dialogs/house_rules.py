"""Change the rules: a form over a game file, with a picture of its deal and its chances."""

from __future__ import annotations

from functools import partial

from patience.dealer import Dealer
from patience.dealer.rule_form import FIELDS, SWITCHES, RuleForm, presets
from patience.dealer.seeker import SAMPLE
from patience.errors import PatienceError
from patience.games import SiteGame, get_game
from patience.games.descriptions import rules_text
from patience.games.keys import LONGEST_NAME, checked_name
from patience.play.origin import game_parameters
from patience.play.survey import Survey
from patience.ui.dialogs.clipboard import share
from patience.ui.dialogs.controls import button, field
from patience.ui.dialogs.miniature import miniature
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.address import link_with
from patience.ui.platform.dom import Element, by_id, h, set_attribute
from patience.words import Percent, Words, joined, say, say_as, say_counted, verbatim

_KIND = "house-rules"
_FEWEST_FOR_AN_ESTIMATE = 10


class HouseRulesDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._sheet = sheet
        self._form: RuleForm
        actions.add_with_value("change-rules", self._open)
        actions.add(_KIND, self._show)
        actions.add_with_value("rules-preset", self._use_preset)
        actions.add("play-rules", self._play)
        actions.add("share-rules", self._share)
        actions.add("remove-rules", self._remove)
        for key in FIELDS:
            actions.add_with_value(f"rule-{key}", partial(self._change, key))

    def follow(self) -> None:
        """The worker has answered, or the dialog has closed."""
        seeker = self._dealer.seeker
        if not (self._sheet.is_open and self._sheet.kind == _KIND):
            seeker.sampled = None
        elif (estimate := by_id("rules-estimate")) and seeker.sampled:
            survey = self._dealer.player.deals.survey(seeker.sampled)
            estimate.textContent = str(_estimate(survey))
            # A screen reader is told the last figure only.
            estimate.ariaBusy = "true" if survey.tried < SAMPLE else "false"

    def _open(self, game_id: str) -> None:
        self._form = RuleForm(get_game(game_id) if game_id else self._dealer.attempt.game)
        self._show()

    def _show(self) -> None:
        form, start = self._form, self._form.start
        ready = [
            button(preset.name, "rules-preset", index, kind="button.small")
            for index, preset in enumerate(presets(start))
        ]
        name = h(
            "input",
            id="rules-name",
            type="text",
            maxlength=LONGEST_NAME,
            autocomplete="off",
            data_enter="play-rules",
        )
        name.value = "" if " · " in start.own_name else start.own_name  # one that was made up
        others = [self._field(key) for key in FIELDS if key not in form.usual]
        is_kept = self._dealer.player.house_games().get(start)
        self._sheet.show(
            _KIND,
            say("Change the rules"),
            h(
                "div.rules-preview",
                h("div", id="rules-picture"),
                h("p.note", id="rules-estimate", role="status"),
            ),
            h("div.buttons", *ready) if ready else None,
            h("div.rules-fields", *map(self._field, form.usual)),
            h(
                "details",
                h("summary", say("All the rules")),
                h("p.note", id="rules-text"),
                h("div.rules-fields", *others),
                id="all-rules",
            ),
            field(say("Name, if you like"), name),
            foot=h(
                "div.buttons",
                button(say_as("button", "Play"), "play-rules", kind="button.primary"),
                button(say_as("title", "Share"), "share-rules"),
                button(say_as("button", "Remove"), "remove-rules") if is_kept else None,
            ),
        )
        self._update()

    def _field(self, key: str) -> Element:
        label, typed = FIELDS[key].label, self._form.typed[key]
        common = {"id": f"rule-{key}", "data_change": f"rule-{key}"}
        common["aria_describedby"] = f"fault-{key}"
        if key in SWITCHES:
            box = h("input", type="checkbox", checked=bool(typed), **common)
            control = h("label.switch", h("span", label), box)
        elif choices := self._form.choices(key):
            options = (
                h("option", verbatim(name), value=value, selected=value == typed)
                for value, name in choices.items()
            )
            control = field(label, h("select", *options, **common))
        else:
            control = field(
                label, h("input", type="text", value=typed, autocomplete="off", **common)
            )
        return h("div", control, h("p.fault", id=f"fault-{key}", role="alert"), id=f"field-{key}")

    def _change(self, key: str, value: str) -> None:
        self._form.change({key: value == "on" if key in SWITCHES else value})
        name = by_id("rules-name")
        if name.value in (str(preset.name) for preset in presets(self._form.start)):
            name.value = ""  # it named other rules
        self._update(typed_in=key)

    def _use_preset(self, index: str) -> None:
        preset = presets(self._form.start)[int(index)]
        self._form.change(preset.keys)
        by_id("rules-name").value = str(preset.name)
        self._update()

    def _update(self, typed_in: str = "") -> None:
        """In place, so that the focus and the caret stay."""
        form = self._form
        at_fault, reason = form.fault or ("", "")
        for key, typed in form.typed.items():
            control = by_id(f"rule-{key}")
            by_id(f"field-{key}").hidden = not form.applies(key)
            set_attribute(control, "aria-invalid", "true" if key == at_fault else None)
            by_id(f"fault-{key}").textContent = str(reason) if key == at_fault else ""
            if key in SWITCHES:
                control.checked = bool(typed)
            elif key != typed_in:
                control.value = typed
        # A listed choice can only be at fault beside some other rule, which may be folded away.
        if at_fault and (at_fault not in form.usual or form.choices(at_fault)):
            by_id("all-rules").open = True
        picture = by_id("rules-picture")
        picture.toggleAttribute("data-stale", not form.game)
        if form.game:
            picture.replaceChildren(miniature(form.game))
        by_id("rules-text").textContent = str(joined(*rules_text(form.game))) if form.game else ""
        by_id("rules-estimate").textContent = str(reason)
        self._dealer.sample(form.game)

    def _game(self) -> tuple[SiteGame, str]:
        """The game in the form, and its name. Raises PatienceError with what is wrong."""
        if not self._form.game:
            assert self._form.fault
            by_id(f"rule-{self._form.fault[0]}").focus()
            raise PatienceError(self._form.fault[1])
        return self._form.game, checked_name(by_id("rules-name").value)

    def _play(self) -> None:
        _, name = self._game()
        self._sheet.close()
        self._dealer.open_game(self._form.keep(self._dealer.player, name))

    def _share(self) -> None:
        game, name = self._game()
        link = link_with(game_parameters(game) | ({"name": name} if name else {}))
        share(self._sheet, verbatim(name or game.title), link)

    def _remove(self) -> None:
        game = self._form.start
        self._dealer.player.keep_house_game(game, is_kept=False)
        self._sheet.close()
        self._sheet.tell(say("{game} is off your list. Its games stay in History.", game=game))


def _estimate(survey: Survey) -> Words:
    if survey.tried < _FEWEST_FOR_AN_ESTIMATE:
        return say("Trying some deals…")
    won, open_to_win = len(survey.proved), survey.tried - survey.lost
    least, most = (Percent(round(100 * count / survey.tried)) for count in (won, open_to_win))
    tried = say_counted("{count} deal was tried.", "{count} deals were tried.", survey.tried)
    if least == most:
        return joined(say("Estimate: about {share} of deals can be won.", share=least), tried)
    estimate = say("Estimate: {least} to {most} of deals can be won.", least=least, most=most)
    return joined(estimate, tried)
