"""Every page of a site, as its owner wants it, and the files that only other sites read."""

from typing import NamedTuple

from patience.games import SiteGame
from patience.site.branding import Felt, branded_page
from patience.site.config import Site
from patience.site.example import example_page
from patience.site.files import Files
from patience.site.guides.pages import Guide
from patience.site.indexing import indexed_page, sitemap
from patience.site.previews import on_felt, preview_of
from patience.site.table_pages import front_page, game_page


class Contents(NamedTuple):
    pages: Files
    for_crawlers: Files  # not stored for offline play


def contents(
    sources: Files, guides: dict[str, Guide], previews: Files, site: Site, felt: Felt
) -> Contents:
    """`sources` has index.html, embed.html and the guides' pages."""
    pages = {name: page.decode() for name, page in sources.items()}
    table = pages.pop("index.html")
    pages["embed.html"] = example_page(pages["embed.html"], site)
    subjects: dict[str, SiteGame] = {}
    for game in site.games:
        pages[f"{game.id}/index.html"] = game_page(table, game, guides[game.family], site)
        subjects[f"{game.id}/index.html"] = game
        guide = f"/{game.family}.html"
        subjects |= {name: game for name in pages if name.endswith(guide)}
    pages = {name: branded_page(name, page, site, felt) for name, page in pages.items()}
    pages["index.html"] = front_page(branded_page("index.html", table, site, felt), site)

    for_crawlers = {}
    if site.url:
        only_game = site.games[0] if len(site.families) == 1 else None
        for name, page in pages.items():
            preview = preview_of(subjects.get(name, only_game), previews)
            pages[name] = indexed_page(name, page, site.url, site.name, preview)
            for_crawlers[preview.path] = on_felt(previews[f"{preview.name}.png"], felt.day)
        for_crawlers["sitemap.xml"] = sitemap(pages, site.url)
    return Contents({name: page.encode() for name, page in pages.items()}, for_crawlers)
