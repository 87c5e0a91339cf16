"""Finding the words in the sources, and checking and compiling their translations."""

import shutil

import pytest

from patience import PatienceError
from patience.site.sources import source_root
from patience.site.translation import translations, update_po_files
from patience.site.translation.extract import template

SOURCE = """
say("Move the {card}.", card=name(say_as("rank", "King")))
html = f"<b>{say_counted('{count} move', '{count} moves', 2)}</b>"
notice.say(message)
"""
RUSSIAN = (
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : "
    "n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def translate(root, entries, name="ru", plurals=RUSSIAN):
    header = f'msgid ""\nmsgstr "Plural-Forms: {plurals}\\n"\n\n'
    write(root / "locale" / f"{name}.po", header + entries)


@pytest.fixture
def root(tmp_path):
    write(tmp_path / "py/patience/a.py", SOURCE)
    return tmp_path


def test_words_are_found_in_every_kind_of_source(root):
    shutil.copy(source_root() / "manifest.json", root)
    write(root / "js/a.js", 'function say(text) {}\nsay(\n  "No {file}.", { file: f("x") });')
    write(root / "index.html", """<input aria-label="{{ say_as("button", "Find") }}"> Not this""")
    write(root / "templates/a.html", '{% set a = f(say("About {game}", game=say("Tom & Jo"))) %}')
    found = {(message.context, message.id) for message in template(root) if message.id}
    assert found == {
        (None, "Move the {card}."),
        ("rank", "King"),
        (None, ("{count} move", "{count} moves")),
        (None, "No {file}."),
        (None, "About {game}"),
        ("button", "Find"),
        (None, "Tom & Jo"),
        (None, "Patience"),
        (None, "Solitaire on deals proved winnable, with hints taken from the proof."),
    }


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("py/patience/b.py", "say(text)"),
        ("py/patience/b.py", "say(f'{a} b')"),
        ("py/patience/b.py", "say('a' if b else 'c')"),
        ("py/patience/b.py", "say_counted('a', many, 2)"),
        ("templates/b.html", "{{ say(text) }}"),
        ("js/b.js", "say(text)"),
        ("js/b.js", "say(`${a} b`)"),
        ("js/b.js", 'say("a" + b)'),
        ("js/b.js", 'say_as("a", b)'),
    ],
)
def test_a_text_that_is_not_a_literal_is_refused(root, name, call):
    write(root / name, f"\n{call}\n")
    with pytest.raises(PatienceError, match=rf"{name}, line 2: the text of say\w*\(\) must be"):
        translations(root)


def test_a_translation_is_compiled_with_its_plurals_by_category(root):
    translate(
        root,
        'msgid "Move the {card}."\nmsgstr "Take {card:acc}."\n\n'
        'msgctxt "rank"\nmsgid "King"\nmsgstr "Korol"\n\n'
        'msgid "Gone"\nmsgstr "Nyet"\n\n'
        'msgid "{count} move"\nmsgid_plural "{count} moves"\n'
        'msgstr[0] "hod"\nmsgstr[1] "{count} hoda"\nmsgstr[2] "{count} hodov"\n',
    )
    translate(root, '#, fuzzy\nmsgctxt "rank"\nmsgid "King"\nmsgstr "Rei"\n', name="pt_BR")
    many = "{count} hodov"
    assert {code: each.catalogue for code, each in translations(root).items()} == {
        "pt-BR": {},
        "ru": {
            "Move the {card}.": "Take {card:acc}.",
            "rank\x04King": "Korol",
            "{count} move": {"one": "hod", "few": "{count} hoda", "many": many, "other": many},
        },
    }


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Take it.", "lacks {card}"),
        ("Take {card} {pile}.", "has {pile}"),
        ("Take {card.rank}.", "has {card.rank}"),
        ("Take {card.", "do not pair up"),
    ],
)
def test_a_translation_with_other_parameters_is_refused(root, text, reason):
    translate(root, f'msgid "Move the {{card}}."\nmsgstr "{text}"\n')
    with pytest.raises(PatienceError, match=rf"ru\.po, line 4: .*{reason}"):
        translations(root)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"name": "german"}, "not named after a language"),
        ({"entries": "nonsense"}, "not a PO file"),
        ({"plurals": "nplurals=1; plural=n>1;"}, "Plural-Forms"),
    ],
)
def test_a_bad_file_is_refused(root, changes, reason):
    translate(root, **{"entries": ""} | changes)
    with pytest.raises(PatienceError, match=reason):
        translations(root)


def test_updating_keeps_translations_and_adds_what_is_new(root):
    translate(root, 'msgctxt "rank"\nmsgid "King"\nmsgstr "Король"\n')
    written, russian = update_po_files(root)
    assert 'msgid "Move the {card}."' in written.read_text(encoding="utf-8")
    assert 'msgid "Move the {card}."' in russian.read_text(encoding="utf-8")
    assert translations(root)["ru"].catalogue == {"rank\x04King": "Король"}
