"""The translations that the site ships."""

import json
import re
import shutil
import subprocess
from functools import cache
from html import unescape
from string import Formatter
from urllib.parse import urljoin, urlsplit

import pytest

from building import Page
from patience.games import GAMES
from patience.site.sources import po_files, source_root
from patience.site.translation.catalogues import files_by_key
from patience.site.translation.extract import template
from patience.words.grammar import forms_of
from tools.proofread import PoLanguage, sentences

PO_FILES = po_files(source_root())
every_language = pytest.mark.parametrize("code", PO_FILES)
messages = cache(lambda: template(source_root()))


@cache
def language(code):
    """Reading it checks that each translation has the parameters of its English."""
    return PoLanguage(PO_FILES[code], messages())


@cache
def said():
    return [words for game in ("castle", "klondike-easy") for words in sentences(GAMES[game])]


def texts(code):
    for entry in language(code).catalogue.values():
        yield from [entry] if isinstance(entry, str) else entry.values()


@every_language
def test_every_message_is_translated(code):
    assert set(files_by_key(messages())) - set(language(code).catalogue) == {""}  # the header
    assert "model-made" in PO_FILES[code].read_text(encoding="utf-8")


@every_language
def test_every_form_that_a_sentence_asks_for_is_given_by_some_name(code):
    names = [forms_of(text) for text in texts(code)]
    forms, genders = set().union(*names), {name.get("gender") for name in names}
    for text in texts(code):
        for _, _, asked, _ in Formatter().parse(text):
            if asked and "=" in asked:
                assert {choice.partition("=")[0] for choice in asked.split("/")} & genders, text
            elif asked:
                assert asked in forms, text


@every_language
def test_whole_games_are_told_in_it(code):
    assert len(said()) > 500
    for words in said():
        text = words.spoken_in(language(code))
        assert not re.search(r"[{}|=]|  | [.,]|^\s|\s$", text), text
        if words.english.endswith("."):
            assert not re.search(r"^[¡¿]?(\w)", text)[1].islower(), text
        if code == "ja":
            assert not re.search(r", |。 |[a-z]{3}", text), text


def test_the_guides_texts_are_not_sent_with_the_game(site_dir):
    for path in site_dir.glob("static/words-*/*.json"):
        keys = json.loads(path.read_bytes())
        assert "button\x04Hint" in keys
        assert not [key for key in keys if key.startswith("guide") or key == "All guides"]


def test_no_page_in_another_language_has_an_english_sentence(site_dir):
    """Japanese shows it best, as its own words have no Latin letters."""
    paths = [*site_dir.glob("ja/**/*.html"), *site_dir.glob("guides/ja/*.html")]
    assert len(paths) > 2 * len({game.family for game in GAMES.values()})
    for path in paths:
        page = Page(re.sub(rb"(?s)<code>.*?</code>", b"", path.read_bytes()))
        assert [text for text in page.sentences if re.search("[a-z]+ [a-z]{2}", text)] == [], path


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")
@every_language
def test_gettexts_own_check_accepts_it(code, tmp_path):
    command = ["msgfmt", "--check", "--output", tmp_path / "checked.mo", PO_FILES[code]]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@every_language
def test_its_pages_lead_to_pages_that_exist_and_are_in_it(site_dir, code):
    names = [f"guides/{code}/{path.name}" for path in site_dir.glob("guides/*.html")]
    names += [f"{code}/{name}/index.html" for name in (*GAMES, "solver")]
    for name in (*names, f"{code}/index.html", f"{code}/embed.html"):
        page = (site_dir / name).read_text(encoding="utf-8")
        assert f'<html lang="{code}"' in page
        english = name.replace(f"{code}/", "", 1)
        other = (site_dir / english).read_text(encoding="utf-8")
        [link] = re.findall(f'<link rel="alternate" hreflang="{code}" href="(.*?)"', other)
        assert urljoin(f"/{english}", link) == f"/{name}".removesuffix("index.html")
        for link, rest in re.findall(r'<a [^>]*?href="([^"#]+)"([^>]*)', page):
            path = urlsplit(urljoin(f"/{name}", unescape(link))).path
            assert (site_dir / path[1:]).exists(), link
            assert f"/{code}/" in path or "hreflang" in rest or path == "/licences.txt", link
