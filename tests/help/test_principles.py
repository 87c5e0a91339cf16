"""Principles: which games have them, that they never peek, and that what they say is true."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from bench.casual import Casual, plausible_moves
from engine.mixes import mix
from patience import GAMES, parse_layout
from patience.engines.seen import as_seen
from patience.help.principles import PRINCIPLES, broken, principles_of, slip_of
from patience.help.principles.view import View
from patience.rules.cards import KING, UNKNOWN, Card
from patience.rules.notation import DRAW, HOME, STOCK_MOVES, WASTE, parse_move, parse_moves

MEASURED = [
    *("klondike-easy", "klondike-medium", "freecell", "spider-2", "castle"),
    *("pyramid", "tripeaks", "golf", "yukon"),
]


def ids(game):
    return [principle.id for principle in principles_of(game)]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_has_a_few(game):
    assert (3 if game.id in MEASURED else 1) <= len(ids(game)) <= 6


def test_they_follow_the_rules_and_not_the_name():
    easy, medium, freecell = GAMES["klondike-easy"], GAMES["klondike-medium"], GAMES["freecell"]
    assert ids(easy.varied(stock=medium.stock)) == ids(medium) != ids(easy)
    assert "king" not in ids(easy.varied(spaces=freecell.spaces))
    assert ids(GAMES["citadel"]) == ids(GAMES["castle"])
    assert set(ids(GAMES["seahaven"])) == set(ids(freecell)) - {"space"}


def random_game(game, seed, length):
    """Each position as it is and as it was seen."""
    random, history = Random(seed), [game.deal(seed)]
    while len(history) < length and (moves := game.moves(history[-1])):
        yield history[-1], as_seen(game, history)
        history.append(game.apply_unchecked(history[-1], random.choice(moves)))


def casual_game(game, seed):
    player = Casual(game, game.deal(seed), seed)
    player.wins(principles_of(game)[: seed % 2 * 6])
    history = game.replay(game.deal(seed), player.moves[:140])
    return [(history[at], as_seen(game, history[: at + 1])) for at in range(0, len(history), 2)]


@cache
def slips():
    """Of every legal move, in games of each kind and under rules mixed at random."""
    positions = [
        (game, *pair)
        for game in map(GAMES.get, MEASURED)
        for seed in range(1, 7 if game.id != "spider-2" else 3)
        for pair in (*casual_game(game, seed), *random_game(game, seed, 10))
    ]
    for game in (mix(seed)[0] for seed in range(60)):
        positions += [(game, *pair) for pair in list(random_game(game, 1, 24))[::4]]
    found = []
    for game, position, seen in positions:
        view = View(game, seen, game.moves(seen))
        for move in game.moves(position)[-25:]:
            for principle in principles_of(game):
                if slip := slip_of(principle, view, move):
                    found.append((Scene(game, position, seen, move), principle, slip))
    return found


class Scene:
    """Answers from the rules alone, with none of the principles' code."""

    def __init__(self, game, position, seen, move):
        self.game, self.before, self.seen, self.move = game.at(position), position, seen, move
        self.after = game.apply_unchecked(position, move)

    def head(self, move):
        cards = self.before.cards_at(move.source)
        return cards[-move.size if move.source in self.game.columns else -1]

    def is_moved(self, card):
        return self.move not in STOCK_MOVES and self.head(self.move) == card

    def ways(self, card):
        """The legal moves of a card, and where each leads."""
        moves = [m for m in self.game.moves(self.before) if m not in STOCK_MOVES]
        return [
            (m, self.game.apply_unchecked(self.before, m)) for m in moves if self.head(m) == card
        ]

    def turned(self, after):
        return sum(self.before.hidden) - sum(after.hidden)

    def heads(self):
        return [c[h] for c, h in zip(self.before.columns, self.before.hidden, strict=True) if h]

    def is_due(self, card):
        piles = (
            self.before.cards_at(pile) for pile in self.game.foundations if pile[1] == str(card)[1]
        )
        return self.game.home.builds_up and self.before.height_of(card) - 1 in map(len, piles)

    def can_settle(self, card):
        tops = (cards[-1] for cards in self.after.columns if cards)
        return self.is_due(card) or any(self.game.builds_on(card, top) for top in tops)

    def is_uncovered(self, card):
        return self.before.cards_at(self.move.source)[-self.move.size - 1] == card

    def fills_space(self):
        return self.move.target in self.game.columns and not self.before.cards_at(self.move.target)

    def place(self, card):
        return self.before.columns.index((card,))

    def behind(self, place):
        covered = [at for at, covers in enumerate(self.game.places.covers) if place in covers]
        return {*covered, *(further for at in covered for further in self.behind(at))}

    def run_after(self, first):
        """How many cards can go in one run, up to six."""
        reached, length = [self.game.apply_unchecked(self.seen, first)], 0
        while reached and length < 6:
            moves = ((at, move) for at in reached for move in self.game.home_moves(at))
            reached, length = [self.game.apply_unchecked(*pair) for pair in moves], length + 1
        return length

    def hosts_left(self, card):
        left = Counter(self.game.deck) - Counter(self.before.waste)
        return sum(count for other, count in left.items() if self.game.home.joins(card, other))

    def next_pass(self, position):
        cards = position.waste + position.stock
        return cards[2::3] + cards[-1:]

    def is_stranded(self, card):
        place = self.place(card)
        hopeless = self.behind(place) | {p for p in range(28) if place in self.behind(p)}
        partners = [other for other in self.after.cards_in_play() if other.rank + card.rank == KING]
        return all((c,) in self.after.columns and self.place(c) in hopeless for c in partners)

    def can_clear(self, position, pile):
        moves = [m for m in self.game.moves_from(position, pile) if m.size == 1]
        moves = [m for m in moves if m.target == HOME or position.cards_at(m.target)]
        afters = (self.game.apply_unchecked(position, move) for move in moves)
        is_clear = not position.cards_at(pile) or position.reserve != self.before.reserve
        return is_clear or any(self.can_clear(after, pile) for after in afters)

    def suited(self, cards):
        run = [Card(cards[-1].rank + n, cards[-1].suit) for n in range(KING)]
        return next((n for n, card in enumerate(cards[::-1][:KING]) if card != run[n]), len(cards))


# By the start of each sentence, what must hold if it is said.
TRUTHS = {
    "The {card} could have moved and turned": lambda s, card: (
        not s.turned(s.after)
        and any(s.before.hidden_at(m.source) > a.hidden_at(m.source) for m, a in s.ways(card))
    ),
    "The {card} hid more": lambda s, card, other: (
        s.is_moved(other)
        and any(
            s.before.hidden_at(m.source) > s.before.hidden_at(s.move.source)
            for m, _ in s.ways(card)
        )
    ),
    "At home, the": lambda s, card, rider: (
        s.is_moved(card) and s.move.target == HOME and s.game.builds_on(rider, card)
    ),
    "The {card} went home while": lambda s, card: (
        s.is_moved(card)
        and s.move.target == HOME
        and any(s.game.builds_on(other, card) for other in s.after.cards_in_play())
    ),
    "That emptied a column": lambda s: (
        not s.after.cards_at(s.move.source)
        and sum(card.rank == KING for card in (*s.heads(), *s.before.waste[-1:]))
        < s.after.columns.count(()) + s.fills_space()
    ),
    "The {king} took the last": lambda s, king, card: (
        s.is_moved(king)
        and s.fills_space()
        and s.before.columns.count(()) == 1
        and not s.game.builds_on(card, king)
    ),
    "No card that lay": lambda s, card: (
        s.is_moved(card) and not any(s.game.builds_on(head, card) for head in s.heads())
    ),
    "Taking the {card} shifted": lambda s, card, wanted: (
        s.is_moved(card)
        and wanted in s.seen.cards_in_play()
        and s.next_pass(s.before).count(wanted) > s.next_pass(s.after).count(wanted)
    ),
    "Taking the {card} turned up nothing": lambda s, card: (
        s.is_moved(card) and s.move.source == WASTE and s.before.stock and not s.turned(s.after)
    ),
    "The {card} could have been played before": lambda s, card: (
        s.move in STOCK_MOVES and s.ways(card)
    ),
    "That only uncovered the {card}, which could neither": lambda s, card: (
        s.is_uncovered(card)
        and not s.is_due(card)
        and not any(s.game.builds_on(head, card) for head in s.heads())
    ),
    "The {card} would have made a longer run": lambda s, card, under: (
        card == (under.rank - 1, under.suit)
        and any(s.before.cards_at(m.target)[-1:] == (under,) for m, _ in s.ways(card))
    ),
    "The {card} wanted the same": lambda s, card: any(
        move.target == s.move.target and move != s.move for move, _ in s.ways(card)
    ),
    "The {card} filled an empty": lambda s, card: (
        s.is_moved(card) and s.fills_space() and not s.turned(s.after)
    ),
    "The {card} was wanted at home": lambda s, card: s.is_due(card),
    "That put another card": lambda s, card: (
        s.is_due(card) and card in s.before.cards_at(s.move.target)
    ),
    "That only uncovered the {card}, which could not": lambda s, card: (
        s.is_uncovered(card) and not s.can_settle(card)
    ),
    "The {card} took the last free": lambda s, card: (
        s.is_moved(card) and all(s.after.cells) and not all(s.before.cells)
    ),
    "The {card} already had": lambda s, card, under: (
        s.is_moved(card) and s.is_uncovered(under) and s.game.builds_on(card, under)
    ),
    "The {card} is higher": lambda s, card: (
        s.fills_space()
        and s.before.height_of(card) > s.before.height_of(s.head(s.move))
        and any(m.target == s.move.target for m, _ in s.ways(card))
    ),
    "Starting with the": lambda s, card: any(
        s.can_clear(after, move.source) for move, after in s.ways(card) if move.source[0] == "t"
    ),
    "The {card} would have begun": lambda s, card: any(
        s.run_after(move) > s.run_after(s.move) for move, _ in s.ways(card)
    ),
    "The {card} lay in a longer": lambda s, card: any(
        len(s.before.cards_at(m.source)) > len(s.before.cards_at(s.move.source))
        for m, _ in s.ways(card)
    ),
    "The {card} could have gone": lambda s, card: (
        card.rank in (1, KING) and any(m.target == WASTE for m, _ in s.ways(card))
    ),
    "That spent the": lambda s, card, other: (
        s.is_moved(card) and s.move.target == WASTE and s.game.home.joins(other, card)
    ),
    "Fewer cards were left": lambda s, card, other: (
        s.is_moved(other) and s.hosts_left(card) < s.hosts_left(other)
    ),
    "The {card} would have turned up more": lambda s, card: any(
        s.turned(after) > s.turned(s.after) for _, after in s.ways(card)
    ),
    "The {card} lay in a lower": lambda s, card: (
        s.game.places.spots[s.place(card)][1] > s.game.places.spots[s.place(s.head(s.move))][1]
    ),
    "That took the last partner": lambda s, card: s.is_stranded(card),
    "That spent a partner": lambda s, card: (
        (card,) in s.after.columns
        and any(s.before.cards_at(pile)[-1].rank + card.rank == KING for pile in s.move[:2])
    ),
    "The {card} could have left": lambda s, card: (
        (card,) in s.after.columns
        and any(f"p{s.place(card) + 1}" in move for move in s.game.moves(s.before))
    ),
    "The {card} covered more": lambda s, card, other: (
        (other,) not in s.after.columns
        and len(s.behind(s.place(card))) > len(s.behind(s.place(other)))
    ),
}


def test_every_sentence_is_true_and_each_is_met():
    said, broken_ids = set(), set()
    for scene, principle, slip in slips():
        [start] = [start for start in TRUTHS if slip.words.text.startswith(start)]
        where = f"{slip.words.english} {scene.move}\n{scene.before}"
        assert TRUTHS[start](scene, **slip.words.values), where
        said.add(start)
        broken_ids.add(principle.id)
    assert (said, broken_ids) == (set(TRUTHS), set(PRINCIPLES))


def test_no_unseen_card_is_named():
    for scene, _, slip in slips():
        named = {*slip.cards, *slip.words.values.values()}
        assert named <= set(scene.seen.cards_in_play()) - {UNKNOWN} or scene.move.source[0] == "f"


TWINS = """
Talon: AC AD AH AS 2C 2D 2H 2S 3C 3D 3H 3S 4D 4H 5C 5S 5D 6C 6D 6H 6S 7C 7D 7H
<8C> 4S
<8D> <8H> <8S> 4C
<9C> <9D> 5H
<9H> <9S> <TC> 7S
<TD> <TH> <TS> <JC> KC
<JD> <JH> <JS> <QC> KD
<QD> <QH> <QS> <KH> KS
"""


def test_a_breach_is_named_only_if_the_better_plan_keeps_the_principle():
    game = GAMES["klondike-easy"]
    seen, move = as_seen(game, [parse_layout(game, TWINS)]), parse_move("t1-t3")
    breach = broken(game, seen, move, parse_moves("draw t2-t3"))
    assert breach == broken(game, seen, move)
    assert breach.principle.id == "turn-up"
    assert breach.words.english == "The 4 of clubs hid more cards than the 4 of spades."
    assert broken(game, seen, move, [DRAW]) is None
    assert broken(game, seen, parse_move("t2-t3")) is None


@pytest.mark.parametrize("game", [GAMES[name] for name in MEASURED], ids=MEASURED)
def test_the_simulated_player_weighs_only_legal_moves(game):
    for position, _ in casual_game(game, 1):
        assert set(plausible_moves(game, position)) <= set(game.moves(position))


@pytest.mark.parametrize("name", ["freecell", "pyramid", "tripeaks", "yukon"])
def test_the_simulated_player_wins_more_with_them(name):
    game = GAMES[name]
    players = [Casual(game, game.deal(deal), deal) for deal in range(1, 61)]
    gains = [player.wins(principles_of(game)) - player.wins() for player in players]
    assert sum(gains) >= 5
