"""A site built from a site.toml, and the files that it refuses."""

import json
import re
from io import BytesIO
from itertools import product
from urllib.parse import urljoin
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from PIL import Image

from building import Page, built, pages_of
from patience import GAMES, PatienceError, Verdict, solve
from patience.cli import main
from patience.play.deal_list import DealList
from patience.play.origin import from_parameters
from patience.site.config import Site, read_config
from patience.site.deal_lists import deals_for_the_page, winnable_list
from patience.site.files import inside, read_folder
from patience.site.sources import language_codes

NAME = '</title><b>Tom & "Jo\'s" \\1 {game} (css/x) Café'
URL = "https://example.org/a&b/"
LOGO = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'


def config(folder, text):
    (folder / "logo.svg").write_bytes(LOGO)
    (folder / "site.toml").write_text(text, encoding="utf-8")
    return folder / "site.toml"


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    text = f"""name = {json.dumps(NAME)}
        url = "{URL}"
        games = ["klondike-medium"]
        languages = ["en"]
        logo = "logo.svg"
        table = "wine"
    """
    assert main(["build", str(folder / "site"), "--config", str(config(folder, text))]) == 0
    return read_folder(folder / "site")


@pytest.fixture(scope="module")
def whole():
    return built(Site(url=URL))


def test_a_site_of_one_game_ships_only_that_game(own):
    pages = "embed guides/index guides/klondike index klondike-medium/index solver/index"
    assert list(pages_of(own)) == [f"{name}.html" for name in pages.split()]
    assert list(json.loads(own["data/winnable.json"])["games"]) == ["klondike-medium"]
    by_name = {name.rpartition("/")[2]: content for name, content in own.items()}
    assert list(json.loads(by_name["deals.json"])) == ["klondike-medium"]
    assert [name for name in by_name if name.startswith("game-")] == ["game-klondike.svg"]
    assert list(json.loads(by_name["exercises.json"])["games"]) == ["klondike-medium"]
    assert list(inside(own, "previews")) == ["klondike.png"]
    for archive in ("later.zip", "patience.zip"):
        modules = " ".join(ZipFile(BytesIO(by_name[archive])).namelist())
        assert "klondike/search" in modules and "klondike/adviser" in modules
        assert not re.search(r"(spider|golf|pyramid|freecell|yukon)/|klondike/player", modules)
    others = "|".join(game for game in GAMES if game != "klondike-medium")
    for name in pages_of(own):
        assert not re.search(rf'["=/>]({others})\b', own[name].decode()), name


def test_the_owners_name_logo_and_table_are_on_every_page_and_the_name_stays_text(own):
    for name, page in pages_of(own).items():
        assert NAME in page.title and "Patience" not in page.title, name
        assert any(NAME in text for _, text in page.texts)
        assert not page.find(rel="apple-touch-icon")  # which would be ours
        assert page.meta("og:site_name") == NAME
        assert not page.find(tag="b")
        assert page.find(tag="html", **{"data-table": "wine"})
        [logo], [icon] = page.find(**{"class": "logo"}), page.find(rel="icon")
        assert own[urljoin(name, logo["src"])] == own[urljoin(name, icon["href"])] == LOGO
    manifest = json.loads(own["manifest.webmanifest"])
    assert manifest["name"] == NAME
    assert [own[icon["src"]] for icon in manifest["icons"]] == [LOGO]


@pytest.mark.parametrize("site", ["own", "whole"])
def test_every_link_leads_to_a_file_of_the_site(request, site):
    files = request.getfixturevalue(site)
    for name, page in pages_of(files).items():
        for tag in page.tags:
            link = urljoin(URL + name, tag.get("href") or tag.get("src") or "")
            path = re.sub(r"[?#].*", "", link).removeprefix(URL)
            assert path in files or f"{path}index.html" in files, (name, tag)


def test_each_game_has_a_page_of_its_own_with_its_rules(whole):
    pages = [Page(whole[f"{game}/index.html"]) for game in GAMES]
    assert len({page.title for page in pages}) == len(GAMES)
    assert len({page.text_of("h1") for page in pages}) == len(GAMES)
    assert len({page.meta("description") for page in pages}) == len(GAMES)
    for page, game in zip(pages, GAMES.values(), strict=True):
        assert str(game.title) in page.title
        assert len([text for tag, text in page.texts if tag == "h3"]) >= 2
        assert page.meta("og:image") == f"{URL}previews/{game.family}.png", "run build.py previews"


def test_a_levels_page_is_about_that_level_in_the_words_that_people_search_for(whole):
    page = Page(whole["klondike-medium/index.html"])
    assert page.title == "Klondike solitaire, draw 3 · Patience"
    assert page.text_of("h1") == "Klondike solitaire, draw 3"
    assert [text for tag, text in page.texts if tag == "strong"].count("Medium") == 1
    assert not {("strong", "Easy"), ("strong", "Hard")} & set(page.texts)
    assert Page(whole["ru/spider-2/index.html"]).text_of("h1") == "Пасьянс «Паук», 2 масти"


@pytest.mark.parametrize("name", ["index.html", "guides/index.html", "solver/index.html"])
def test_plain_links_lead_to_every_games_page(whole, name):
    links = {urljoin(URL + name, tag["href"]) for tag in Page(whole[name]).find(tag="a")}
    assert links >= {f"{URL}{game}/" for game in (*GAMES, "solver")} - {urljoin(URL + name, ".")}


def test_a_page_and_its_translations_name_each_other(whole):
    pages = pages_of(whole)
    for name, page in pages.items():
        links = {link["hreflang"]: link["href"] for link in page.find(rel="alternate")}
        assert links.pop("x-default") == links["en"]
        assert links[page.tags[0]["lang"]] == page.find(rel="canonical")[0]["href"]
        assert len(set(links.values())) == len(language_codes()), name


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_site_of_one_game_says_nothing_of_the_others(game):
    others = [other for other in GAMES.values() if other is not game]
    names = {other.title.english for other in others} - {game.title.english}
    names |= {other.level.english for other in others if other.level and other.title == game.title}
    names |= {"Castle"} if game.id != "castle" else set()
    mention = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
    for name, page in pages_of(built(Site(games=(game,), languages=("en",)))).items():
        assert [text for text in page.sentences if mention.search(text)] == [], name


def test_a_site_without_english_has_no_english_page():
    pages = pages_of(built(Site(url=URL, games=(GAMES["golf"],), languages=("pl",))))
    assert {page.tags[0]["lang"] for page in pages.values()} == {"pl"}
    assert pages["golf/index.html"].find(rel="canonical")[0]["href"] == f"{URL}pl/golf/"


ADDITIONS = f"""
games = ["castle"]
languages = ["en", "de"]
description = {json.dumps(NAME)}
felt = "#335"
style = "site.css"
head = '<meta name="owner" content="Jo">'
footer = '<p id="ours"><a href="privacy.html">Ours</a> <a href="https://a.example/">Theirs</a></p>'
[[pages]]
name = "privacy"
title = "<b>Privacy</b>"
text = "We keep <b>nothing</b>.\\n# Cookies\\nNone."
"""


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    folder = tmp_path_factory.mktemp("added")
    (folder / "site.css").write_text('/* url(no.png) */ body { background: url("./logo.svg#a") }')
    return built(read_config(config(folder, ADDITIONS), language_codes()))


def test_an_owners_additions_are_on_every_page_and_only_the_two_slots_are_markup(added):
    for name, page in pages_of(added).items():
        assert page.meta("owner") == "Jo"
        assert page.find(id="ours") and not page.find(tag="b")
        links = [urljoin(URL + name, tag["href"]) for tag in page.find(tag="a")]
        assert links.count(f"{URL}privacy.html") == 2 and "https://a.example/" in links
        ours, theirs = (urljoin(name, tag["href"]) for tag in page.find(rel="stylesheet"))
        assert re.search(rb"--felt-(day|lit): #333355", added[ours])
        assert added[urljoin(theirs, "logo.svg")] == LOGO
        assert theirs.encode() in added["sw.js"]
    assert Page(added["index.html"]).meta("description") == NAME
    privacy = Page(added["privacy.html"])
    assert {("p", "We keep <b>nothing</b>."), ("h2", "Cookies"), ("p", "None.")} < {*privacy.texts}
    assert "privacy.html" in json.loads(added["pages/en.json"])


def test_only_a_site_that_adds_nothing_says_that_it_has_no_tracking(added, own):
    for files, is_said in ((added, False), (own, True)):
        for name, page in pages_of(files).items():
            assert bool(re.search("[Tt]racking", " ".join(page.sentences))) == is_said, name
    for key in ("style", "head", "footer", "pages"):
        assert not Site(**{key: "something"}).adds_nothing


def test_the_sitemap_lists_each_pages_canonical_address_and_each_has_a_picture(whole):
    namespace = "{http://www.sitemaps.org/schemas/sitemap/0.9}"
    root = ElementTree.fromstring(whole["sitemap.xml"])
    assert root.tag == f"{namespace}urlset"
    canonical = []
    for page in pages_of(whole).values():
        [link] = page.find(rel="canonical")
        canonical.append(link["href"])
        assert (page.meta("og:url"), page.meta("og:title")) == (link["href"], page.title)
        picture = Image.open(BytesIO(whole[page.meta("og:image").removeprefix(URL)]))
        assert (picture.format, picture.size) == ("PNG", (1200, 630))
    assert [url.findtext(f"{namespace}loc") for url in root] == sorted(canonical)
    assert b"lesson=" in whole["guides/castle.html"]
    assert {URL, f"{URL}castle/", f"{URL}guides/"} < set(canonical)
    assert b"previews/" not in whole["sw.js"]


def test_a_picture_lies_on_the_sites_felt(own, whole):
    for files, is_red in ((own, True), (whole, False)):
        picture = Image.open(BytesIO(files["previews/klondike.png"])).convert("RGBA")
        red, green, _, opacity = picture.getpixel((60, 60))
        assert (red > green, opacity) == (is_red, 255)


def test_with_no_address_nothing_claims_one(site_dir):
    assert not (site_dir / "sitemap.xml").exists()
    assert not Page((site_dir / "castle/index.html").read_bytes()).find(rel="canonical")


def test_only_the_chosen_languages_are_shipped():
    files = built(Site(url=URL, games=(GAMES["castle"],), languages=("de", "en")))
    assert [name.rpartition("/")[2] for name in files if "/words-" in name] == ["de.json"]
    assert list(json.loads(re.search(rb"CATALOGUES = (.*);", files["embed.js"])[1])) == ["de", "en"]
    assert {name for name in files if name.endswith("/castle.html")} == {
        "guides/castle.html",
        "guides/de/castle.html",
    }
    links = Page(files["guides/castle.html"]).find(rel="alternate")
    assert {link["hreflang"]: link["href"] for link in links} == {
        "de": f"{URL}guides/de/castle.html",
        "en": f"{URL}guides/castle.html",
        "x-default": f"{URL}guides/de/castle.html",
    }


def test_the_pages_short_list_has_the_same_deals():
    winnable = winnable_list(None, GAMES.values())
    long, lists = DealList(winnable.decode()), deals_for_the_page(winnable)
    for game, name in product(GAMES.values(), ("deals.json", "deals-{}.json")):
        short = DealList(lists[name.format(game.id)].decode())
        assert short.deals(game) == long.deals(game)
        assert short.fair_deals(game) == long.fair_deals(game)
        assert all(short.rating(game, deal) == long.rating(game, deal) for deal in range(1, 99))


def test_in_each_position_of_the_example_only_the_answer_wins(whole):
    page = Page(whole["embed.html"])
    exercises = list(zip(page.find(tag="patience-game"), page.find(tag="details"), strict=True))
    assert len(exercises) == 2
    for (attributes, answer), count in zip(exercises, (2, 4), strict=True):
        game = GAMES[attributes["game"]]
        origin = from_parameters(game, attributes, None, None)
        position = game.replay(origin.start(), origin.opening)[-1]
        verdicts = {
            str(move): solve(game, game.apply(position, move)).verdict
            for move in game.legal_moves(position)
        }
        assert verdicts.pop(answer["data-answer"]) is Verdict.WINNABLE
        assert list(verdicts.values()) == [Verdict.UNWINNABLE] * (count - 1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('nmae = "x"', "'nmae' is not a key. Did you mean name?"),
        ('[site]\nname = "x"', "'site' is not a key"),
        ("name = 3", "name: give text in quotes"),
        ('name = " "', "name: give text"),
        ('name = "a\\nb"', "name: it must be one line"),
        (f'name = "{"x" * 201}"', "name: it may have at most 200"),
        ('url = "https://a.org"\nname = Our Cards', "is not TOML at 'name'"),
        ('games = "castle"', "games: give a list"),
        ("games = []", "games: give a list"),
        ('games = ["castel"]', "games: there is no 'castel'. Did you mean castle?"),
        ("games = [[1]]", "games: give text"),
        ('languages = ["tlh"]', "languages: there is no 'tlh'. Choose from: en, de."),
        ('table = "pink"', "table: there is no 'pink'"),
        ('felt = "green"', "felt: give a colour"),
        ('felt = "#9fd8b0"', "felt: the table's pale text could not be read on it. Try \"#4"),
        ('style = "none.css"', "style: Cannot read"),
        ("head = 1", "head: give text"),
        ('pages = "privacy"', "pages: give each under [[pages]]"),
        ('[[pages]]\nname = "a"', "pages: give each under [[pages]]"),
        ('pages = [{name = "../a", title = "A", text = ""}]', "pages: the name '../a' may have"),
        ('pages = [{name = "embed", title = "A", text = ""}]', "pages: another page has the name"),
        ('logo = "none.svg"', "logo: Cannot read"),
        ('logo = "site.toml"', "is not a whole SVG, PNG, JPEG or WebP"),
        *(
            (f'url = "{url}"', "url: give the whole address")
            for url in ("a.org", "ftp://a.org", "https://", "https://a b/", "http://a.org/?x")
        ),
        ("#" * 64_001, "too large"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_by_its_key(tmp_path, text, reason):
    with pytest.raises(PatienceError, match=re.escape(reason)):
        read_config(config(tmp_path, text), ["en", "de"])


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("HTTPS://Example.org", "https://example.org/"),
        ("http://bücher.example:81/a b/é", "http://xn--bcher-kva.example:81/a%20b/%C3%A9/"),
        ("https://example.org/a%20b/100%/", "https://example.org/a%20b/100%25/"),
    ],
)
def test_an_address_is_made_fit_for_a_sitemap(tmp_path, given, url):
    assert read_config(config(tmp_path, f'\ufeffurl = "{given}"\r\n'), ["en"]).url == url


def test_a_bad_file_leaves_no_folder_behind(tmp_path, capsys):
    assert main(["build", str(tmp_path / "site"), "--config", str(config(tmp_path, "a=1"))]) == 2
    assert "'a' is not a key" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
