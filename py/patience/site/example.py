"""Fits embed.html, the embedding example, to the games and the address of a site."""

import re
from html import escape

from patience.site.config import Site

_EXERCISE = re.compile(r' *<section data-game="([^"]+)">.*?</section>\n', re.DOTALL)
_ARTICLE = re.compile(r"<article>.*</article>", re.DOTALL)
_ANY_SITE = "https://example.org/patience/"


def example_page(page: str, site: Site) -> str:
    ids, first = [game.id for game in site.games], site.games[0]
    page = _EXERCISE.sub(lambda found: found[0] if found[1] in ids else "", page)
    if not _EXERCISE.search(page):
        table = '<patience-game game="{game}"><a href="{game}/">Play {name}</a></patience-game>'
        page = _ARTICLE.sub(f"<section><h2>Try it</h2>{table}</section>", page)
    values = {
        "{game}": first.id,
        "{name}": escape(str(first.words)),
        "{games}": ", ".join(f"<code>{game_id}</code>" for game_id in ids),
        _ANY_SITE: escape(escape(site.url or _ANY_SITE)),  # it is in HTML that is shown as text
    }
    return re.sub("|".join(map(re.escape, values)), lambda found: values[found[0]], page)
