"""A set of files held in memory, by their paths with forward slashes."""

import hashlib
import json
from pathlib import Path

from patience.errors import PatienceError

Files = dict[str, bytes]


def read_folder(folder: Path, prefix: str = "") -> Files:
    """Every file under the folder, in a fixed order, but for hidden files and Python's caches."""
    files = {}
    for path in folder.rglob("*"):
        parts = path.relative_to(folder).parts
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
            files[prefix + "/".join(parts)] = path.read_bytes()
    return dict(sorted(files.items()))


def read_at_most(path: Path, size: int) -> bytes:
    """A file that somebody has named."""
    try:
        with path.open("rb") as file:
            content = file.read(size + 1)
    except OSError as error:
        raise PatienceError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > size:
        raise PatienceError(f"{path} is too large: the limit is {size:,} bytes.")
    return content


def write_folder(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def inside(files: Files, folder: str) -> Files:
    """The files under a folder, by their paths from there."""
    start = f"{folder}/"
    return {name.removeprefix(start): files[name] for name in files if name.startswith(start)}


def compact_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def fingerprint(files: Files) -> str:
    """A short name that changes with any path or content."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(f"{name}\0{len(content)}\0".encode())
        digest.update(content)
    return digest.hexdigest()[:12]
