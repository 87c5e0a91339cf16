"""Puts a release together from its parts, in memory. docs/start-up.md explains its shape."""

import base64
import hashlib
import json
from collections.abc import Mapping

from patience.site.branding import branded_styles, felt_of
from patience.site.config import USUAL_NAME, Site
from patience.site.contents import contents
from patience.site.deal_lists import deals_for_the_page
from patience.site.exercises import exercises_of, lessons_in
from patience.site.files import Files, compact_json, fingerprint, inside
from patience.site.guides import Edition, guide_pages, guides_folder, read_guides
from patience.site.languages import built_languages, speaking
from patience.site.manifest import SOURCE as MANIFEST
from patience.site.manifest import manifest_name, own_members, web_manifest
from patience.site.pages import finish_page, join_style_sheets, runtime_tags
from patience.site.searches import with_searches_for
from patience.site.sources import source_root
from patience.site.table_pages import about

_PACKED = ".bin"  # gzipped by the builder, as hosts do not compress what they do not know


class _Static:
    """Files in folders that are named after their content."""

    def __init__(self) -> None:
        self.files: Files = {}
        self.paths: dict[str, str] = {}  # by the name that sources know a file by

    def place(self, group: str, files: Files, prefix: str = "") -> None:
        folder = f"static/{group}-{fingerprint(files)}/"
        self.files |= {folder + name: content for name, content in files.items()}
        self.paths |= {prefix + name: folder + name for name in files}


def languages_in(parts: Files) -> list[str]:
    return ["en", *sorted(name.removesuffix(".json") for name in inside(parts, "words"))]


def assemble(parts: Files, winnable: bytes, site: Site) -> Files:
    """Every file of the site, by its path. See parts.py for the parts."""
    parts = dict(sorted(parts.items()))
    scripts, styles, pages, other = (inside(parts, at) for at in ("js", "style", "pages", "other"))
    service_worker, embed, words = (scripts.pop(name) for name in ("sw.js", "embed.js", "words.js"))
    codes = site.languages or languages_in(parts)
    catalogues = {code: parts[f"words/{code}.json"] for code in codes if code != "en"}
    built = built_languages(parts)
    spoken = {code: built[code] for code in ("en", *catalogues)}
    names = {code: spoken[code].customs.name for code in codes}
    felt = felt_of(site.table, styles)

    static = _Static()
    for group in ("runtime", "library"):
        static.place(group, inside(parts, group))
    static.place("game", with_searches_for(site.games, inside(parts, "game")))
    exercises = exercises_of(site.games, parts["learning/exercises.json"])
    static.place("learning", {"exercises.json": exercises})
    static.place("data", {"deals.json": deals_for_the_page(winnable)})
    downloads = {name: _described(at, static.files[at]) for name, at in static.paths.items()}

    tags = runtime_tags([f"js/{name}" for name in scripts], static.paths)
    table, styles["css/index.css"] = join_style_sheets(pages["index.html"], styles)
    pages["index.html"] = table.replace(b"<!-- runtime -->", tags)
    guides = read_guides(source_root() / "guides", site.games)
    screening, lessons = json.loads(winnable)["games"], lessons_in(exercises)
    for code, language in spoken.items():
        with speaking(language):
            texts = guide_pages(guides, screening, Edition(code, names, site.url), lessons)
        pages |= {name: text.encode() for name, text in texts.items()}
    pages, for_crawlers = contents(pages, guides, inside(parts, "previews"), site, felt)
    static.place("style", _only_those_used(branded_styles(styles, site, felt), pages))
    pictures = [f"../../{at}" for at in static.paths.values() if at.endswith(".svg")]

    languages = {code: {"manifest": manifest_name(code)} for code in codes}
    for code, catalogue in catalogues.items():
        static.place("words", {f"{code}.json": catalogue})
        with speaking(spoken[code]):
            rules = {game.id: about(game, guides[game.family], site) for game in site.games}
        static.place("about", {f"about.{code}.json": compact_json(rules)})
        languages[code]["catalogue"] = static.paths[f"{code}.json"]
        languages[code]["about"] = static.paths[f"about.{code}.json"]

    loader = _constants({"LANGUAGES": languages}) + words + scripts.pop("language.js")
    scripts["loader.js"] = b"(() => {\n%b})();\n" % (loader + scripts["loader.js"])
    chosen = {
        "name": site.name,
        "games": [game.id for game in site.games],
        "table": site.table,
        "languages": names,
    }
    constants = {"FILES": downloads, "PICTURES": pictures, "SITE": chosen}
    constants |= json.loads(other["constants.json"])
    static.place("js", scripts | {"release.js": _constants(constants, "export const")}, "js/")

    embed_words = json.loads(other["embed-words.json"])
    embedded = {
        "CATALOGUES": {code: embed_words.get(code, {}) for code in codes},
        "OWN_NAME": None if site.name == USUAL_NAME else site.name,
    }
    files = static.files | {
        "data/winnable.json": winnable,
        "embed.js": _constants(embedded) + words + embed,
        "licences.txt": other["licences.txt"],
    }
    for code in ("en", *catalogues):
        translated, own = json.loads(catalogues.get(code, b"{}")), own_members(site, felt)
        files[manifest_name(code)] = web_manifest(
            other[MANIFEST], static.paths, code, translated, own
        )

    release = fingerprint(files | pages | {"sw.js": service_worker})
    files |= {name: finish_page(name, page, static.paths, release) for name, page in pages.items()}
    stored = {
        "RELEASE": release,
        "FILES": {path: _integrity(path, content) for path, content in sorted(files.items())},
        "BY_LANGUAGE": {
            code: [*languages[code].values(), guides_folder(code)] for code in catalogues
        },
    }
    return files | for_crawlers | {"sw.js": _constants(stored) + service_worker}


def _described(path: str, content: bytes) -> dict[str, object]:
    """For js/download.js. A gzip file ends with its unpacked size."""
    described: dict[str, object] = {"path": f"../../{path}", "size": len(content)}
    if path.endswith(_PACKED):
        described["unpacked"] = int.from_bytes(content[-4:], "little")
    return described


def _only_those_used(styles: Files, pages: Files) -> Files:
    """Without the style sheets that were joined, and the pictures of games that are left out."""
    html = b"".join(pages.values())
    return {
        name: content
        for name, content in styles.items()
        if not name.startswith(("css/", "assets/game-")) or name.encode() in html
    }


def _constants(values: Mapping[str, object], keyword: str = "const") -> bytes:
    lines = (f"{keyword} {name} = {json.dumps(value)};\n" for name, value in values.items())
    return "".join(lines).encode()


def _integrity(path: str, content: bytes) -> str:
    if path.endswith(".html"):  # some hosts add to a page, so js/sw.js knows it by its release
        return ""
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
