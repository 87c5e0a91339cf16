"""Each family's table layouts, as grids of piles. Geometry picks the one with the largest cards.

A column fans down from its cell, or sideways if marked `<` or `>`. The waste takes two cells, and
fans from the first towards the second. Piles that a level lacks are left out.
"""

from __future__ import annotations

from typing import NamedTuple


class Plans(NamedTuple):
    usual_depth: int  # cards are sized for a column this long, and shrink if one grows longer
    grids: tuple[str, ...]  # the most familiar first


PLANS = {
    "klondike": Plans(
        12,
        (
            """
            stock w  w  fC fD fH fS
            t1    t2 t3 t4 t5 t6 t7
            """,
            """
            stock t1 t2 t3 t4 t5 t6 t7 fC
            w     .  .  .  .  .  .  .  fD
            w     .  .  .  .  .  .  .  fH
            .     .  .  .  .  .  .  .  fS
            """,
        ),
    ),
    "castle": Plans(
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
        ),
    ),
    "freecell": Plans(
        13,
        (
            """
            c1 c2 c3 c4 fC fD fH fS
            t1 t2 t3 t4 t5 t6 t7 t8
            """,
            """
            c1 t1 t2 t3 t4 t5 t6 t7 t8 fC
            c2 .  .  .  .  .  .  .  .  fD
            c3 .  .  .  .  .  .  .  .  fH
            c4 .  .  .  .  .  .  .  .  fS
            """,
        ),
    ),
    "eight-off": Plans(
        11,
        (
            """
            .  .  fC fD fH fS .  .
            c1 c2 c3 c4 c5 c6 c7 c8
            t1 t2 t3 t4 t5 t6 t7 t8
            """,
            """
            c1 c2 c3 c4 c5 c6 c7 c8 fC
            t1 t2 t3 t4 t5 t6 t7 t8 fD
            .  .  .  .  .  .  .  .  fH
            .  .  .  .  .  .  .  .  fS
            """,
            """
            c1 c2 t1 t2 t3 t4 t5 t6 t7 t8 fC
            c3 c4 .  .  .  .  .  .  .  .  fD
            c5 c6 .  .  .  .  .  .  .  .  fH
            c7 c8 .  .  .  .  .  .  .  .  fS
            """,
        ),
    ),
    "spider": Plans(
        15,
        (
            """
            stock .  .  .  .  .  fC fD fH fS
            t1    t2 t3 t4 t5 t6 t7 t8 t9 t10
            """,
            """
            stock .  t1 t2 t3 t4 t5 t6 t7 t8 t9 t10
            fS    fC .  .  .  .  .  .  .  .  .  .
            fH    fD .  .  .  .  .  .  .  .  .  .
            """,
        ),
    ),
}
