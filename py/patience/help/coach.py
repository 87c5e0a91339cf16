"""The coach, who says after each move how the game stands, and the way back to a winnable one."""

from __future__ import annotations

from patience.engines.solver import DEFAULT_LIMIT
from patience.help.analysis import Analysis
from patience.help.claims import Blame, Claim, Fact, telling
from patience.help.cost import HelpCost, Stake
from patience.help.knowledge import Prospect
from patience.help.part import Buttons, Part
from patience.help.prover import Prover
from patience.help.questions import Question
from patience.table.messages import GO_BACK, NEW_DEAL, Choice, Message
from patience.table.table import Table
from patience.words import say, say_as

_DECLINED_KEPT = 20
_ACCEPT = Choice(say_as("button", "Use the coach"), "use-coach")
_DECLINE = Choice(say_as("button", "Not in this game"), "decline-coach")


class Coach(Part):
    """The setting only offers the coach. It speaks in a game once the player has let it in."""

    def __init__(self, table: Table, prover: Prover, cost: HelpCost) -> None:
        self._table = table
        self._prover = prover
        self._cost = cost
        self._attempt = ""  # the one that the next three are about
        self._stake: Stake | None = None
        self._is_let_in = False
        self._is_counted = False
        self._last_uncoached = ""  # the game that was on the table while the coach was off
        self._is_going_back = False

    @property
    def is_offered(self) -> bool:
        table = self._table
        return (
            table.player.settings.is_on("coach")
            and table.permissions.allows_help
            and table.is_in_play
            and table.attempt.key not in self._declined
        )

    @property
    def is_active(self) -> bool:
        return self.is_offered and self._is_let_in

    def buttons(self) -> Buttons:
        return {"use-coach": self._let_in, "decline-coach": self._decline, "go-back": self._go_back}

    def follow(self) -> None:
        self._is_going_back = False

    def _let_in(self) -> None:
        self._keep_declined([key for key in self._declined if key != self._table.attempt.key])
        self._look_at_game()
        self._cost.agree(self._stake)
        self._is_let_in = True

    def _decline(self) -> None:
        self._keep_declined([*self._declined, self._table.attempt.key][-_DECLINED_KEPT:])

    @property
    def _declined(self) -> list[str]:
        """The keys of the latest games in which the player has turned the coach down."""
        keys = self._table.player.notes("coach").get("declined")
        return keys if isinstance(keys, list) else []

    def _keep_declined(self, keys: list[str]) -> None:
        if keys != self._declined:
            self._table.player.note("coach", "declined", keys)

    def note_switched_on(self) -> None:
        """The switch has its own warning, which is enough unless a game would become practice."""
        self._attempt = ""
        if self._table.is_in_play and not self._cost.stake():
            self._let_in()

    def _go_back(self) -> None:
        """Only help offers this, so it is not counted again."""
        table = self._table
        if table.is_in_play and table.attempt.is_aided and table.permissions.allows_help:
            self._is_going_back = True
            table.say(Message(say("Looking for the last winnable position…")))

    def question(self) -> Question | None:
        if not (self._is_going_back or self.is_active):
            return None
        judgement = self._prover.judgement()
        if self._is_going_back:
            return judgement.next_question()
        if judgement.is_lost:
            return self._analysed().question_on_loss(with_reason=False)
        return self._prover.knowledge.question(self._table.position, DEFAULT_LIMIT)

    def update(self) -> None:
        if not self.is_offered:
            self._attempt = ""
            self._last_uncoached = self._table.attempt.name if self._table.is_open else ""
        else:
            self._look_at_game()
            if self._is_let_in and not self._is_counted and not self._tells_nothing_new:
                self._is_counted = True
                self._cost.count_coaching()
        if self._is_going_back and not self.question():
            self._arrive()

    def message(self) -> Message | None:
        attempt = self._table.attempt
        if not self.is_offered:
            return None
        cost = self._stake.words if self._stake else _AIDED
        if not self._is_let_in:
            return Message(cost, (_ACCEPT, _DECLINE))
        prospect = self._prover.judgement().prospect
        if self._tells_nothing_new and not attempt.was_coached:
            return telling(prospect, cost, choices=(_DECLINE,), tone="good")
        if prospect is Prospect.WINNABLE:
            return telling(prospect, tone="good")
        if prospect is Prospect.UNDECIDED:
            return telling(prospect)
        if prospect is Prospect.NEVER:
            return telling(prospect, tone="bad")
        loss = self._analysed().loss()
        verdict = loss.verdict if loss and loss.verdict.kind is not Blame.NOT_JUDGED else None
        return telling(prospect, verdict, choices=(GO_BACK,), tone="bad")

    def _analysed(self) -> Analysis:
        attempt = self._table.attempt
        positions = attempt.positions[: attempt.cursor + 1]
        return Analysis(self._prover.knowledge, positions, attempt.moves)

    @property
    def _tells_nothing_new(self) -> bool:
        """Before the first move of a listed deal, everybody knows that it can be won."""
        attempt = self._table.attempt
        is_listed = self._table.player.deals.rating(attempt.game, attempt.origin.deal)
        return bool(is_listed) and not attempt.is_started and not attempt.cursor

    def _look_at_game(self) -> None:
        attempt = self._table.attempt
        if attempt.name != self._attempt:
            self._attempt, self._is_counted = attempt.name, False
            self._stake = self._cost.stake()
            is_fresh = not attempt.is_started and attempt.name != self._last_uncoached
            is_harmless = (
                attempt.was_coached or attempt.is_practice or is_fresh or self._tells_nothing_new
            )
            self._is_let_in = is_harmless and not self._stake

    def _arrive(self) -> None:
        table, judgement = self._table, self._prover.judgement()
        self._is_going_back = False
        steps = table.attempt.cursor - judgement.last_winnable
        if judgement.first_lost == 0:
            table.say(telling(Prospect.NEVER, choices=(NEW_DEAL,), tone="bad"))
        elif judgement.last_winnable < 0:
            text = say("We found no earlier point where you could still win.")
            table.say(Message(text, (NEW_DEAL,), "bad"))
        elif steps:
            table.go_back(judgement.last_winnable)
            table.say(telling(Claim(Fact.WENT_BACK, number=steps), tone="good"))
        else:
            table.say(telling(Prospect.WINNABLE, tone="good"))


_AIDED = say("With the coach on, a win counts as a win with help.")
