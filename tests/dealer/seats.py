"""A dealer with a browser's storage and a solver that answers on the spot."""

from functools import cache
from urllib.parse import parse_qsl

from patience.dealer import Dealer
from patience.help import worker
from patience.help.lessons.syllabus import Syllabus
from patience.rules.notation import format_moves, parse_moves
from patience.site.sources import source_root
from patience.table.events import Announced, SetOff, Shifted
from record.tabs import Tab


@cache
def syllabus():
    return Syllabus((source_root() / "data" / "exercises.json").read_text())


class Seat:
    """One tab. As in a page, questions and answers pass through the worker's text, and a move is
    spread over frames. They are drawn at once, unless `is_slow` leaves them to `draw_frame`.
    """

    def __init__(self, query="", moves=(), storage=None, with_help=True):
        self.player = Tab(storage)
        self.events = []
        self.is_slow = self._is_frame_due = False
        self.dealer = Dealer(self.player, self._show)
        if with_help:
            self.dealer.add_help()
            self.dealer.syllabus = syllabus()
        self.go(query, moves)

    def _show(self, events):
        self.events += events
        if any(isinstance(event, SetOff | Shifted) for event in events):
            self._is_frame_due = True
            if not self.is_slow:
                self.draw_frame()

    def draw_frame(self):
        if self._is_frame_due:
            self._is_frame_due = False
            self.dealer.catch_up()
        return self

    def go(self, query, moves=()):
        opening = (
            {"moves": moves if isinstance(moves, str) else format_moves(moves)} if moves else {}
        )
        self.dealer.open_address(lambda: dict(parse_qsl(query, keep_blank_values=True)) | opening)
        return self

    def sync(self):
        """As the page does soon after a game ends or is opened, and when it is shown again."""
        self.player.synced()
        self.dealer.follow_record()
        return self

    def import_(self, text):
        self.dealer.save()
        news = self.player.import_(text)
        self.dealer.follow_record()
        return news

    def another_tab(self, query=""):
        return Seat(query, storage=self.player.storage)

    def reloaded(self):
        self.dealer.set_absent("hidden", True)
        parameters = self.scene.origin.parameters()
        seat = self.another_tab()
        seat.dealer.open_address(lambda: parameters)
        return seat

    @property
    def scene(self):
        return self.dealer.scene

    @property
    def attempt(self):
        return self.dealer.attempt

    @property
    def text(self):
        return str(self.scene.message.text or "")

    @property
    def choices(self):
        return [str(choice.label) for choice in self.scene.message.choices]

    def heard(self):
        """What was announced since this was last asked."""
        said = [str(event.words) for event in self.events if isinstance(event, Announced)]
        self.events.clear()
        return " ".join(said)

    def play(self, moves):
        for move in parse_moves(moves) if isinstance(moves, str) else moves:
            before = self.scene.position
            self.dealer.play(move)
            assert self.scene.position != before, self.text
        return self

    def press(self, *buttons):
        for button in buttons:
            self.dealer.press(button)
        return self

    def choose(self, label):
        """Presses a choice of the message."""
        return self.press(self.scene.message.choices[self.choices.index(label)].action)

    def turn_on(self, *settings):
        for name in settings:
            self.dealer.choose(name, "on")
        return self

    def think(self, until=lambda seat: False):
        """Answers the dealer's questions, until it has none or `until` holds."""
        while not until(self) and (question := self.dealer.question()):
            self.dealer.answer(question, answer_to(question))
        return self

    def hint(self):
        """Waits for the hint itself, and no longer."""
        self.press("hint")
        return self.think(lambda seat: "Looking for" not in seat.text)


_answers = {}


def answer_to(question):
    request = worker.encode_request(question, 1000)
    while not _answers.get(request):
        _answers[request] = worker.handle(request)
    return worker.decode(_answers[request])
