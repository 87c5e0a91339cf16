"""Puts a release together from its parts, in memory.

docs/contributing/start-up.md explains its shape.
"""

import base64
import hashlib
import json
from collections.abc import Mapping

from patience.help.lessons.lesson import LESSONS
from patience.site.config import USUAL_NAME, Site
from patience.site.deal_lists import deals_for_the_page
from patience.site.files import Files, compact_json, fingerprint, inside
from patience.site.guides import read_guides
from patience.site.languages import built_languages
from patience.site.look import felt_of, manifest_name, style_files, web_manifest
from patience.site.pages import Page, Pages
from patience.site.previews import GENERAL, on_felt
from patience.site.searches import with_searches_for
from patience.site.sources import source_root

_PACKED = ".bin"  # gzipped by the builder, as hosts do not compress what they do not know
_UNSTAMPED = "\0"  # stands for the release's name, which depends on the pages that bear it


class _Static:
    """Files in folders that are named after their content."""

    def __init__(self) -> None:
        self.files: Files = {}
        self.paths: dict[str, str] = {}  # by the name that sources know a file by

    def place(self, group: str, files: Files, prefix: str = "") -> None:
        folder = f"static/{group}-{fingerprint(files)}/"
        self.files |= {folder + name: content for name, content in files.items()}
        self.paths |= {prefix + name: folder + name for name in files}


def assemble(parts: Files, winnable: bytes, site: Site) -> Files:
    """Every file of the site, by its path. See parts.py for the parts."""
    parts = dict(sorted(parts.items()))
    scripts, other = inside(parts, "js"), inside(parts, "other")
    service_worker, embed, words = (scripts.pop(name) for name in ("sw.js", "embed.js", "words.js"))
    built = built_languages(parts)
    spoken = {code: built[code] for code in site.languages or built}
    names = {code: language.customs.name for code, language in spoken.items()}
    catalogues = {f"{code}.json": parts[f"words/{code}.json"] for code in spoken if code != "en"}
    felt = felt_of(site, parts["style/css/index.css"])
    guides = read_guides(source_root() / "guides", site.games)
    exercises = json.loads(parts["learning/exercises.json"])
    games = exercises["games"]
    exercises["games"] = {game.id: games[game.id] for game in site.games if game.id in games}

    static = _Static()
    for group in ("runtime", "library", "qr"):
        static.place(group, inside(parts, group))
    static.place("game", with_searches_for(site.games, inside(parts, "game")))
    static.place("learning", {"exercises.json": compact_json(exercises)})
    static.place("data", deals_for_the_page(winnable))
    downloads = {name: _described(at, static.files[at]) for name, at in static.paths.items()}
    static.place("style", style_files(inside(parts, "style"), site, felt, spoken.values()))
    for name, catalogue in catalogues.items():
        static.place("words", {name: catalogue})

    languages = {
        code: {"manifest": manifest_name(code), "catalogue": static.paths.get(f"{code}.json")}
        for code in spoken
    }
    loader = _constants({"LANGUAGES": languages}) + words + scripts.pop("language.js")
    scripts["loader.js"] = b"(() => {\n%b})();\n" % (loader + scripts["loader.js"])
    constants = {
        "FILES": downloads,
        "PICTURES": [f"../../{at}" for at in static.paths.values() if at.endswith(".svg")],
        "SITE": {
            "name": site.name,
            "games": [game.id for game in site.games],
            "ownGames": {game.text: game.family for game in site.games if not game.is_shipped},
            "guides": list(guides),
            "table": site.table,
            "hasOwnFelt": bool(site.felt),
            "languages": names,
            "pages": {f"{page.name}.html": page.title for page in site.pages},
            "addsNothing": site.adds_nothing,
        },
        **json.loads(other["constants.json"]),
    }
    static.place("js", scripts | {"release.js": _constants(constants, "export const")}, "js/")

    embed_words = json.loads(other["embed-words.json"])
    embedded = {
        "CATALOGUES": {code: embed_words.get(code, {}) for code in spoken},
        "OWN_NAME": None if site.name == USUAL_NAME else site.name,
    }
    kept = static.files | {  # what js/sw.js stores
        "embed.js": _constants(embedded) + words + embed,
        "licences.txt": other["licences.txt"],
    }
    # Addresses that name no language are English, unless the site has no English.
    editions = {"en": next(iter(spoken.values()))} | spoken
    for code, language in editions.items():
        manifest = web_manifest(other["manifest.json"], static.paths, site, felt, language)
        kept[manifest_name(code)] = manifest

    drawn = {name.removesuffix(".png"): png for name, png in inside(parts, "previews").items()}
    writer = Pages(
        inside(parts, "pages"),
        site,
        guides,
        felt=felt,
        languages=names,
        lessons=[
            (game, LESSONS[it["lesson"]])
            for game in site.games
            for it in games.get(game.id, {}).get("lessons", ())
        ],
        manifest_name=manifest_name,
        paths=static.paths,
        previews=drawn,
        release=_UNSTAMPED,
        screening=json.loads(winnable)["games"],
    )
    written = {code: writer.edition(code, language) for code, language in editions.items()}
    pages = {page.path: html.encode() for each in written.values() for page, html in each.items()}
    release = fingerprint(kept | pages | {"sw.js": service_worker})
    pages = {path: it.replace(_UNSTAMPED.encode(), release.encode()) for path, it in pages.items()}

    # A few downloads store hundreds of pages. The front page comes alone, with the host's headers.
    kept["index.html"], packs = pages["index.html"], {}
    for code, each in written.items():
        paths = packs[f"pages/{code}.json"] = [page.path for page in each if page != Page("")]
        kept[f"pages/{code}.json"] = compact_json({path: pages[path].decode() for path in paths})
    hashes = {path: _integrity(path, content) for path, content in sorted(kept.items())}
    stored = {"RELEASE": release, "FILES": hashes, "PACKS": packs}

    # A page whose release has left the host can still change its language with these.
    files = kept | pages | {f"words/{name}": text for name, text in catalogues.items()}
    files["data/winnable.json"] = winnable  # for other programs: the page has its own copy
    if site.url:
        addresses = {page.address for code in spoken for page in written[code]}
        addresses |= {f"{page.name}.html" for page in site.pages}
        files["sitemap.xml"] = writer.render("sitemap.xml", {"addresses": addresses}).encode()
        for name in {GENERAL, *site.families} & drawn.keys():
            if any(f"previews/{name}.png".encode() in html for html in pages.values()):
                files[f"previews/{name}.png"] = on_felt(drawn[name], felt.day)
    return files | {"sw.js": _constants(stored) + service_worker}


def _described(path: str, content: bytes) -> dict[str, object]:
    """For js/download.js. A gzip file ends with its unpacked size."""
    described: dict[str, object] = {"path": f"../../{path}", "size": len(content)}
    if path.endswith(_PACKED):
        described["unpacked"] = int.from_bytes(content[-4:], "little")
    return described


def _constants(values: Mapping[str, object], keyword: str = "const") -> bytes:
    lines = (f"{keyword} {name} = {json.dumps(value)};\n" for name, value in values.items())
    return "".join(lines).encode()


def _integrity(path: str, content: bytes) -> str:
    if path.endswith(".html"):  # some hosts add to a page, so js/sw.js knows it by its release
        return ""
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
