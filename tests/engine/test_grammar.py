"""Names take the case and the agreement that a translated sentence asks for."""

import pytest

from patience.words import Language, listed, say, say_as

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
