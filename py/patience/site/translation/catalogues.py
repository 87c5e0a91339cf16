"""PO files: reading and updating them, and compiling one into what the page downloads."""

import gettext
from collections.abc import Sequence
from pathlib import Path
from string import Formatter

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po, write_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from patience.errors import PatienceError
from patience.site.languages import SAMPLE_COUNTS, Customs
from patience.words.language import Catalogue


def files_by_key(template: Catalog) -> dict[str, list[str]]:
    """Where each message is said."""
    return {_key(message): [file for file, _ in message.locations] for message in template}


def customs(path: Path) -> Customs:
    locale = _locale(path)
    name = locale.display_name or path.stem
    plurals = [locale.plural_form(count) for count in SAMPLE_COUNTS]
    marks = get_group_symbol(locale), get_decimal_symbol(locale)
    return Customs(name[0].upper() + name[1:], plurals, *marks)


def write(path: Path, catalog: Catalog) -> None:
    path.parent.mkdir(exist_ok=True)
    for message in catalog:  # Babel's guesses, by which msgfmt would refuse {card:acc}
        message.flags -= {"python-format", "python-brace-format"}
    with path.open("wb") as file:
        write_po(file, catalog, width=100, include_lineno=False, ignore_obsolete=True)


def update(path: Path, template: Catalog) -> None:
    catalog = _read(path)
    catalog.update(template, update_creation_date=False)
    write(path, catalog)


def compiled(path: Path, template: Catalog) -> Catalogue:
    """What is missing, empty or fuzzy is left out, and so stays English."""
    catalog = _read(path)
    forms = _forms_by_category(catalog, _locale(path))
    entries: dict[str, str | dict[str, str]] = {}
    for wanted in template:
        message = catalog.get(_texts(wanted.id)[0], wanted.context) if wanted.id else None
        if not message or message.fuzzy or message.pluralizable != wanted.pluralizable:
            continue
        texts = _texts(message.string or "")
        if not all(texts):
            continue
        for text in texts:
            _check_parameters(text, wanted, f"{path.name}, line {message.lineno}")
        if wanted.pluralizable:
            entries[_key(wanted)] = {category: texts[form] for category, form in forms.items()}
        else:
            entries[_key(wanted)] = texts[0]
    return entries


def _locale(path: Path) -> Locale:
    try:
        return Locale.parse(path.stem.replace("-", "_"))
    except (ValueError, UnknownLocaleError) as error:
        raise PatienceError(f"{path.name} is not named after a language, as de.po is.") from error


def _read(path: Path) -> Catalog:
    try:
        with path.open("rb") as file:
            return read_po(file, _locale(path), abort_invalid=True)
    except (PoFileError, UnicodeError) as error:
        raise PatienceError(f"{path.name} is not a PO file that can be read: {error}.") from error


def _forms_by_category(catalog: Catalog, locale: Locale) -> dict[str, int]:
    """Which of gettext's numbered forms each of CLDR's categories takes."""
    try:
        form = gettext.c2py(catalog.plural_expr)
        forms = {locale.plural_form(count): form(count) for count in reversed(SAMPLE_COUNTS)}
        if max(forms.values()) >= catalog.num_plurals:
            raise ValueError("it gives more forms than nplurals")
    except (ValueError, ArithmeticError) as error:
        raise PatienceError(f"The Plural-Forms of {locale}.po is wrong: {error}.") from error
    return dict(sorted(({"other": catalog.num_plurals - 1} | forms).items()))


def _check_parameters(text: str, wanted: Message, place: str) -> None:
    try:
        used = _parameters(text)
    except ValueError as error:
        raise PatienceError(f"{place}: the braces of {text!r} do not pair up.") from error
    given = set().union(*map(_parameters, _texts(wanted.id)))
    optional = {"count"} if wanted.pluralizable else set()  # "one card" may spell its number out
    for name in sorted(used - given - optional):
        raise PatienceError(f"{place}: {text!r} has {{{name}}}, which the English has not.")
    for name in sorted(given - used - optional):
        raise PatienceError(f"{place}: {text!r} lacks {{{name}}}.")


def _parameters(text: str) -> set[str]:
    fields = Formatter().parse(text)
    return {f"{name}!{how}" if how else name for _, name, _, how in fields if name is not None}


def _texts(value: str | Sequence[str]) -> Sequence[str]:
    return [value] if isinstance(value, str) else value


def _key(message: Message) -> str:
    text = _texts(message.id)[0]
    return f"{message.context}\x04{text}" if message.context else text
