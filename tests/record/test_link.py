"""What Send to another device puts in a link."""

import zlib
from base64 import urlsafe_b64encode
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest

from patience import GAMES, PatienceError
from patience.dealer.today import Today
from patience.play.origin import Origin
from patience.record.export import import_, preview
from patience.record.link import FITS_A_CODE, LONGEST, make_link, read_link
from record.tabs import CASTLE, EASY, TODAY, Tab, listed, notation, old_export, proof, run


def veteran():
    """Three years of dailies in any game, with streaks of 400 days and, until today, 90."""
    tab, random = Tab(), Random(1)
    days = [back for back in range(1100) if back not in (90, 300, 701) and (back < 701 or back % 3)]
    results = [
        {"game": random.choice(list(GAMES)), "attempt": f"a{back}", "ended_at": 10**12 - back}
        | {"daily": str(TODAY - timedelta(back)), "deal": random.randint(1, 9999)}
        for back in days
    ]
    tab.import_(old_export(results))
    for index in range(5):
        origin = listed(CASTLE, index)
        begun = tab.play(tab.open(origin), proof(CASTLE, origin.deal)[:1])
        tab.now += 60
        tab.win(begun)
    attempt = tab.open(listed(EASY))
    return tab, tab.play(attempt, proof(EASY, attempt.origin.deal)[:60])


def receive(tab, text):
    received = read_link(text)
    news = run(preview(tab, received.contents))
    run(import_(tab, received.contents))
    return received, news


def test_a_link_carries_the_streaks_the_latest_results_and_the_game_and_says_how_many():
    (sender, attempt), other = veteran(), Tab()
    link = run(make_link(sender, attempt))
    received, news = receive(other, link.text)
    assert len(link.text) <= FITS_A_CODE and news.results == link.results >= 10
    assert news.days == sum(map(len, other.dailies_won().values()))
    assert (Today(other).streak, Today(other).best_streak) == (90, 400)
    assert other.statistics(CASTLE).recent[-5:] == sender.statistics(CASTLE).recent[-5:]
    assert notation(other.saves.pick_up(received.line)) == notation(attempt)
    assert receive(other, link.text)[1] == (0, 0)


def test_a_file_that_follows_a_link_completes_it_and_doubles_nothing():
    (sender, attempt), other = veteran(), Tab()
    receive(other, run(make_link(sender, attempt)).text)
    sender.import_(other.export())
    assert other.import_(sender.export()).filled == 5  # the others never had moves
    assert other.import_(sender.export()) == (0, 0, 0)
    assert other.overview() == sender.overview()
    assert other.storage.database.under("attempt/") == sender.storage.database.under("attempt/")
    assert '"partial"' not in other.export()


def test_a_game_goes_there_and_back_as_one_game_with_its_help():
    phone, laptop = Tab(), Tab()
    attempt = phone.play(phone.open(Origin(EASY, 1)), "draw")
    phone.add(*phone.helped.of_deal(EASY, 1, "coach", 5))
    there = laptop.saves.pick_up(receive(laptop, run(make_link(phone, attempt)).text)[0].line)
    assert there.is_aided
    receive(phone, run(make_link(laptop, laptop.play(there, "draw draw"))).text)
    assert phone.lines() == ["draw,draw,draw"]


def test_a_deal_that_is_not_begun_is_carried_as_a_deal():
    tab = Tab()
    received = read_link(run(make_link(tab, tab.open(listed(CASTLE)))).text)
    assert (received.origin, received.line, received.contents.records) == (listed(CASTLE), "", {})


def packed(data):
    return urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def test_a_link_that_is_cut_or_changed_anywhere_is_never_misread():
    tab = Tab()
    text = run(make_link(tab, tab.play(tab.open(listed(EASY)), "draw"))).text
    for at in range(len(text) - 1):
        with pytest.raises(PatienceError, match="cut short or damaged"):
            read_link(text[:at])
        with suppress(PatienceError):  # a few bits are only padding
            assert read_link(f"{text[:at]}A{text[at + 1 :]}") == read_link(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("A" * (LONGEST + 1), "too long"),
        ("<b>é", "cut short"),
        (packed(b" " * 10**7), "cut short"),
        (packed(b"[" * 10**5), "nested too deeply"),
        (packed(b'{"version":4}'), "newer version"),
        (packed(b'{"version":3,"records":[{"key":"revision"}]}'), "Its key"),
        (packed(b'{"version":3,"records":[],"origin":{"game":"golf"}}'), "cut short"),
    ],
    ids=range(7),
)
def test_a_link_that_was_not_made_here_is_refused_with_its_reason(text, reason):
    with pytest.raises(PatienceError, match=reason):
        read_link(text)
