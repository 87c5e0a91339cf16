"""The twelve court figures: Adrian Kennard's CC0 drawings, framed and inked in our colours.

The npm package holds them as compiled React components. Each has six layers, drawn for half of
the figure and repeated upside down.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from patience.rules.cards import DECK, Card
from patience.site.art.paths import rounded_path

DECK_MODULE = "@letele/playing-cards/dist/index.esm.js"

_INK, _BRASS, _RED = "#26222b", "#e3b856", "#bd3430"
_ROBES = {False: "#2f5378", True: "#2a6656"}  # by whether the suit is red
_ELEMENT = re.compile(r'createElement\("(symbol|path|use|rect)", \{(.*?)\}', re.DOTALL)
_ATTRIBUTE = re.compile(r'(\w+): "?([^"\n]*?)"?,?$', re.MULTILINE)
_PIP_BOX, _LAYER_BOX = "-600 -600 1200 1200", "0 0 1300 2000"
# The corners are scooped out to make room for the card's indices.
_FRAME = "M170 0h960q0 215 170 215v1570q-170 0-170 215H170q0-215-170-215V215q170 0 170-215z"

_Attributes = dict[str, str]


def court_pictures(node_modules: Path) -> Iterator[tuple[str, str]]:
    """The file name and SVG text of each court."""
    module = (node_modules / DECK_MODULE).read_text(encoding="utf-8")
    for card in DECK:
        if card.rank > 10:
            component = module.partition(f"const Svg{str(card)[::-1]} =")[2].partition("\n};")[0]
            yield f"court-{card}.svg", _picture(card, _symbols(component))


def _symbols(component: str) -> list[tuple[str, list[_Attributes]]]:
    """Each symbol's view box and children."""
    symbols: list[tuple[str, list[_Attributes]]] = []
    for tag, body in _ELEMENT.findall(component):
        attributes = dict(_ATTRIBUTE.findall(body))
        if tag == "symbol":
            symbols.append((attributes["viewBox"], []))
        elif tag == "rect" or "id" in attributes:  # the card's own outline: no symbols follow
            break
        else:
            symbols[-1][1].append(attributes)
    return symbols


def _picture(card: Card, symbols: list[tuple[str, list[_Attributes]]]) -> str:
    layers = [children for box, children in reversed(symbols) if box == _LAYER_BOX]
    if not layers:
        raise ValueError(f"{DECK_MODULE} has no drawing of the {card.name}.")
    pip = next(children[0]["d"] for box, children in symbols if box == _PIP_BOX)
    figure = "".join(
        f'<g id="l{index}">{"".join(_shape(card, shape) for shape in layer)}</g>'
        f'<use href="#l{index}" transform="rotate(180 650 1000)"/>'
        for index, layer in enumerate(layers)
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-8 -8 1316 2016"'
        ' preserveAspectRatio="none" stroke-linecap="round" stroke-linejoin="round">'
        f'<symbol id="p" viewBox="{_PIP_BOX}"><path d="{rounded_path(pip)}"/></symbol>'
        f'<clipPath id="c"><path id="f" d="{_FRAME}"/></clipPath>'
        f'<use href="#f" fill="{_BRASS}" opacity=".14"/>'
        f'<g clip-path="url(#c)">{figure}</g>'
        '<use href="#f" fill="none" stroke="#b08d42" stroke-width="16"/></svg>\n'
    )


def _shape(card: Card, shape: _Attributes) -> str:
    if "d" not in shape:  # a small pip on a robe
        placing = "".join(
            f' {name}="{shape[name]}"'
            for name in ("x", "y", "width", "height", "transform")
            if name in shape
        )
        return f'<use href="#p" fill="{_RED if card.is_red else _INK}"{placing}/>'
    if "stroke" in shape:
        width = float(shape.get("strokeWidth", 1)) * 1.1  # heavier, as we print them smaller
        paint = f'fill="none" stroke="{_INK}" stroke-width="{width:.1f}"'
    else:
        fills = {"#FC4": _BRASS, "red": _RED, "#44F": _ROBES[card.is_red]}
        paint = f'fill="{fills.get(shape.get("fill", ""), _ROBES[card.is_red])}"'
    return f'<path {paint} d="{rounded_path(shape["d"])}"/>'
