"""Prints what a game says in one language, with real cards and counts in its sentences.

python -m tools.proofread LANG [GAME...] [--english]
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from random import Random

from babel import Locale
from babel.messages import Catalog
from babel.numbers import format_decimal

from patience.dealer import Dealer
from patience.errors import PatienceError
from patience.games import GAMES, SiteGame, get_game
from patience.help import worker
from patience.narration.piles import read_pile, summarise_pile
from patience.play.deal_list import DealList
from patience.record.player import Player, Time
from patience.rules.notation import HOME, Move
from patience.rules.position import Position
from patience.screening.line_code import decode_line
from patience.screening.proofs import read_proofs
from patience.site.sources import source_root
from patience.site.translation.catalogues import compiled
from patience.site.translation.extract import template
from patience.table.events import Announced, Event
from patience.words import Language, Words
from tools.memory import MemoryDatabase, MemoryStorage

_USUAL_GAMES = ("castle", "klondike-easy")
_ALIKE = 4  # sentences printed from one message
_LOOK_EVERY = 6  # moves
_MOST_BLUNDERS = 25


class PoLanguage(Language):
    def __init__(self, path: Path, messages: Catalog) -> None:
        super().__init__(compiled(path, messages), path.stem.replace("_", "-"))
        self._locale = Locale.parse(path.stem)

    def plural_category(self, count: int) -> str:
        return str(self._locale.plural_form(count))

    def number(self, number: float) -> str:
        return format_decimal(number, locale=self._locale)


class _Listener:
    """Sits at a table, and notes all that is shown or announced."""

    def __init__(self, game: SiteGame, deal: object) -> None:
        self.said: list[Words] = []
        deals = DealList((source_root() / "data" / "winnable.json").read_text(encoding="utf-8"))
        day = date(2027, 1, 31)
        time = Time(lambda: 0.0, lambda: 0, lambda: day, lambda _: day)
        self.dealer = Dealer(
            Player(MemoryStorage(), MemoryDatabase(), deals, time, Random(1)), self._note
        )
        self.dealer.add_help()
        self.dealer.open_address(lambda: {"game": game.id, "deal": str(deal)})

    def press(self, button: str) -> None:
        self.dealer.press(button)
        while question := self.dealer.question():
            request = worker.encode_request(question, 1000)
            while not (reply := worker.handle(request)):
                pass
            self.dealer.answer(question, worker.decode(reply))

    def _note(self, events: list[Event]) -> None:
        self.said += [event.words for event in events if isinstance(event, Announced)]
        if scene := self.dealer.scene:
            shown = [scene.deal_name, scene.message.text, scene.timeline and scene.timeline.label]
            shown += [choice.label for choice in scene.message.choices]
            self.said += [words for words in shown if words]


def sentences(game: SiteGame) -> list[Words]:
    """Of a game that is won, with hints and refusals, and of one that is spoilt and reviewed."""
    proof = min(read_proofs(source_root() / "data", game.id).proofs[:30], key=lambda p: len(p.line))
    winner, loser = _Listener(game, proof.deal), _Listener(game, proof.deal)
    for number, move in enumerate(decode_line(proof.line)):
        position = winner.dealer.attempt.position
        if game.is_won(position):
            break
        if number % _LOOK_EVERY == 0:
            _look_around(winner, game, with_hint=number < 5 * _LOOK_EVERY)
        winner.dealer.play(move)

    random = Random(1)
    for _ in range(_MOST_BLUNDERS):
        if moves := game.legal_moves(loser.dealer.attempt.position):
            loser.dealer.play(random.choice(moves))
    for button in ("undo", "redo", "review", *["step-back"] * 5):
        loser.press(button)
    return [words for words in dict.fromkeys(winner.said + loser.said) if words.english]


def _look_around(listener: _Listener, game: SiteGame, *, with_hint: bool) -> None:
    position = listener.dealer.attempt.position
    for pile in game.piles:
        listener.said += [summarise_pile(game, position, pile), read_pile(game, position, pile)]
    listener.said += _refusals(game, position)
    if with_hint and game.offers_hint:
        listener.press("hint")


def _refusals(game: SiteGame, position: Position) -> Iterator[Words]:
    for source in game.piles:
        for target in (*game.piles, HOME):
            for size in (1, 2):
                if reason := game.refusal(position, Move(source, target, size)):
                    yield reason


def _varied(said: list[Words]) -> Iterator[Words]:
    """A few from each message, spread over the game."""
    alike: dict[object, list[Words]] = {}
    for words in said:
        alike.setdefault(_messages(words), []).append(words)
    for group in alike.values():
        yield from group[:: -(-len(group) // _ALIKE)]


def _messages(words: Words) -> object:
    parts = [part for part in words.values.values() if isinstance(part, Words)]
    return words.text if "{" in words.text or not parts else frozenset(map(_messages, parts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("language", help="such as de or pt_BR, or the path of a PO file")
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"any of {', '.join(GAMES)}")
    parser.add_argument("--english", action="store_true", help="print the English under each")
    options = parser.parse_args()
    path = Path(options.language)
    if path.suffix != ".po":
        path = source_root() / "locale" / f"{options.language.replace('-', '_')}.po"
    try:
        language = PoLanguage(path, template(source_root()))
        games = [get_game(name) for name in options.games or _USUAL_GAMES]
    except (OSError, PatienceError) as error:
        sys.exit(f"proofread: {error}")
    for words in _varied([words for game in games for words in sentences(game)]):
        print(words.spoken_in(language) + (f"\n    {words.english}" if options.english else ""))


if __name__ == "__main__":
    main()
