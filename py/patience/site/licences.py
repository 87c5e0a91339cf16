"""The notices of other people's work that the site carries."""

from pathlib import Path

from patience.site.files import Files


def licence_files(root: Path, node_modules: Path) -> Files:
    return {}
