"""Names take the case and the agreement that a translated sentence asks for."""

import pytest

from patience.words import Language, joined, listed, say, say_as

QUEEN, ACE, TWO = (say_as("card", name) for name in ("queen", "ace", "two"))
NAMES = {
    "card\x04queen": "дама|acc=даму|gender=f",
    "card\x04ace": "туз|acc=туза|gender=m",
    "card\x04two": "2",
}


@pytest.mark.parametrize(
    ("translation", "card", "spoken"),
    [
        ("Возьмите {card:acc}.", QUEEN, "Возьмите даму."),
        ("Возьмите {card:acc}.", TWO, "Возьмите 2."),
        ("Возьмите {card:acc}.", listed([QUEEN, ACE]), "Возьмите даму, туза."),
        ("{card:acc} нельзя взять.", ACE, "Туза нельзя взять."),
        ("{card} {card:m=свободен/f=свободна}.", QUEEN, "Дама свободна."),
        ("{card} {card:m=свободен/f=свободна}.", ACE, "Туз свободен."),
        ("{card} {card:f=свободна/m=свободен}.", TWO, "2 свободна."),
        ("{card:acc} нельзя.", "t1|t2", "t1|t2 нельзя."),
    ],
)
def test_a_sentence_chooses_the_form_of_a_name(translation, card, spoken):
    language = Language(NAMES | {"Take the {card}.": translation})
    assert say("Take the {card}.", card=card).spoken_in(language) == spoken


def test_a_name_that_stands_alone_has_its_plain_form():
    assert QUEEN.spoken_in(Language(NAMES)) == "дама"


@pytest.mark.parametrize(
    ("english", "translation", "spoken"),
    [
        ("Take the {card}.", "Нет. {card} занята!", "Нет. Дама занята!"),
        ("Take the {card}?", "¿{card}?", "¿Дама?"),
        ("Take the {card}", "{card:acc} взять", "Даму взять"),
        ("under the {card}", "{card} сверху", "дама сверху"),
    ],
)
def test_a_name_has_a_capital_only_where_it_begins_something(english, translation, spoken):
    assert say(english, card=QUEEN).spoken_in(Language(NAMES | {english: translation})) == spoken


def test_japanese_has_its_own_separators():
    words = joined(listed([QUEEN, ACE]), TWO)
    assert words.spoken_in(Language({}, "ja")) == "queen、acetwo"
    assert words.spoken_in(Language({}, "de")) == "queen, ace two"
