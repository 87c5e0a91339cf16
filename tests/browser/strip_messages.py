"""What the message strip says, gathered from the dealer without a browser."""

from random import Random
from urllib.parse import urlencode

from dealer.seats import Seat, syllabus
from patience.games import GAMES
from patience.table.messages import DISMISS
from record.tabs import listed

_REVIEWED = ("castle", "golf", "klondike-easy")
_LONGEST = 12  # of the messages with each set of choices


def every_message():
    """Those shown during play, and those of a review or a solution."""
    in_play, in_replay = set(), set()

    def note(seat):
        (in_replay if seat.scene.timeline else in_play).add(seat.scene.message[:2])
        return seat

    for game in GAMES.values():
        seat = note(Seat(f"game={game.id}&deal={listed(game).deal}"))
        for pile in game.piles:
            seat.dealer.drop(game.tableau[-1], 1, [pile])
            note(seat)
        note(seat.press("watch"))
        for entry in syllabus().entries(game, "lesson"):
            note(seat.go(urlencode(entry.origin().parameters())))
    for game in map(GAMES.get, _REVIEWED):
        seat, random = Seat(f"game={game.id}&deal={listed(game).deal}"), Random(1)
        for number in range(30):
            if number < 3:
                note(seat.hint())
            if moves := game.legal_moves(seat.scene.position):
                seat.dealer.play(random.choice(moves))
        note(seat.press("review").think(lambda seat: "Try again from here" in seat.choices))
        for _ in range(3):
            note(seat.think(lambda seat: "…" not in seat.text))
            actions = [choice.action for choice in seat.scene.message.choices]
            if onward := [it for it in actions if it in seat.dealer.buttons and it != "try-again"]:
                seat.press(onward[0])
    return in_play, in_replay


def longest(messages, language):
    """Each as its text and its buttons' labels. Dismiss has none."""
    by_choices = {}
    for text, choices in messages:
        labels = tuple("" if it == DISMISS else it.label.spoken_in(language) for it in choices)
        by_choices.setdefault(labels, set()).add(text.spoken_in(language) if text else "")
    return [
        [text, list(labels)]
        for labels, texts in by_choices.items()
        for text in sorted(texts, key=len)[-_LONGEST:]
    ]
