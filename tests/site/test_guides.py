import html
import json
import re
import shutil
from urllib.parse import parse_qsl

import pytest

from building import built
from patience.errors import PatienceError
from patience.games import GAMES
from patience.rules.notation import parse_moves
from patience.site.config import Site
from patience.site.sources import source_root

FAMILIES = sorted({game.family for game in GAMES.values()})


@pytest.fixture
def root(tmp_path, monkeypatch):
    """A copy of the guides' sources, which the builder then reads."""
    shutil.copytree(source_root() / "guides", tmp_path / "guides")
    monkeypatch.setattr("patience.site.release.source_root", lambda: tmp_path)
    return tmp_path


@pytest.fixture(scope="module")
def written(site_dir):
    return {path.stem: path.read_text("utf-8") for path in site_dir.glob("guides/*.html")}


def castle_site():
    return built(Site(games=(GAMES["castle"],), languages=("en",)))


def rewrite(root, old, new):
    path = root / "guides" / "castle.toml"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_every_game_has_a_guide_that_the_index_links(written):
    assert sorted(written) == sorted([*FAMILIES, "index"])
    for game in GAMES.values():
        assert f'href="{game.family}.html"' in written["index"]
        assert f'href="../{game.id}/"' in written[game.family]
        headings = re.findall(r"<h2>(.*?)</h2>", written[game.family])
        assert headings[:3] == ["Rules", "Strategy", "Common questions"]


def test_pages_have_no_inline_script_or_style(written):
    for page in written.values():
        assert not re.search(r"<script>|<style| style=", page)


def test_linked_positions_are_legal_and_from_deals_proved_winnable(written):
    links = re.findall(r'href="\.\./([\w-]+)/\?(deal=[^"]*)"', "".join(written.values()))
    listed = json.loads((source_root() / "data/winnable.json").read_bytes())["games"]
    assert len(links) > 20
    for game_id, query in links:
        game, fields = GAMES[game_id], dict(parse_qsl(html.unescape(query)))
        deal, moves = int(fields["deal"]), parse_moves(fields.get("moves", ""))
        assert len(game.replay(game.deal(deal), moves)) == len(moves) + 1
        assert deal in listed[game_id]["deals"], game_id


def test_the_rules_decide_which_examples_are_ticked(written):
    assert "The 8 of clubs goes on the 9 of spades." in written["castle"]
    assert "The 7 of clubs does not go on the 8 of spades." in written["klondike"]
    assert 'class="pair"' in written["pyramid"] and 'class="pair"' not in written["golf"]


def test_shares_come_from_the_list_and_are_rounded_down():
    games = {
        "klondike-hard": {"deals": [1, 3], "ratings": "11", "screened": 3, "limit": 200_000},
        "freecell": {"deals": [1, 2], "ratings": "11", "screened": 2, "limit": 200_000},
    }
    files = built(Site(languages=("en",)), json.dumps({"games": games}).encode())
    written = {name: files[f"guides/{name}.html"].decode() for name in FAMILIES}
    assert "Hard</th><td>3</td><td>2</td><td>at least 66.6%</td>" in written["klondike"]
    assert "200,000 positions" in written["klondike"]
    assert "Easy</th>" not in written["klondike"]
    assert "<td>all</td>" in written["freecell"]
    assert "<table" not in written["castle"]


def test_source_text_stays_text(root):
    rewrite(root, "Any top card", "<b>Any</b> *top* card")
    assert (
        "&lt;b&gt;Any&lt;/b&gt; <strong>top</strong> card"
        in castle_site()["guides/castle.html"].decode()
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('play = "t4-t1"', 'play = "t4-t4"', "Move 1, t4-t4, is illegal"),
        ("9S 8H", "9S 8X", "'8X' is missing or unknown"),
        ("lede =", "intro =", "'lede'"),
        ("lede =", "lede", "line 1"),
    ],
)
def test_a_faulty_source_is_named_with_the_cause(root, old, new, cause):
    rewrite(root, old, new)
    with pytest.raises(PatienceError, match=rf"castle\.toml.*{cause}"):
        castle_site()


def test_a_game_without_a_guide_or_a_list_of_deals_still_has_its_page(root):
    (root / "guides" / "golf.toml").unlink()
    files = built(Site(games=(GAMES["golf"],), url="https://a.example/"), b'{"games": {}}')
    assert "guides/golf.html" not in files
    assert GAMES["golf"].how_to.english.encode() in files["golf/index.html"]
    assert b"golf.html" not in files["golf/index.html"] + files["guides/index.html"]
