"""Beleaguered Castle."""

from __future__ import annotations

from patience.games import groups
from patience.games.site_game import Plans, Rating, SiteGame
from patience.rules.namesakes import in_pysol
from patience.rules.values.building import DOWN_IN_ANY_SUIT
from patience.rules.values.home import Foundations
from patience.rules.values.lifting import ONE_CARD
from patience.words import say, say_as

_PLANS = Plans(
    13,
    (
        """
        <t1 fC >t5
        <t2 fD >t6
        <t3 fH >t7
        <t4 fS >t8
        """,
        """
        .  .  fC fD fH fS .  .
        t1 t2 t3 t4 t5 t6 t7 t8
        """,
        """
        t1 t2 t3 t4 t5 t6 t7 t8 fC
        .  .  .  .  .  .  .  .  fD
        .  .  .  .  .  .  .  .  fH
        .  .  .  .  .  .  .  .  fS
        """,
        """
        t1 t2 t3 t4 fC
        .  .  .  .  fD
        t5 t6 t7 t8 fH
        .  .  .  .  fS
        """,
    ),
)


class Castle(SiteGame):
    id = family = "castle"
    title = say_as("game", "Beleaguered Castle")
    summary = say("Every card in view, one move at a time. Pure skill.")
    how_to = say(
        "Move one card at a time onto the next rank up, any suit. Build each suit on its ace."
    )
    group = groups.FIRST

    column_count = 8
    building = DOWN_IN_ANY_SUIT
    lifting = ONE_CARD
    home = Foundations(aces_first=True)

    numberings = (in_pysol,)
    plans = _PLANS
    rating = Rating(39, 19)


LEVELS = (Castle(),)
