"""The HTML of a guide and of the index."""

from __future__ import annotations

import re
from html import escape
from typing import NamedTuple

from patience.games import SiteGame
from patience.learning.syllabus import LESSONS
from patience.site.guides.figures import Table, fan, figure

_SECTIONS = {"rules": "Rules", "strategy": "Strategy", "questions": "Common questions"}
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="theme-color" content="#14503c">
<meta name="description" content="{description}">
<title>{title} · Patience</title>
<link rel="icon" href="../assets/icon.svg">
<link rel="preload" href="../assets/figtree.woff2" as="font" type="font/woff2" crossorigin>
<link rel="preload" href="../assets/source-serif.woff2" as="font" type="font/woff2" crossorigin>
<link rel="stylesheet" href="../css/fonts.css">
<link rel="stylesheet" href="../css/cards.css">
<link rel="stylesheet" href="../css/icons.css">
<link rel="stylesheet" href="../css/guide.css">
</head>
<body>
<header>
<nav class="wide" aria-label="Site">
<a class="brand" href="../"><span class="icon" data-icon="logo"></span>Patience</a>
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
<footer><p class="wide">Free to play, with no ads, no account and no tracking.
<a href="../licences.txt">Credits and licences</a></p></footer>
</body>
</html>
"""


class Guide(NamedTuple):
    levels: list[SiteGame]  # the games of one family
    source: Table


def guide_page(guide: Guide, screening: Table) -> str:
    """`screening` is the "games" object of winnable.json."""
    title = escape(str(guide.levels[0].title))
    contents = "".join(f'<a href="#{key}">{name}</a>' for key, name in _SECTIONS.items())
    sections = "\n".join(
        f'<section id="{key}"><h2>{name}</h2>\n'
        + "\n".join(_topic(topic, guide.levels, screening) for topic in guide.source[key])
        + "</section>"
        for key, name in _SECTIONS.items()
    )
    closing = f'<section class="felt closing"><h2>Your deal</h2>{_play(guide.levels)}</section>'
    return _PAGE.format(
        title=f"How to play {title}",
        site_link='<a href="index.html">All guides</a>',
        kicker="How to play",
        heading=title,
        description=escape(guide.source["lede"]),
        actions=_play(guide.levels),
        hand=fan(guide.source["hand"]),
        body=f'<div class="wide guide"><nav aria-label="On this page">{contents}</nav>\n'
        f"<div>{sections}\n{closing}</div></div>",
    )


def index_page(guides: list[Guide]) -> str:
    games = [guide.levels[0] for guide in guides]
    tiles = "\n".join(
        f'<li><div class="felt"><img src="../assets/game-{game.family}.svg" alt=""'
        ' width="240" height="150"></div>'
        f'<h2><a href="{game.family}.html">{escape(str(game.title))}</a></h2>'
        f"<p>{escape(str(game.summary))}</p></li>"
        for game in games
    )
    tables = "".join(
        f'<li><a href="../{game.id}/">{escape(str(game.words))}</a></li>'
        for guide in guides
        for game in guide.levels
    )
    return _PAGE.format(
        title="Solitaire rules and strategy",
        site_link='<a href="../">To the table</a>',
        kicker="Guides",
        heading="Rules and strategy",
        description="Learn a game in a few minutes, then learn to win it. "
        "The examples come from real deals, which you can open and play.",
        actions="",
        hand=fan("JD QC KH AS"),
        body=f'<ul class="wide shelf">\n{tiles}\n</ul>\n'
        f'<section class="wide"><h2>Or just play</h2><ul class="tables">{tables}</ul></section>',
    )


def _play(levels: list[SiteGame]) -> str:
    links = "".join(
        f'<a href="../?game={game.id}">Play {escape(str(game.level or game.title))}</a>'
        for game in levels
    )
    return f'<p class="play">{links}</p>'


def paragraphs(source: str) -> str:
    return "".join(
        "<p>"
        + re.sub(r"\*(.+?)\*", r"<strong>\1</strong>", escape(" ".join(text.split())))
        + "</p>"
        for text in source.split("\n\n")
    )


def _topic(topic: Table, levels: list[SiteGame], screening: Table) -> str:
    text = paragraphs(topic["text"])
    picture = figure(topic["figure"], levels[0]) if "figure" in topic else ""
    shares = _shares(levels, screening) if topic.get("screening") else ""
    lesson = _lesson_link(levels[0], topic["lesson"]) if "lesson" in topic else ""
    body = text + picture + shares + lesson
    return f'<div class="topic"><h3>{escape(topic["title"])}</h3>{body}</div>'


def _lesson_link(game: SiteGame, name: str) -> str:
    lesson = {lesson.id: lesson for lesson in LESSONS[game.family]}[name]
    address = f"../?game={game.id}&amp;lesson={name}"
    return f'<p><a href="{address}">Play the lesson: {escape(str(lesson.title))}</a></p>'


def _shares(levels: list[SiteGame], screening: Table) -> str:
    """The share of deals proved winnable, at each level that has been screened."""
    rows, limits = [], set()
    for game in levels:
        record = screening.get(game.id, {})
        if screened := record.get("screened"):
            won = len(record["deals"])
            tenths = 1000 * won // screened  # rounded down, to stay a lower bound
            share = "all" if won == screened else f"at least {tenths / 10:.1f}%"
            limits.add(record["limit"])
            rows.append(
                f'<tr><th scope="row">{escape(str(game.level or game.title))}</th>'
                f"<td>{screened:,}</td><td>{won:,}</td><td>{share}</td></tr>"
            )
    if not rows:
        return ""
    headings = ("Level" if levels[0].level else "Game", "Deals tried", "Proved", "Winnable")
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    return (
        f"<table><caption>Our solver looked at no more than {max(limits):,} positions a deal. "
        "A deal that it gave up on may still have a solution, so each share is a lower bound "
        f"for the deals tried.</caption><thead><tr>{head}</tr></thead>"
        f"<tbody>{''.join(rows)}</tbody></table>"
    )
