"""licences.txt: the notices of other people's work that the site carries."""

import json
from pathlib import Path

_NOTICES = Path(__file__).with_name("notices")  # for what comes to us without its licence
_RULE = "=" * 78


def licences(root: Path, node_modules: Path) -> bytes:
    locked = json.loads((root / "package-lock.json").read_bytes())["packages"]
    packages = [node_modules.parent / path for path in locked if path and "dev" not in locked[path]]
    notices = [*sorted(_NOTICES.glob("*.txt")), *sorted((root / "assets").glob("*licence*"))]
    parts = [
        f"Patience\n\n{(root / 'LICENSE').read_text(encoding='utf-8')}",
        "Patience includes the work of others, on these terms.",
        *(f"{path.stem}\n\n{path.read_text(encoding='utf-8')}" for path in notices),
        *map(_package_notice, packages),
    ]
    return f"\n\n{_RULE}\n".join(part.strip() for part in parts).encode() + b"\n"


def _package_notice(folder: Path) -> str:
    package = json.loads((folder / "package.json").read_bytes())
    author = package.get("author", "")
    name = author.get("name", "") if isinstance(author, dict) else author
    heading = f"{package['name']} {package['version']} (npm), {package.get('license', 'see below')}"
    files = sorted(path for path in folder.iterdir() if path.name.lower().startswith("licen"))
    texts = [path.read_text(encoding="utf-8") for path in files]
    return "\n\n".join([f"{heading}, by {name}" if name else heading, *texts])
