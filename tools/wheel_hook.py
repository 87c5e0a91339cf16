"""Puts the site's parts into the wheel, so that an installed copy needs no Node or network."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._built = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        root = Path(self.root)
        sys.path.insert(0, str(root / "py"))
        from patience.errors import PatienceError
        from patience.site.files import write_folder
        from patience.site.parts import make_parts

        try:
            write_folder(Path(self._built.name), make_parts())
        except PatienceError as error:
            sys.exit(f"patience: {error}")
        build_data["force_include"] |= {
            self._built.name: "patience/site/built",
            str(root / "data"): "patience/site/source/data",
            str(root / "guides"): "patience/site/source/guides",
        }

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._built.cleanup()
