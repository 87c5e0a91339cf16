"""Writes a release into a folder, touching only files that an earlier build put there."""

import json
import os
import secrets
from contextlib import suppress
from pathlib import Path

from patience.errors import PatienceError
from patience.site.files import Files

_RECORD = "patience-files.json"


def publish(directory: Path, site: Files) -> None:
    earlier = _recorded(directory)
    for name, content in site.items():
        path = directory / name
        if name not in earlier and path.exists() and not _holds(path, content):
            raise PatienceError(f"{path} is in the way, and is not from an earlier build.")
    # Recorded first, so that an interrupted build can be run again.
    _record(directory, earlier | site.keys())
    # Someone may be serving the folder, so nothing appears before the files that it names.
    for name in sorted(site, key=lambda name: (name == "sw.js", not name.startswith("static/"))):
        _write(directory / name, site[name])
    for name in earlier - site.keys():
        _remove(directory, name)
    _record(directory, set(site))


def _recorded(directory: Path) -> set[str]:
    path = directory / _RECORD
    try:
        names = {str(name) for name in json.loads(path.read_bytes())["files"]}
    except FileNotFoundError:
        return set()
    except (ValueError, KeyError, TypeError) as error:
        raise PatienceError(f"{path} is not the record of an earlier build.") from error
    inside = directory.resolve()
    return {name for name in names if inside in (directory / name).resolve().parents}


def _record(directory: Path, names: set[str]) -> None:
    _write(directory / _RECORD, json.dumps({"files": sorted(names)}, indent=1).encode())


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _write(path: Path, content: bytes) -> None:
    if _holds(path, content):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        draft.write_bytes(content)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _remove(directory: Path, name: str) -> None:
    (directory / name).unlink(missing_ok=True)
    with suppress(OSError):  # a folder that still holds something stays
        for folder in Path(name).parents[:-1]:
            (directory / folder).rmdir()
