from __future__ import annotations
from heapq import heappush, heappop
from patience.solver.klondike.bits import *
from patience.solver.model import Verdict

def explore(table, budget):
    stock = table.stock; frees = table.frees; in_stock = stock.cards; is_open = stock.is_open
    gain = {c: 10 + b.bit_count() for c, b in table.beneath.items()}
    for c in stock.row: gain[c] = -2 if is_open else 3
    heap = [(0, 0, 0, (table.fixed, table.face_up, table.home, stock.first_offer, 0, None))]
    seen = {}; tick = 0; crowd = {}
    while heap:
        _, _, step, (fixed, up, home, offer, score, trail) = heappop(heap)
        while True:
            if step:
                trail = (step, trail)
                card = abs(step)
                if card & fixed:
                    loosened, shown = frees[card]
                    fixed ^= loosened; up |= shown; score -= gain[card]
                    if card & in_stock and not is_open:
                        offer = stock.offer_after(card, fixed & in_stock, offer)
                if step < 0: home |= card; up &= ~card
                else: home &= ~card; up |= card
            wanted, safe, tops = foundation_cards(home)
            safe &= up | fixed & in_stock if is_open else up
            if not safe: break
            step = -(safe & -safe)
        key = fixed << 52 | home
        old = seen.get(key)
        if old is None: seen[key] = offer
        elif offer & ~old: seen[key] = offer | old
        else: continue
        if not budget.left: return Verdict.UNKNOWN, []
        budget.used += 1
        if not budget.used & 255: yield
        if home == ALL:
            steps = []
            while trail: step, trail = trail; steps.append(step)
            return Verdict.WINNABLE, steps[::-1]
        free = uncovered(up, up & ~fixed)
        fits = free >> 4 | (KINGS if (up & (fixed | KINGS)).bit_count() < 7 else 0)
        reach = offer & fixed & in_stock
        node = (fixed, up, home, offer, score, trail)
        k = fixed & ~in_stock
        n = crowd[k] = crowd.get(k, 0) + 1
        base = score + n.bit_length() * 6
        for sign, cards in ((1, fits & (fixed & up | reach | tops)), (-1, wanted & (free & up | reach))):
            for card in bits_in(cards):
                tick -= 1
                p = base - (gain[card] if card & fixed else -4 if sign > 0 else -1)
                if card & reach and stock.is_limited: p -= 8 * stock.recycles_after(card, offer) - 8 * (offer.bit_length() // 53)
                heappush(heap, (p - (offer.bit_length() // 53) * 12, tick, sign * card, node))
    return Verdict.UNWINNABLE, []
