"""Which translations there are, as far as their files' names say."""

from pathlib import Path


def po_files(root: Path) -> list[Path]:
    return sorted((root / "locale").glob("*.po"))


def language_tag(path: Path) -> str:
    return path.stem.replace("_", "-")
