"""The catalogue of words: finding them in the sources, and compiling their translations.

Most modules here import Babel, so they are themselves imported only once it has been fetched.
"""

from pathlib import Path
from typing import NamedTuple

from patience.site.languages import Customs
from patience.site.translation.fetch import require_babel
from patience.site.translation.po_names import language_tag, po_files
from patience.words.language import Catalogue

_ONLY_BUILT = ("guides/", "py/patience/site/guides/")


class Translation(NamedTuple):
    catalogue: Catalogue  # what the game downloads
    pages: Catalogue  # the rest, which only the builder says
    embed: Catalogue  # the part that embed.js carries, as it speaks when nothing can be downloaded
    customs: Customs


def po_languages(root: Path) -> list[str]:
    return [language_tag(path) for path in po_files(root)]


def translations(root: Path) -> dict[str, Translation]:
    """Each locale/*.po, checked against the sources, by its language tag, such as "pt-BR"."""
    require_babel()
    from patience.site.translation.catalogues import compiled, customs, files_by_key
    from patience.site.translation.extract import template

    wanted = template(root)
    files = files_by_key(wanted)
    built = {key for key in files if all(file.startswith(_ONLY_BUILT) for file in files[key])}
    found = {}
    for path in po_files(root):
        entries = compiled(path, wanted).items()
        found[language_tag(path)] = Translation(
            {key: text for key, text in entries if key not in built},
            {key: text for key, text in entries if key in built},
            {key: text for key, text in entries if "js/embed.js" in files[key]},
            customs(path),
        )
    return found


def update_po_files(root: Path) -> list[Path]:
    """Writes the template, and brings each translation up to date with it. Returns those files."""
    require_babel()
    from patience.site.translation.catalogues import update, write
    from patience.site.translation.extract import template

    wanted, written = template(root), root / "locale" / "patience.pot"
    write(written, wanted)
    for path in po_files(root):
        update(path, wanted)
    return [written, *po_files(root)]
