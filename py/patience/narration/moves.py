"""Moves, piles and times in plain words, for hints, screen readers and the command line."""

from __future__ import annotations

from collections.abc import Sequence

from patience.games import Game, Position
from patience.rules.card_names import SUIT_NAMES
from patience.rules.cards import KING
from patience.rules.notation import DRAW, FOUNDATIONS, HOME, RECYCLE, STOCK, WASTE, Move
from patience.rules.pile_names import pile_name


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def duration(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def pile_title(pile: str) -> str:
    return capitalised(pile_name(pile).english.removeprefix("the "))


def name_run(position: Position, pile: str, size: int) -> str:
    """A pile's top `size` cards: "the 7 of clubs and the 2 cards on it"."""
    card = position.cards_at(pile)[-size]
    rest = "" if size == 1 else f" and the {'card' if size == 2 else f'{size - 1} cards'} on it"
    return f"the {card.name}{rest}"


def describe_move(game: Game, position: Position, move: Move) -> str:
    """A legal move as an instruction, without a full stop."""
    if move == DRAW:
        return "Draw from the stock"
    if move == RECYCLE:
        return "Turn the waste over"
    cards = name_run(position, move.source, move.size)
    return f"Move {cards} from {pile_name(move.source).english} to {pile_name(move.target).english}"


def describe_hint(game: Game, position: Position, line: Sequence[Move]) -> str:
    """The first move of a line, and what it is for."""
    return f"{describe_move(game, position, line[0])}: {_purpose(game, position, line)}."


def _purpose(game: Game, position: Position, line: Sequence[Move]) -> str:
    move = line[0]
    if move in (DRAW, RECYCLE):
        return _purpose_of_turning(game, position, line)
    after = game.apply_unchecked(position, move)
    left = position.cards_at(move.source)[: -move.size]
    if game.is_won(after):
        return "wins the game"
    if after.cards_home > position.cards_home + 1:
        return "completes a suit"
    if after.hidden != position.hidden:
        return "turns up a card"
    if not left and move.source[0] in "tc":
        return f"empties {pile_name(move.source).english}"
    for later in line[1:4]:
        if later in (DRAW, RECYCLE):
            break
        if later.source == move.source and left and later.size == 1:
            return f"frees the {left[-1].name}"
        if later.target in (move.source, move.target) and later.target != HOME:
            return f"makes a place for the {after.cards_at(later.source)[-later.size].name}"
        after = game.apply_unchecked(after, later)
    if move.target == HOME:
        return f"builds up the {SUIT_NAMES[position.cards_at(move.source)[-1].suit]}"
    return f"uncovers the {left[-1].name}" if left else "puts it in play"


def _purpose_of_turning(game: Game, position: Position, line: Sequence[Move]) -> str:
    if not game.draw_size:
        return "brings a new card to each column"
    for move in line:
        if move.source == WASTE and move != RECYCLE:
            return f"leads to the {position.waste[-1].name}"
        position = game.apply_unchecked(position, move)
    return "brings new cards into reach"


def announce_move(game: Game, before: Position, move: Move, after: Position) -> str:
    """What a move did, with every card that it turned up."""
    if move == RECYCLE:
        return f"Waste turned over. {summarise_pile(game, after, STOCK)}."
    if move == DRAW and game.draw_size:
        return f"Drew the {after.waste[-1].name}. {len(after.stock)} left in the stock."
    if move == DRAW:
        news = ["Dealt " + ", ".join(card.name for card in before.stock[: game.column_count])]
    else:
        cards = name_run(before, move.source, move.size)
        news = [f"{capitalised(cards)} to {pile_name(move.target).english}"]
    if after.cards_home > before.cards_home + 1:
        news.append("A suit is complete")
    for pile in game.columns:
        if after.hidden_at(pile) < before.hidden_at(pile):
            news.append(
                f"Turned up the {after.cards_at(pile)[-1].name} in {pile_name(pile).english}"
            )
        elif before.cards_at(pile) and not after.cards_at(pile):
            news.append(f"{pile_title(pile)} is empty")
    if move.source == WASTE and after.waste:
        news.append(f"The waste shows the {after.waste[-1].name}")
    return ". ".join(news) + "."


def passes_left(game: Game, position: Position) -> int | None:
    """How often the waste may still be turned over, or None if there is no limit."""
    return None if game.pass_limit is None else game.pass_limit - position.pass_number


def suits_done(game: Game, position: Position, pile: str) -> str:
    """Such as "3 of 8", on a foundation that takes its suit more than once."""
    cards = position.cards_at(pile)
    copies = game.deck.count(cards[0]) if cards and pile in FOUNDATIONS else 0
    return f"{len(cards) // KING} of {copies}" if copies > 1 else ""


def summarise_pile(game: Game, position: Position, pile: str) -> str:
    """A pile's name and its top card."""
    cards = position.cards_at(pile)
    if pile == STOCK:
        parts = [counted(len(cards), "card") if cards else "empty"]
        if (passes := passes_left(game, position)) is not None:
            parts.append(f"{counted(passes, 'pass', 'passes')} left")
        if RECYCLE in game.stock_moves(position):
            parts.append("recycle the waste")
    else:
        parts = [cards[-1].name if cards else "empty"]
        if len(cards) > 1 and pile not in FOUNDATIONS:
            parts.append(counted(len(cards), "card"))
        if done := suits_done(game, position, pile):
            parts.append(f"{done} complete")
    return f"{pile_title(pile)}: {', '.join(parts)}"


def read_pile(game: Game, position: Position, pile: str) -> str:
    """Everything that a sighted player sees of a pile, buried card first."""
    cards, hidden = position.cards_at(pile), position.hidden_at(pile)
    if not cards or pile not in (*game.columns, WASTE):
        return summarise_pile(game, position, pile) + "."
    shown = cards[-game.draw_size :] if pile == WASTE else cards[hidden:]
    names = [f"{hidden} face down"] * bool(hidden) + [card.name for card in shown]
    return f"{pile_title(pile)}: {', '.join(names)}."
