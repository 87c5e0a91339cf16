"""The pages with a table on them: the front page, and from it one for each game."""

import re
from html import escape

from patience.games import EVERY_GAME, SiteGame
from patience.site.config import USUAL_NAME, Site
from patience.site.guides import guides_folder
from patience.site.guides.pages import Guide, paragraphs
from patience.site.guides.source import translated
from patience.words import say
from patience.words.language import spoken

_TITLE = re.compile(r"<title>.*?</title>")
_DESCRIPTION = re.compile(r'(?<=<meta name="description" content=")[^"]*')
_RELATIVE = re.compile(r'((?:href|src)=")(?=[\w.][^":]*")')
_LOADING_TEXT = '<p id="loading-text"'
_PROMISE = "Deals proved winnable, with no ads, account or tracking."
_MOST_NAMED = 4


def front_page(page: str, site: Site) -> str:
    if site.name != USUAL_NAME:
        page = _titled(page, f"{site.name}: solitaire on deals proved winnable")
    if set(site.games) != set(EVERY_GAME.values()):
        titles = list(dict.fromkeys(str(game.title) for game in site.games))
        named = [*titles[:_MOST_NAMED], *(["more"] if titles[_MOST_NAMED:] else [])]
        games = " and ".join(filter(None, [", ".join(named[:-1]), named[-1]]))
        page = _described(page, f"Play {games}. {_PROMISE}")
    return page


def game_page(page: str, game: SiteGame, guide: Guide, site: Site) -> str:
    """For ID/index.html. The rules lie below the table, where they need no script."""
    page = _RELATIVE.sub(r"\1../", page).replace("<html ", f'<html data-game="{game.id}" ', 1)
    page = _titled(page, f"{game.words}: play solitaire online · {USUAL_NAME}")
    page = _described(page, f"Play {game.words} in your browser. {game.summary} {_PROMISE}")
    page = re.sub(r'(id="game-name"[^>]*>)[^<]*', lambda tag: tag[1] + _text(game.words), page)
    more = say("The full rules are below the table.")
    how_to = f'<p class="how-to">{_text(game.how_to)}</p><p class="how-to more">{_text(more)}</p>\n'
    page = page.replace(_LOADING_TEXT, how_to + _LOADING_TEXT, 1)
    aside = f'<aside id="about" lang="en" aria-labelledby="about-title" data-game="{game.id}">'
    return page.replace("</body>", f"{aside}{about(game, guide, site)}</aside>\n</body>")


def about(game: SiteGame, guide: Guide, site: Site) -> str:
    """What lies below the table, in the language being spoken."""
    rules = "\n".join(
        f"<h3>{escape(translated(topic['title']))}</h3>{paragraphs(topic['text'])}"
        for topic in guide.source["rules"]
    )
    others = "".join(
        f'<li><a href="../{other.id}/">{_text(other.words)}</a></li>'
        for other in site.games
        if other is not game
    )
    title, lede = say("How to play {game}", game=game.words), translated(guide.source["lede"])
    address = f"../{guides_folder(spoken().code)}{game.family}.html"
    return (
        f'<div>\n<h2 id="about-title">{_text(title)}</h2>\n'
        f'<p class="lede">{escape(lede)}</p>\n{rules}\n'
        f'<p><a href="{address}">{_text(say("Pictures, strategy and common questions"))}</a></p>'
        + (f"\n<h2>{_text(say('More games'))}</h2><ul>{others}</ul>" if others else "")
        + "\n</div>"
    )


def _text(words: object) -> str:
    return escape(str(words))


def _titled(page: str, title: str) -> str:
    return _TITLE.sub(lambda _: f"<title>{escape(title)}</title>", page, 1)


def _described(page: str, description: str) -> str:
    return _DESCRIPTION.sub(lambda _: escape(description), page, 1)
