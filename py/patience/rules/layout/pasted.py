"""Takes off what a mail, a chat or another program wraps a layout in. Lines keep their numbers."""

from __future__ import annotations

import re

from patience.rules.cards import KING, SUITS, Card
from patience.rules.layout.parts import fault
from patience.words import say

_CARD = "(?:10|[2-9TJQKA])[CDHS]"
_DIGITS_OF_A_DECK = 156


def unwrapped(source: str) -> str:
    source = re.sub(r"\x1b\[[0-9;]*m|\*\*|\ufeff", "", source)  # a terminal's colours, and bold
    lines = [re.sub(r"^(?:\s*>)+ ?|^\s*[•◦▪·] ?", "", line) for line in source.splitlines()]
    # A dash also stands for a gap, so it is a bullet only if nothing else explains it.
    bulleted = [line for line in lines if re.match(r"\s*[-*+](?: |$)", line)]
    with_cards = [line for line in lines if re.search(rf"(?i)\b{_CARD}\b.*\b{_CARD}\b", line)]
    is_list = set(with_cards) <= set(bulleted) and any(
        re.match(r"\s*(?:\+|[-*] +[\w ]{0,16}:)", line) for line in bulleted
    )
    return "\n".join(map(without_bullet, lines) if is_list else lines)


def without_bullet(line: str) -> str:
    return re.sub(r"^\s*[-*+](?: |$)", "", line)


def spelled_out(line: str) -> str:
    """With cards that were run together parted, and other signs for an unseen card as ??."""
    line = re.sub(
        rf"(?i)\b(?:{_CARD}){{3,}}\b", lambda run: re.sub(f"(?i){_CARD}", r"\g<0> ", run[0]), line
    )
    if (
        re.fullmatch(rf"(?i)(?:\w{{1,12}} ?\d{{0,2}}:)?(?:{_CARD}|##|[\s<>:,;-])*", line)
        and line.strip() != "##"
    ):
        line = line.replace("##", "??")
    line = re.sub(r"(?i)(?<![^\s<,])xx(?![^\s>,])", "??", line)
    return re.sub(r"(?i)^(\W*(?:pass|round) ?:?) ?# ?(?=[0-9])", r"\1 ", line)


def numbered_deck(number: int, line: str) -> str | None:
    """Klondike-Solver's deck as cards: three digits each, for the rank and the suit."""
    found = re.search(r"[0-9]{100,}", re.sub(r"(?<=\b[0-9]{3})[ ,](?=[0-9]{3}\b)", "", line))
    if not found:
        return None
    if len(found[0]) != _DIGITS_OF_A_DECK:
        reason = say("a deck in digits has 156 of them, not {found}.", found=len(found[0]))
        raise fault(number, reason)
    cards = []
    for digits in re.findall("...", found[0]):
        rank, suit = int(digits[:2]), int(digits[2]) - 1
        if not (0 < rank <= KING and suit in SUITS):
            reason = say(
                "{text} is not a card: ranks run from 01 to 13, and suits from 1 to 4.", text=digits
            )
            raise fault(number, reason)
        cards.append(str(Card(rank, suit)))
    return " ".join(cards)
