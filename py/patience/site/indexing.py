"""What search engines and link previews read: canonical links, Open Graph tags, the sitemap."""

import re
from collections.abc import Iterable
from html import escape

from patience.site.previews import HEIGHT, WIDTH, Preview

_TITLE = re.compile(r"<title>(.*?)</title>")
_DESCRIPTION = re.compile(r'<meta name="description" content="([^"]*)"')


def address_of(name: str, url: str) -> str:
    return url + name.removesuffix("index.html")


def indexed_page(name: str, page: str, url: str, site_name: str, preview: Preview) -> str:
    """The title and the description are the page's own, and so are escaped already."""
    address = escape(address_of(name, url))
    properties = {
        "type": "website",
        "site_name": escape(site_name),
        "title": _TITLE.findall(page)[0],
        "description": _DESCRIPTION.findall(page)[0],
        "url": address,
        "image": escape(url + preview.path),
        "image:type": "image/png",
        "image:width": WIDTH,
        "image:height": HEIGHT,
        "image:alt": escape(preview.description),
    }
    tags = [
        f'<link rel="canonical" href="{address}">',
        *(f'<meta property="og:{key}" content="{value}">' for key, value in properties.items()),
        '<meta name="twitter:card" content="summary_large_image">',
    ]
    return page.replace("</head>", "\n".join([*tags, "</head>"]), 1)


def sitemap(names: Iterable[str], url: str) -> bytes:
    addresses = sorted(address_of(name, url) for name in names)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
        *(f"<url><loc>{escape(address)}</loc></url>" for address in addresses),
        "</urlset>\n",
    ]
    return "\n".join(lines).encode()
