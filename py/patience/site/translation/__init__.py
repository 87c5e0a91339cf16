"""The catalogue of words: finding them in the sources, and compiling their translations."""

from pathlib import Path
from typing import NamedTuple

from patience.site.languages import Customs
from patience.site.sources import po_files
from patience.site.translation.catalogues import compiled, customs, files_by_key, update, write
from patience.site.translation.extract import template
from patience.words.language import Catalogue

_ONLY_BUILT = ("guides/", "templates/", "py/patience/site/")


class Translation(NamedTuple):
    catalogue: Catalogue  # what the game downloads
    pages: Catalogue  # the rest, which only the builder says
    embed: Catalogue  # the part that embed.js carries, as it speaks when nothing can be downloaded
    customs: Customs


def translations(root: Path) -> dict[str, Translation]:
    """Each locale/*.po, checked against the sources, by its language tag, such as "pt-BR"."""
    wanted = template(root)
    files = files_by_key(wanted)
    built = {key for key in files if all(file.startswith(_ONLY_BUILT) for file in files[key])}
    found = {}
    for code, path in po_files(root).items():
        entries = compiled(path, wanted).items()
        found[code] = Translation(
            {key: text for key, text in entries if key not in built},
            {key: text for key, text in entries if key in built},
            {key: text for key, text in entries if "js/embed.js" in files[key]},
            customs(path),
        )
    return found


def update_po_files(root: Path) -> list[Path]:
    """Writes the template, and brings each translation up to date with it. Returns those files."""
    wanted, written = template(root), root / "locale" / "patience.pot"
    write(written, wanted)
    for path in po_files(root).values():
        update(path, wanted)
    return [written, *po_files(root).values()]
