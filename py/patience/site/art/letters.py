"""The court letters of a language's own packs, which travel with its catalogue."""

import tomllib
from pathlib import Path

_SOURCE = Path(__file__).with_name("court-letters.toml")
_PICTURE = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 220 220'><path d='{}'/></svg>"


def letter_entries(language: str) -> dict[str, str]:
    """For its catalogue: the letters as text, and the CSS properties that js/language.js sets."""
    source = tomllib.loads(_SOURCE.read_text(encoding="utf-8"))
    letters = source["letters"].get(language.partition("-")[0], {})
    outlines = {letter: path for alike, path in source["outlines"].items() for letter in alike}
    entries = {"--letters": " ".join(letters.get(rank, rank) for rank in "AJQK")} if letters else {}
    for rank, letter in letters.items():
        entries[f"--own-{rank}"] = f'url("data:image/svg+xml,{_PICTURE.format(outlines[letter])}")'
    return entries
