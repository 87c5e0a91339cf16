"""What the card faces really paint, read back from screenshots as patches of ink."""

import base64

import pytest

from patience.rules.cards import DECK

WIDTH = 200
# Every rank and every suit. Courts come last: their figures have no countable patches.
CARDS = [DECK[4 * rank + rank % 4] for rank in range(13)]
LAY_OUT = """([cards, face, fan, width, ratio, scale]) => {
    const row = document.createElement("div");
    Object.assign(row.dataset, {face, fan});
    row.id = "row";
    row.style.cssText = `display: flex; width: max-content; background: white;
        --index-scale: ${scale};
        --card-w: ${width}px; --card-h: ${width * ratio}px; --card-edge: white; --card-shadow: 0 0`;
    for (const name of cards) {
        const card = row.appendChild(document.createElement("div"));
        card.className = "card";
        card.dataset.card = name;
    }
    document.body.replaceChildren(row);
}"""
PATCHES = """async png => {
    const bytes = Uint8Array.from(atob(png), letter => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const {width, height} = image;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const {data} = canvas.getImageData(0, 0, width, height);
    const takeInk = pixel => data[4 * pixel + 1] < 110 && (data[4 * pixel + 1] = 255);
    const patches = [];
    for (let pixel = 0; pixel < width * height; pixel++) {
        if (!takeInk(pixel)) continue;
        const patch = [pixel];
        for (const at of patch)
            patch.push(...[at - 1, at + 1, at - width, at + width].filter(takeInk));
        const xs = patch.map(at => at % width), ys = patch.map(at => Math.floor(at / width));
        patches.push([Math.min(...xs), Math.max(...xs) + 1, Math.min(...ys), Math.max(...ys) + 1]);
    }
    return patches;
}"""


def ink(page, face, fan="", ratio=1.4, scale=1):
    """For each card, the (left, right, top, bottom) of its patches, in card widths."""
    page.goto("guides/index.html")
    page.evaluate(LAY_OUT, [[str(card) for card in CARDS], face, fan, WIDTH, ratio, scale])
    png = base64.b64encode(page.locator("#row").screenshot()).decode()
    patches = {card: [] for card in CARDS}
    for left, right, top, bottom in page.evaluate(PATCHES, png):
        index = left // WIDTH
        box = (left / WIDTH - index, right / WIDTH - index, top / WIDTH, bottom / WIDTH)
        patches[CARDS[index]].append(box)
    return patches


def digits(card):
    return 2 if card.rank == 10 else 1


@pytest.mark.parametrize(
    ("face", "fan", "edge", "depth"),
    [
        ("full", "", "top", 0.28),
        ("full", "", "left", 0.28),
        ("full", "left", "right", 0.28),
        ("large", "", "top", 0.42),
        ("print", "", "top", 0.64),
        ("print", "left", "right", 0.62),
        ("side", "", "left", 0.40),
        ("side", "left", "right", 0.40),
    ],
)
def test_rank_and_suit_lie_wholly_in_the_exposed_strip(new_page, face, fan, edge, depth):
    # Forced colours, because they are what would wipe out ink that is painted as a background.
    for card, patches in ink(new_page(forced_colors="active"), face, fan).items():
        exposed = [
            (left, right, top, bottom)
            for left, right, top, bottom in patches
            if {"top": bottom, "left": right, "right": 1 - left}[edge] <= depth
            and bottom - top > 0.1
            and top < 0.8
        ]
        assert len(exposed) >= digits(card) + 1, card


@pytest.mark.parametrize(("face", "strip"), [("full", 0.28), ("large", 0.42), ("print", 0.64)])
def test_a_smaller_index_fits_a_strip_that_much_narrower(page, face, strip):
    for card, patches in ink(page, face, scale=0.6).items():
        exposed = [box for box in patches if box[3] <= 0.6 * strip and box[3] - box[2] > 0.06]
        assert len(exposed) >= digits(card) + 1, card


@pytest.mark.parametrize("ratio", [1.2, 1.55])
def test_the_full_face_has_the_right_number_of_pips_and_none_touch(page, ratio):
    patches = ink(page, "full", ratio=ratio)
    for card in CARDS[:10]:
        corner_marks = 2 * digits(card) + 3
        assert len(patches[card]) - corner_marks == card.rank, card
