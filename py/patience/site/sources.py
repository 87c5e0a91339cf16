"""Where the site's sources are."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent

PACKAGE = _HERE.parent
BUILT_PARTS = _HERE / "built"  # only in an installed package


def source_root() -> Path:
    """The folder with index.html, css/, js/, data/, guides/ and assets/.

    That is the top of a checkout. An installed package has the site's parts ready made, so it
    keeps only data/ and guides/ here.
    """
    installed = _HERE / "source"
    return installed if installed.is_dir() else PACKAGE.parent.parent
