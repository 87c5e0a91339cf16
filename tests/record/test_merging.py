"""Merging is commutative, associative and idempotent, for records as play and files make them."""

import json
from itertools import pairwise, product
from random import Random

import pytest

from patience.record.checks import checked_record
from patience.record.merging import from_text, merge, to_text
from patience.record.move_code import decode_moves, encode_moves
from patience.rules.notation import CELLS, DRAW, FOUNDATIONS, PLACES, RECYCLE, Move


def some(random, **fields):
    return {name: random.choice(values) for name, values in fields.items() if random.random() < 0.5}


def attempt(random):
    def line():
        plays = {
            writer: random.randint(1, 3) for writer in random.sample("abc", random.randint(1, 2))
        }
        marks = some(random, ended=[True], removed=[True], ms=[1, 20], pauses=[1, 2], odd=[1, "x"])
        return {"plays": plays, "by": min(plays), "at": 5, "moves": "." * len(plays)} | marks

    def ending():
        marks = dict.fromkeys(("aided", "practice", "partial"), (True,))
        figures = some(random, ms=[9, 10], plays=[1, 2], line=["..", "."], odd=[[], {}], **marks)
        return {"at": random.randint(1, 3), "day": f"2027-01-0{random.randint(1, 2)}"} | figures

    parts = {"lines": [[line(), line()]], "win": [ending()], "loss": [ending()]}
    marks = some(random, hints=[1, 12], coached=[True], odd=[0, 9, 10, "9", None, [1], {"a": 1}])
    return (
        {"game": "absent", "deal": 1, "name": "a"} | marks | some(random, **parts) | notes(random)
    )


def notes(random):
    name = random.choice("ab")
    return {"notes": {name: [random.randint(1, 2), random.choice([None, 1, "1", {"due": 3}])]}}


def helped(random):
    practice = [{name: random.randint(1, 3)} for name in "ab"]
    return {"hint": random.randint(1, 3)} | some(random, coach=[1, 2], practice=practice)


def days(random):
    return {"first": random.randint(1, 9), "bits": f"{random.getrandbits(9) | 1:x}"}


@pytest.mark.parametrize(
    ("key", "make"),
    [("attempt/absent/1/a", attempt), ("help/a/1/", helped), ("notes/a", notes), ("days/a", days)],
)
def test_merging_obeys_its_three_laws_and_what_it_makes_can_be_stored_and_sent(key, make):
    random = Random(key)
    for _ in range(600):
        a, b, c = (checked_record({"key": key} | make(random))[1] for _ in range(3))
        both = merge(key, a, b)
        assert both == merge(key, b, a) == merge(key, both, a) == merge(key, b, both)
        assert merge(key, both, c) == merge(key, a, merge(key, b, c))
        text = to_text(key, both)
        assert from_text(key, text) == both == checked_record(json.loads(text) | {"key": key})[1]


def test_moves_between_any_piles_read_back_and_none_begins_another():
    columns, reserve = [f"t{n}" for n in range(1, 19)], ["r", "r1", "r12", "fC2"]
    piles = [*columns, *CELLS, *PLACES, *FOUNDATIONS, *reserve, "w", "stock", "f"]
    moves = [DRAW, RECYCLE, *(Move(*it) for it in product(piles, piles, (1, 2, 24)))]
    assert decode_moves(encode_moves(moves)) == moves
    codes = sorted({encode_moves([move]) for move in moves})
    assert not any(later.startswith(code) for code, later in pairwise(codes))
    assert (
        encode_moves([Move("t3", "t5", 4), DRAW, Move("w", "f"), Move("fH", "t18")])
        == "4ce._^(fH)r"
    )
