import html
import re
import shutil
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from patience.errors import PatienceError
from patience.games import GAMES
from patience.rules.notation import parse_moves
from patience.site.guides import Edition, guide_pages, read_guides
from patience.site.sources import source_root

FAMILIES = sorted({game.family for game in GAMES.values()})


@pytest.fixture
def root(tmp_path):
    """A copy of the guides' sources."""
    shutil.copytree(source_root() / "guides", tmp_path / "guides")
    return tmp_path


def pages(root, screening=None):
    guides = read_guides(root / "guides", list(GAMES.values()))
    written = guide_pages(guides, screening or {}, Edition("en", {"en": "English"}, None))
    return {Path(name).stem: page for name, page in written.items()}


def rewrite(root, old, new):
    path = root / "guides" / "castle.toml"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_every_game_has_a_guide_that_the_index_links(root):
    written = pages(root)
    assert sorted(written) == sorted([*FAMILIES, "index"])
    for game in GAMES.values():
        assert f'href="{game.family}.html"' in written["index"]
        assert f'href="../?game={game.id}"' in written[game.family]
        headings = re.findall(r"<h2>(.*?)</h2>", written[game.family])
        assert headings[:3] == ["Rules", "Strategy", "Common questions"]


def test_pages_need_no_script_or_inline_style(root):
    for page in pages(root).values():
        assert not re.search(r"<script|<style| style=", page)


def test_linked_positions_are_legal(root):
    queries = re.findall(r'href="\.\./\?([^"]*moves=[^"]*)"', "".join(pages(root).values()))
    assert queries
    for query in queries:
        fields = dict(parse_qsl(html.unescape(query)))
        game, moves = GAMES[fields["game"]], parse_moves(fields["moves"])
        assert len(game.replay(game.deal(int(fields["deal"])), moves)) == len(moves) + 1


def test_the_rules_decide_which_examples_are_ticked(root):
    written = pages(root)
    assert "The 8 of clubs goes on the 9 of spades." in written["castle"]
    assert "The 7 of clubs does not go on the 8 of spades." in written["klondike"]


def test_shares_come_from_the_list_and_are_rounded_down(root):
    games = {
        "klondike-hard": {"deals": [1, 3], "screened": 3, "limit": 200_000},
        "freecell": {"deals": [1, 2], "screened": 2, "limit": 200_000},
    }
    written = pages(root, games)
    assert "Hard</th><td>3</td><td>2</td><td>at least 66.6%</td>" in written["klondike"]
    assert "200,000 positions" in written["klondike"]
    assert "Easy</th>" not in written["klondike"]
    assert "<td>all</td>" in written["freecell"]
    assert "<table" not in written["castle"]


def test_source_text_stays_text(root):
    rewrite(root, "Any top card", "<b>Any</b> *top* card")
    assert "&lt;b&gt;Any&lt;/b&gt; <strong>top</strong> card" in pages(root)["castle"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('play = "t4-t1"', 'play = "t4-t4"', "Move 1, t4-t4, is illegal"),
        ("9S 8H", "9S 8X", "'8X' is missing or unknown"),
        ("lede =", "intro =", "'lede' is missing or unknown"),
        ("lede =", "lede", "line 1"),
    ],
)
def test_a_faulty_source_is_named_with_the_cause(root, old, new, cause):
    rewrite(root, old, new)
    with pytest.raises(PatienceError, match=rf"castle\.toml.*{cause}"):
        pages(root)


def test_a_game_without_a_guide_fails_the_build(root):
    (root / "guides" / "spider.toml").unlink()
    with pytest.raises(PatienceError, match=r"spider\.toml"):
        pages(root)
