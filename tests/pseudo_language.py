"""A language made from the sources, in which every text is ⟦bracketed⟧: what is not was missed."""

from babel.messages import Catalog

from checkouts import build_from, copy_checkout
from patience.site.translation.catalogues import write
from patience.site.translation.extract import template

PSEUDO = "eo"  # it must be one that Babel and Intl know, and this has English's plurals


def write_pseudo_language(root):
    """Writes its PO file into a checkout, and returns the path."""
    catalog = Catalog(locale=PSEUDO, fuzzy=False)
    for message in template(root):
        if message.pluralizable:
            catalog.add(message.id, tuple(f"⟦{text}⟧" for text in message.id))
        elif message.id:
            catalog.add(message.id, f"⟦{message.id}⟧", context=message.context)
    path = root / "locale" / f"{PSEUDO}.po"
    write(path, catalog)
    return path


def build_pseudo_site(folder):
    checkout = copy_checkout(folder / "checkout")
    write_pseudo_language(checkout)
    done = build_from(checkout, folder / "site")
    assert done.returncode == 0, done.stderr
    return folder / "site"


def pseudo_catalogue(site_dir):
    """The JSON that the page downloads."""
    [path] = site_dir.glob(f"static/words-*/{PSEUDO}.json")
    return path.read_text(encoding="utf-8")
