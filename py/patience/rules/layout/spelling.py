"""The words of layout text, as people spell them."""

from __future__ import annotations

from patience.errors import LayoutError, quoted
from patience.rules.cards import KING, RANK_LETTERS, SUIT_LETTERS, UNKNOWN, Card
from patience.rules.layout.parts import Entry, Where, fault
from patience.words import say

# What keyboards, editors and spreadsheets write, and what it stands for.
PLAIN = str.maketrans(
    dict(zip("♣♧♦♢♥♡♠♤", "CCDDHHSS", strict=True))
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys(",;|\"'`\u2018\u2019\u201c\u201d\x1a", " ")
    | dict.fromkeys("\ufeff\ufe0e\ufe0f\u200b\u200e\u200f\u2060", "")
)
_RANKS = {letter: rank for rank, letter in enumerate(RANK_LETTERS, 1)} | {"10": 10}
HEIGHTS = _RANKS | {str(height): height for height in range(KING + 1)}
CARDS = {
    spelling: Card(rank, suit)
    for rank_text, rank in _RANKS.items()
    for suit, letter in enumerate(SUIT_LETTERS)
    for spelling in (rank_text + letter, letter + rank_text)
}
NO_CARD = ("-", "--", "*", "EMPTY", "(EMPTY)")
UNSEEN = str(UNKNOWN)


def words_of(text: str) -> list[str]:
    return text.replace("<", " ").replace(">", " ").split()


def is_slot(word: str) -> bool:
    return word.upper() in CARDS or word.upper() in NO_CARD or word == UNSEEN


def is_prose(words: list[str]) -> bool:
    """Are cards in the minority? In a sentence, "as" and "ah" are not aces."""
    cards = sum(word.upper() in CARDS for word in words)
    return sum(not is_slot(word) for word in words) > cards


def read_slots(line: int, text: str) -> tuple[Entry | None, ...]:
    slots: list[Entry | None] = []
    face_down = False
    unpaired = say("each < needs its >, as in <7H>.")
    for word in text.replace("<", " < ").replace(">", " > ").split():
        if word not in ("<", ">"):
            slots.append(read_slot(line, word, face_down))
        elif face_down == (word == "<"):
            raise fault(line, unpaired)
        else:
            face_down = not face_down
    if face_down:
        raise fault(line, unpaired)
    return tuple(slots)


def read_slot(line: int, word: str, is_face_down: bool = False) -> Entry | None:
    if not is_slot(word):
        raise not_a_card(line, word)
    if word.upper() in NO_CARD:
        return None
    return Entry(CARDS.get(word.upper(), UNKNOWN), line, is_face_down)


def foundation_in(word: str) -> tuple[int, int] | None:
    """The suit and height that a word like H-5 or 5H gives."""
    if card := CARDS.get(word.upper()):
        return card.suit, card.rank
    suit, _, height = word.upper().partition("-")
    if len(suit) != 1 or suit not in SUIT_LETTERS or height not in HEIGHTS:
        return None
    return SUIT_LETTERS.index(suit), HEIGHTS[height]


def not_a_card(where: Where, word: str) -> LayoutError:
    text = quoted(word)
    if word.endswith(":"):
        labels = say(
            "{text} is not a label: use Talon, Waste, Pass, Foundations or Freecells.", text=text
        )
        return fault(where, labels)
    return fault(
        where, say("{text} is not a card: write rank and suit, like 7H, TS or 10S.", text=text)
    )
