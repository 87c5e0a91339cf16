import re
import struct
from xml.etree import ElementTree

import pytest

from patience.games import GAMES
from patience.site.art import write_art
from patience.site.art.courts import DECK_MODULE, court_pictures
from patience.site.art.paths import rounded_path
from patience.site.node import node_modules
from patience.site.sources import source_root

CSS = source_root() / "css"


def contents(directory):
    return {path.name: path.read_bytes() for path in (directory / "assets").iterdir()}


@pytest.fixture(scope="module")
def assets(tmp_path_factory):
    directory = tmp_path_factory.mktemp("art")
    write_art(directory, node_modules())
    return contents(directory)


def test_every_asset_that_a_style_sheet_names_is_written(assets):
    styles = "".join(path.read_text(encoding="utf-8") for path in CSS.glob("*.css"))
    named = set(re.findall(r"\.\./assets/([\w.-]+)", styles))
    assert {"court-QH.svg", "figtree.woff2"} <= named <= assets.keys()


def test_every_family_and_court_has_a_picture_of_its_own(assets):
    names = {f"game-{game.family}.svg" for game in GAMES.values()}
    names |= {f"court-{rank}{suit}.svg" for rank in "JQK" for suit in "CDHS"}
    assert len({assets[name] for name in names}) == len(names)


def test_every_drawing_is_well_formed_and_whole(assets):
    drawings = [data.decode() for name, data in assets.items() if name.endswith(".svg")]
    for sheet in ("cards.css", "icons.css"):
        inline = re.findall(r'"data:image/svg\+xml,(.*?)"', (CSS / sheet).read_text("utf-8"))
        assert inline
        assert not any("#" in svg for svg in inline), "a bare # would end the URI"
        drawings += [svg.replace("%23", "#") for svg in inline]
    for svg in drawings:
        elements = list(ElementTree.fromstring(svg).iter())
        used = {element.get("href")[1:] for element in elements if element.get("href")}
        assert used <= {element.get("id") for element in elements}


def test_every_icon_in_use_is_drawn():
    root = source_root()
    files = [
        root / "index.html",
        *(root / "templates").iterdir(),
        *CSS.glob("*.css"),
        *(root / "py").rglob("*.py"),
    ]
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    used = set(re.findall(r'(?:data-icon="|var\(--icon-)([a-z-]+)[")]', text))
    drawn = set(re.findall(r"--icon-([a-z-]+):", (CSS / "icons.css").read_text("utf-8")))
    assert "undo" in used
    assert used <= drawn


@pytest.mark.parametrize(
    ("name", "side"),
    [("icon-192", 192), ("icon-512", 512), ("icon-maskable", 512), ("apple-touch-icon", 180)],
)
def test_app_icons_have_their_stated_sizes(assets, name, side):
    assert struct.unpack(">II", assets[f"{name}.png"][16:24]) == (side, side)


def test_fonts_stay_within_their_budget(assets):
    assert 0 < sum(len(data) for name, data in assets.items() if name.endswith(".woff2")) < 60_000


def test_art_is_reproducible(assets, tmp_path):
    write_art(tmp_path, node_modules())
    assert contents(tmp_path) == assets


def test_a_deck_package_of_another_shape_is_named(tmp_path):
    (tmp_path / DECK_MODULE).parent.mkdir(parents=True)
    (tmp_path / DECK_MODULE).write_text("export {};")
    with pytest.raises(ValueError, match="no drawing of the jack of clubs"):
        list(court_pictures(tmp_path))


@pytest.mark.parametrize(
    ("data", "rounded"),
    [
        ("M10.2 20.7 30 40H5V2Z", "m10 21l20 19h-25v-38z"),
        ("m0 0 .4.4.4.4.4.4.4.4.4.4", "m0 0l0 0 1 1 0 0 1 1 0 0"),  # errors do not add up
        ("M5 5h9zM6 6a2.2 3 0 1 0-4 0", "m5 5h9zm1 1a2 3 0 1 0-4 0"),
    ],
)
def test_paths_are_rounded_in_place(data, rounded):
    assert rounded_path(data) == rounded
