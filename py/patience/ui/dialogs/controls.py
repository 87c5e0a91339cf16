"""The controls that dialogs are made of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from patience.games import SiteGame
from patience.narration.levels import full_name
from patience.ui.platform.dom import Element, h, icon
from patience.words import Value, Words, say_as, verbatim


def button(
    label: Words,
    action: str,
    value: object = None,
    *,
    picture: str = "",
    kind: str = "button",
    **attributes: object,
) -> Element:
    """`kind` is its classes, separated by dots."""
    symbol = icon(picture) if picture else None
    return h(
        f"button.{kind}",
        symbol,
        label,
        type="button",
        data_action=action,
        data_value=value,
        **attributes,
    )


def field(label: Words, control: Element) -> Element:
    return h("label.field", h("span", label), control)


def figures(values: Mapping[Words, Value]) -> Element:
    pairs = (h("div", h("dt", name), h("dd", verbatim(value))) for name, value in values.items())
    return h("dl.figures", *pairs)


def game_select(
    offered: Iterable[SiteGame], chosen: SiteGame, element_id: str, action: str
) -> Element:
    games = (
        h("option", full_name(game), value=game.id, selected=game is chosen)
        for game in dict.fromkeys((*offered, chosen))
    )
    return field(say_as("field", "Game"), h("select", *games, id=element_id, data_change=action))


def switch(name: str, label: Words, is_on: bool, note: Words | None = None) -> Element:
    """A setting that is on or off."""
    words = h("span", label, h("small", note) if note else None)
    box = h("input", type="checkbox", checked=is_on, data_change=f"set-{name}")
    return h("label.switch", words, box)


def options(
    name: str,
    legend: Words,
    labels: Mapping[str, Words],
    chosen: str,
    picture: Callable[[str], Element] | None = None,
) -> Element:
    """A setting with a few values."""
    choices = (
        h(
            "label",
            h(
                "input",
                type="radio",
                name=name,
                value=value,
                checked=value == chosen,
                data_change=f"set-{name}",
            ),
            picture(value) if picture else None,
            h("span", label),
        )
        for value, label in labels.items()
    )
    return h(
        "fieldset", h("legend", legend), h("div.swatches" if picture else "div.segments", *choices)
    )
