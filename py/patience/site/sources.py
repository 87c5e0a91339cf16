"""Where the site's sources are."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent

PACKAGE = _HERE.parent
BUILT_PARTS = _HERE / "built"  # only in an installed package


def source_root() -> Path:
    """The folder with templates/, css/, js/, data/, guides/ and assets/.

    That is the top of a checkout. An installed package has the site's parts ready made, so it
    keeps only data/ and guides/ here.
    """
    installed = _HERE / "source"
    return installed if installed.is_dir() else PACKAGE.parent.parent


def po_files(root: Path) -> dict[str, Path]:
    """The translations in a checkout, by their language's code, such as "pt-BR"."""
    return {path.stem.replace("_", "-"): path for path in sorted(root.glob("locale/*.po"))}


def language_codes() -> list[str]:
    built = sorted(path.stem for path in BUILT_PARTS.glob("words/*.json"))
    return ["en", *(built or po_files(source_root()))]
