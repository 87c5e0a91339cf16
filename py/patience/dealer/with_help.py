"""The dealer's parts that play does not need. The page loads them once play has begun."""

from __future__ import annotations

from patience.dealer.editing.consulting import Consulting
from patience.dealer.editing.editor import Editor
from patience.dealer.past_games import PastGames
from patience.dealer.rival import Rival
from patience.dealer.rivals_game import RivalsGame
from patience.help.coach import Coach
from patience.help.cost import HelpCost
from patience.help.hints import Hints
from patience.help.lessons.tutor import Tutor
from patience.help.progress.drills import Drilling
from patience.help.progress.studies import Studies
from patience.help.prover import Prover
from patience.help.replay import Replay, Solutions
from patience.help.review import Reviewer, SecondTry
from patience.table.table import Table


class Help:
    def __init__(self, table: Table, prover: Prover, rival: Rival) -> None:
        cost = self.cost = HelpCost(table)
        replay = self.replay = Replay(table, cost)
        self.drilling = Drilling(table, cost)
        self.studies = Studies(table.player)
        self.hints = Hints(table, prover, cost)
        self.solutions = Solutions(table, prover, replay, cost)
        self.rivals_game = RivalsGame(table, rival, replay, cost)
        self.reviewer = Reviewer(table, prover, replay, cost)
        self.tutor = Tutor(table, prover, self.reviewer.way_back)
        self.past_games = PastGames(table, replay, self.reviewer)
        self.second_try = SecondTry(table, prover, replay)
        self.coach = Coach(table, prover, cost)
        self.editor = Editor(table.player)
        self.consulting = Consulting(self.editor, cost)
