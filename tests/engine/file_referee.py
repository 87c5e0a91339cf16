"""A game file's rules, played a second time from its keys alone, on plain lists of cards."""

from itertools import pairwise

from patience import Card


class Referee:
    def __init__(self, keys, position):
        self.keys, self.base, self.passes = keys, position.base, position.pass_number
        self.down = {f"t{n}": down for n, down in enumerate(position.hidden, 1)}
        piles = {f"t{n}": column for n, column in enumerate(position.columns, 1)}
        for letter, slots in (("c", position.cells), ("r", position.spread)):
            piles |= {f"{letter}{n}": [card] * bool(card) for n, card in enumerate(slots, 1)}
        piles |= {"r": position.reserve, "w": position.waste, "stock": position.stock}
        self.piles = {name: list(cards) for name, cards in piles.items()}
        self.home = []  # for each suit, the heights of its foundations, highest first
        for total, second in zip(position.foundations, position.second_foundations, strict=True):
            self.home.append([total - second, second][: keys["decks"]])

    def state(self):
        return self.piles, self.down, self.home, self.passes

    def height(self, card):
        return (card.rank - self.base) % 13

    def builds(self, card, under, rule):
        is_red = [suit in (1, 2) for suit in (card.suit, under.suit)]
        suits = {
            "none": False,
            "any-suit": True,
            "same-suit": card.suit == under.suit,
            "alternate-colours": is_red[0] != is_red[1],
        }
        return suits[rule] and self.height(card) + 1 == self.height(under)

    def lifts(self):
        keys = self.keys
        for name, cards in self.piles.items():
            if name in self.down:
                for start in range(self.down[name], len(cards)):
                    rules = {"one-card": "none", "same-suit-runs": "same-suit"}
                    rule = rules.get(keys["columns.move"], keys["columns.build"])
                    is_run = all(self.builds(b, a, rule) for a, b in pairwise(cards[start:]))
                    if is_run or keys["columns.move"] == "any-face-up":
                        yield name, cards[start:]
            elif (
                cards
                and name != "stock"
                and (name, keys["foundations.build"]) != ("w", "next-rank")
            ):
                yield name, cards[-1:]
        for suit, heights in enumerate(self.home if keys["foundations.takes_back"] else ()):
            for height, deck in zip(heights, ("", "2"), strict=False):
                if height:
                    top = Card((self.base + height - 2) % 13 + 1, suit)
                    yield "f" + "CDHS"[suit] + deck, [top]

    def moves(self):
        keys, piles, found = self.keys, self.piles, {}
        for source, run in self.lifts():
            card, is_one = run[0], len(run) == 1
            for target, held in piles.items():
                if target in self.down and held:
                    fits = self.builds(card, held[-1], keys["columns.build"])
                elif target in self.down:
                    fits = {"kings": card.rank == 13, "none": False}.get(keys["columns.spaces"], 1)
                elif target == "w" and keys["foundations.build"] == "next-rank" and held:
                    gap = abs(card.rank - held[-1].rank)
                    fits = is_one and (gap == 1 or (gap == 12 and keys["foundations.wraps"]))
                else:
                    fits = target[0] == "c" and is_one and not held
                if fits and target != source:
                    size = "" if is_one else f"x{len(run)}"
                    found[f"{source}-{target}{size}"] = source, target, run
            is_due = (
                keys["foundations.build"] == "suit" and self.height(card) in self.home[card.suit]
            )
            if is_one and is_due and source[0] != "f":
                found[f"{source}-f"] = source, "f", run
        if piles["stock"]:
            found["draw"] = None
        elif piles["w"] and keys.get("stock.passes", self.passes) != self.passes:
            found["recycle"] = None
        return found

    def play(self, text):
        keys, piles = self.keys, self.piles
        if text == "recycle":
            piles["stock"], piles["w"], self.passes = piles["w"], [], self.passes + 1
        elif text == "draw":
            targets = list(self.down) if "stock.onto" in keys else ["w"] * keys["stock.draw"]
            for target in targets[: len(piles["stock"])]:
                piles[target].append(piles["stock"].pop(0))
        else:
            source, target, run = self.moves()[text]
            heights = self.home[run[0].suit]
            if source[0] == "f":
                heights[len(source) - 2] -= 1
            else:
                del piles[source][-len(run) :]
            if target == "f":
                heights[heights.index(self.height(run[0]))] += 1
            else:
                piles[target] += run
            heights.sort(reverse=True)
        for name in self.down:
            self.tidy(name, piles[name])

    def tidy(self, name, cards):
        top = cards[self.down[name] :][-13:]
        is_suit = top and top == [Card(rank, top[0].suit) for rank in range(13, 0, -1)]
        if is_suit and self.keys["foundations.build"] == "whole-suits":
            del cards[-13:]
            self.home[top[0].suit][0] += 13
        if not cards and self.keys["columns.spaces"] == "reserve" and self.piles["r"]:
            cards.append(self.piles["r"].pop())
        self.down[name] = min(self.down[name], max(0, len(cards) - 1))
