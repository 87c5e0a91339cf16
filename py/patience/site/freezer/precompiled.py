"""Stays in the snapshot, to hold PyScript's package, which cannot be imported without a browser."""

import marshal
import sys
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType


class Precompiled:
    """Imports from bytecode, in place of the source that PyScript would write out."""

    def __init__(self, codes: dict[str, CodeType]) -> None:
        self._codes = codes

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._codes:
            return None
        return ModuleSpec(name, self, is_package="." not in name)  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(self._codes[module.__name__], module.__dict__)


def install(path: str) -> None:
    with open(path, "rb") as file:
        sys.meta_path.insert(0, Precompiled(marshal.load(file)))
