"""The dialogs, each filled afresh when it opens."""

from __future__ import annotations

from collections.abc import Callable

from patience.dealer import Dealer
from patience.table.events import Event
from patience.ui.dialogs.challenge import ChallengeDialog
from patience.ui.dialogs.daily import DailyDialog
from patience.ui.dialogs.embed import EmbedDialog
from patience.ui.dialogs.games import GamesDialog
from patience.ui.dialogs.help import HelpDialog
from patience.ui.dialogs.history import HistoryDialog
from patience.ui.dialogs.house_rules import HouseRulesDialog
from patience.ui.dialogs.learn import LearnDialog
from patience.ui.dialogs.menu import MenuDialog
from patience.ui.dialogs.progress import ProgressDialog
from patience.ui.dialogs.send import SendDialog
from patience.ui.dialogs.settings import SettingsDialog
from patience.ui.dialogs.share import ShareDialog
from patience.ui.dialogs.sheet import Sheet
from patience.ui.dialogs.solve import SolveDialog
from patience.ui.dialogs.statistics import StatisticsDialog
from patience.ui.dialogs.win import WinScreen
from patience.ui.input.actions import Actions
from patience.ui.platform.language import LanguageSwitch
from patience.ui.table.view import View


class Dialogs:
    def __init__(
        self,
        dealer: Dealer,
        view: View,
        actions: Actions,
        apply_settings: Callable[[], None],
        languages: LanguageSwitch,
    ) -> None:
        sheet = self.sheet = Sheet(dealer, actions)
        self.menu = MenuDialog(dealer, sheet, actions)
        self._win = WinScreen(dealer, sheet, actions, view)
        self._house_rules = HouseRulesDialog(dealer, sheet, actions)
        self._solve = SolveDialog(dealer, sheet, actions)
        self._progress = ProgressDialog(dealer, sheet, actions)
        for dialog in (HelpDialog, GamesDialog, DailyDialog, ShareDialog, EmbedDialog, LearnDialog):
            dialog(dealer, sheet, actions)
        ChallengeDialog(dealer, sheet, actions)
        HistoryDialog(dealer, sheet, actions)
        SendDialog(dealer, sheet, actions)
        StatisticsDialog(dealer, sheet, actions, apply_settings)
        SettingsDialog(dealer, sheet, actions, apply_settings, view.sounds, languages)

    def follow(self, events: list[Event]) -> None:
        self._win.follow(events)
        self._solve.follow()
        self._progress.follow()
        self._house_rules.follow()
