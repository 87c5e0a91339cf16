import pytest

from patience.games import GAMES

PAGES = ["index", *dict.fromkeys(game.family for game in GAMES.values())]
OVERFLOWING = """[document.documentElement, ...document.querySelectorAll(".felt")]
    .filter(box => box.scrollWidth > box.clientWidth).map(box => box.className || "page")"""


@pytest.mark.parametrize(("scheme", "width"), [("light", 320), ("dark", 1280)])
def test_guides_fit_and_are_accessible(new_page, axe, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    for name in PAGES:
        page.goto(f"guides/{name}.html")
        assert page.evaluate(OVERFLOWING) == [], name
        assert axe(page) == [], name
