"""Ties the HTML pages to the files of one release."""

import posixpath
import re

from patience.errors import PatienceError
from patience.site.files import Files
from patience.site.vendor import FACTORY

_REFERENCE = re.compile(r'(?:(?<=href=")|(?<=src="))(?:\.\./)*(?:assets|css|js)/[\w./-]+')
_STYLE_SHEET = re.compile(rb'<link rel="stylesheet" href="(css/[^"]+)">\s*')
_CLASSIC_SCRIPTS = ("js/early.js", "js/language.js", "js/loader.js")
_END_OF_STYLES = b":root { --whole: 1; }\n"  # by which js/loader.js knows that they all came


def join_style_sheets(page: bytes, styles: Files) -> tuple[bytes, bytes]:
    """The page linking css/index.css in place of its style sheets, and that file."""
    names = [name.decode() for name in _STYLE_SHEET.findall(page)]
    for name in sorted(set(names) - styles.keys()):
        raise PatienceError(f"index.html refers to {name}, which does not exist.")
    links = iter([b'<link rel="stylesheet" href="css/index.css">\n'])
    joined = b"\n".join([*(styles[name] for name in names), _END_OF_STYLES])
    return _STYLE_SHEET.sub(lambda _: next(links, b""), page), joined


def runtime_tags(scripts: list[str], paths: dict[str, str]) -> bytes:
    """What index.html needs in its head. `finish_page` corrects the addresses."""
    modules = [name for name in (*scripts, "js/release.js") if name not in _CLASSIC_SCRIPTS]
    runtime = [path for name, path in paths.items() if name.endswith(".js") and "runtime-" in path]
    runtime.remove(paths[FACTORY])
    tags = [
        '<script async type="module" src="js/head-start.js"></script>',
        *(f'<link rel="modulepreload" href="{name}">' for name in modules),
        *(f'<link rel="modulepreload" href="{path}" fetchpriority="low">' for path in runtime),
        f'<link rel="preload" as="script" href="{paths[FACTORY]}" fetchpriority="low">',
        '<link rel="manifest" href="manifest.webmanifest">',
        '<link rel="icon" href="assets/icon.svg" type="image/svg+xml">',
        '<link rel="apple-touch-icon" href="assets/apple-touch-icon.png">',
    ]
    return "\n".join(tags).encode()


def finish_page(name: str, page: bytes, paths: dict[str, str], release: str) -> bytes:
    """Points the page at this release's files, and stamps it for the service worker to check."""
    folder = posixpath.dirname(name)

    def relocate(reference: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(folder, reference[0]))
        if target not in paths:
            raise PatienceError(f"{name} refers to {target}, which does not exist.")
        return "../" * name.count("/") + paths[target]

    stamp = f'<meta name="patience-release" content="{release}">\n</head>'
    html = _REFERENCE.sub(relocate, page.decode())
    if "</head>" not in html:
        raise PatienceError(f"{name} has no </head>.")
    return html.replace("</head>", stamp, 1).encode()
