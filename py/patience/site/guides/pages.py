"""The HTML of a guide and of the index."""

from __future__ import annotations

import re
from html import escape
from typing import NamedTuple

from patience.games import SiteGame
from patience.help.lessons.syllabus import LESSONS
from patience.site.guides.edition import Edition, guides_folder
from patience.site.guides.figures import fan, figure
from patience.site.guides.source import (
    SECTIONS,
    Table,
    paragraphs_of,
    translated,
    translated_sections,
)
from patience.words import Words, say, say_as, verbatim

_HEADINGS = {
    "rules": say_as("guide heading", "Rules"),
    "strategy": say_as("guide heading", "Strategy"),
    "questions": say_as("guide heading", "Common questions"),
}
_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="theme-color" content="#14503c">
<meta name="description" content="{description}">
<title>{title} · Patience</title>
{alternates}<link rel="icon" href="{root}assets/icon.svg">
<link rel="preload" href="{root}assets/figtree.woff2" as="font" type="font/woff2" crossorigin>
<link rel="preload" href="{root}assets/source-serif.woff2" as="font" type="font/woff2" crossorigin>
<link rel="stylesheet" href="{root}css/fonts.css">
<link rel="stylesheet" href="{root}css/cards.css">
<link rel="stylesheet" href="{root}css/icons.css">
<link rel="stylesheet" href="{root}css/guide.css">
</head>
<body>
<header>
<nav class="wide" aria-label="{site}">
<a class="brand" href="{table}"><span class="icon" data-icon="logo"></span>Patience</a>
{site_link}
</nav>
</header>
<main>
<div class="banner"><div class="wide">
<div><p class="kicker">{kicker}</p><h1>{heading}</h1>
<p class="lede">{description}</p>{actions}</div>
{hand}
</div></div>
{body}
</main>
<footer>{switches}<p class="wide">{promise}
<a href="{root}licences.txt">{credits}</a></p></footer>
</body>
</html>
"""


class Guide(NamedTuple):
    levels: list[SiteGame]  # the games of one family
    source: Table


def guide_page(guide: Guide, screening: Table, edition: Edition) -> str:
    """`screening` is the "games" object of winnable.json."""
    game, play = guide.levels[0], _play(guide.levels, edition)
    name = f"{game.family}.html"
    shown = SECTIONS if edition.language == "en" else translated_sections(guide.source)
    contents = "".join(f'<a href="#{key}">{_text(_HEADINGS[key])}</a>' for key in shown)
    sections = [
        _section(key, "\n".join(_topic(it, guide, screening, edition) for it in guide.source[key]))
        for key in shown
    ]
    if shown != SECTIONS:
        address = f"{edition.root}{guides_folder('en')}{name}#strategy"
        link = _text(say("Strategy and common questions, in English"))
        sections.append(
            _section("strategy", f'<p><a href="{address}" hreflang="en">{link}</a></p>')
        )
    # Translators: it heads the Play buttons at the end of a guide, and means "your turn to play".
    closing = _text(say_as("guide heading", "Your deal"))
    sections.append(f'<section class="felt closing"><h2>{closing}</h2>{play}</section>')
    return _page(
        name,
        edition,
        title=_text(say("How to play {game}", game=game.title)),
        site_link=f'<a href="index.html">{_text(say("All guides"))}</a>',
        # Translators: a small line above the game's name.
        kicker=_text(say_as("guide heading", "How to play")),
        heading=_text(game.title),
        description=escape(translated(guide.source["lede"])),
        actions=play,
        hand=fan(guide.source["hand"]),
        body=f'<div class="wide guide"><nav aria-label="{_text(say("On this page"))}">{contents}'
        f"</nav>\n<div>{''.join(sections)}</div></div>",
    )


def index_page(guides: list[Guide], edition: Edition) -> str:
    games = [guide.levels[0] for guide in guides]
    tiles = "\n".join(
        f'<li><div class="felt"><img src="{edition.root}assets/game-{game.family}.svg" alt=""'
        ' width="240" height="150"></div>'
        f'<h2><a href="{game.family}.html">{_text(game.title)}</a></h2>'
        f"<p>{_text(game.summary)}</p></li>"
        for game in games
    )
    tables = "".join(
        f'<li><a href="{edition.table(f"{game.id}/")}">{_text(game.words)}</a></li>'
        for guide in guides
        for game in guide.levels
    )
    description = say(
        "Learn a game in a few minutes, then learn to win it. "
        "The examples come from real deals, which you can open and play."
    )
    return _page(
        "index.html",
        edition,
        title=_text(say("Solitaire rules and strategy")),
        site_link=f'<a href="{edition.table()}">{_text(say("To the table"))}</a>',
        kicker=_text(say_as("guide heading", "Guides")),
        heading=_text(say("Rules and strategy")),
        description=_text(description),
        actions="",
        hand=fan("JD QC KH AS"),
        body=f'<ul class="wide shelf">\n{tiles}\n</ul>\n<section class="wide">'
        f'<h2>{_text(say("Or just play"))}</h2><ul class="tables">{tables}</ul></section>',
    )


def paragraphs(source: str) -> str:
    return "".join(
        "<p>" + re.sub(r"\*(.+?)\*", r"<strong>\1</strong>", escape(translated(text))) + "</p>"
        for text in paragraphs_of(source)
    )


def _page(name: str, edition: Edition, **parts: str) -> str:
    label = _text(say_as("guide navigation", "Languages"))
    switches = f'<nav class="wide" aria-label="{label}">{edition.switches(name)}</nav>\n'
    return _PAGE.format(
        language=edition.language,
        root=edition.root,
        table=edition.table(),
        alternates=edition.alternates(name),
        switches=switches if len(edition.names) > 1 else "",
        site=_text(say_as("guide navigation", "Site")),
        promise=_text(say("Free to play, with no ads, no account and no tracking.")),
        credits=_text(say("Credits and licences")),
        **parts,
    )


def _text(words: Words | str) -> str:
    return escape(str(words))


def _section(key: str, content: str) -> str:
    return f'<section id="{key}"><h2>{_text(_HEADINGS[key])}</h2>\n{content}</section>\n'


def _play(levels: list[SiteGame], edition: Edition) -> str:
    links = []
    for game in levels:
        # Translators: {level} is such as "Easy" or "Two suits".
        at_level = say_as("guide button", "Play {level}", level=game.level or "")
        label = at_level if game.level else say_as("guide button", "Play {game}", game=game.title)
        links.append(f'<a href="{edition.table(f"?game={game.id}")}">{_text(label)}</a>')
    return f'<p class="play">{"".join(links)}</p>'


def _topic(topic: Table, guide: Guide, screening: Table, edition: Edition) -> str:
    title, text = escape(translated(topic["title"])), paragraphs(topic["text"])
    picture = figure(topic["figure"], guide.levels[0], edition) if "figure" in topic else ""
    shares = _shares(guide.levels, screening) if topic.get("screening") else ""
    lesson = _lesson_link(guide.levels[0], topic["lesson"], edition) if "lesson" in topic else ""
    return f'<div class="topic"><h3>{title}</h3>{text}{picture}{shares}{lesson}</div>'


def _lesson_link(game: SiteGame, name: str, edition: Edition) -> str:
    lesson = {lesson.id: lesson for lesson in LESSONS[game.family]}[name]
    address = edition.table(f"?game={game.id}&lesson={name}")
    label = say("Play the lesson: {title}", title=lesson.title)
    return f'<p><a href="{address}">{_text(label)}</a></p>'


def _shares(levels: list[SiteGame], screening: Table) -> str:
    """The share of deals proved winnable, at each level that has been screened."""
    rows, limits = [], set()
    for game in levels:
        record = screening.get(game.id, {})
        if screened := record.get("screened"):
            won = len(record["deals"])
            tenths = 1000 * won // screened  # rounded down, to stay a lower bound
            some = say("at least {percent}%", percent=tenths / 10)
            share = say_as("share of deals", "all") if won == screened else some
            limits.add(record["limit"])
            cells = "".join(f"<td>{_text(verbatim(it))}</td>" for it in (screened, won, share))
            rows.append(f'<tr><th scope="row">{_text(game.level or game.title)}</th>{cells}</tr>')
    if not rows:
        return ""
    headings = (
        say_as("table of deals", "Level") if levels[0].level else say_as("table of deals", "Game"),
        say_as("table of deals", "Deals tried"),
        say_as("table of deals", "Proved"),
        say_as("table of deals", "Winnable"),
    )
    head = "".join(f'<th scope="col">{_text(heading)}</th>' for heading in headings)
    # Translators: {limit} is a round number, such as 200,000.
    caption = say(
        "Our solver looked at no more than {limit} positions a deal. A deal that it gave up on "
        "may still have a solution, so each share is a lower bound for the deals tried.",
        limit=max(limits),
    )
    return (
        f"<table><caption>{_text(caption)}</caption><thead><tr>{head}</tr></thead>"
        f"<tbody>{''.join(rows)}</tbody></table>"
    )
