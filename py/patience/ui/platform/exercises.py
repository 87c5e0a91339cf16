"""Fetches the lessons and puzzles, when they are first wanted."""

from __future__ import annotations

import js
from pyodide.ffi import JsException

from patience.dealer import Dealer
from patience.dealer.navigation import KINDS
from patience.errors import PatienceError
from patience.ui.platform import address, runtime
from patience.ui.platform.later import Later


async def fetch_syllabus(dealer: Dealer) -> None:
    """If they do not come, the dealer is left without them."""
    from patience.help.lessons.syllabus import Syllabus

    try:
        dealer.syllabus = dealer.syllabus or Syllabus(await runtime.exercises_text())
    except (JsException, ValueError) as error:
        js.console.warn(f"The lessons and puzzles did not arrive: {error}")


def is_wanted_by_address(dealer: Dealer) -> bool:
    try:
        return not (dealer.syllabus or address.read_parameters().keys().isdisjoint(KINDS))
    except PatienceError:
        return False  # the dealer says what is wrong with it


async def fetch_for_address(dealer: Dealer, later: Later) -> None:
    if is_wanted_by_address(dealer):
        await later.fetch()
        if later.is_here:
            await fetch_syllabus(dealer)
