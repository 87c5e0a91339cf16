"""The catalogue of words: finding them in the sources, and compiling their translations.

Most modules here import Babel, so they are themselves imported only once it has been fetched.
"""

from pathlib import Path
from typing import NamedTuple

from patience.site.translation.fetch import require_babel
from patience.site.translation.po_names import language_tag, po_files
from patience.words.language import Catalogue


class Translation(NamedTuple):
    catalogue: Catalogue
    embed: Catalogue  # the part that embed.js carries, as it speaks when nothing can be downloaded


def po_languages(root: Path) -> list[str]:
    return [language_tag(path) for path in po_files(root)]


def translations(root: Path) -> dict[str, Translation]:
    """Each locale/*.po, checked against the sources, by its language tag, such as "pt-BR"."""
    require_babel()
    from patience.site.translation.catalogues import compiled, said_in
    from patience.site.translation.extract import template

    wanted = template(root)
    embedded = said_in(wanted, "js/embed.js")
    catalogues = {language_tag(path): compiled(path, wanted) for path in po_files(root)}
    return {
        tag: Translation(catalogue, {key: catalogue[key] for key in catalogue if key in embedded})
        for tag, catalogue in catalogues.items()
    }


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
