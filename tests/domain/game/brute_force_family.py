"""500 Rummy, Rommé and Indian Rummy again, by trying everything."""

from functools import cache
from itertools import combinations

from tests.domain.game import brute_force
from tests.domain.game.brute_force import RANKS, held, is_meld, melds_in, rank_runs, spellings


def legal_moves(view, events):
    """The moves that the rules allow the seat in turn, as text."""
    oracles = {"rummy500": _rummy500, "romme": _romme, "indian": _indian}
    return oracles.get(view["variant"], brute_force.legal_moves)(view, events)


def is_listed(move, hand):
    """A hand of over 14 cards has no long run listed whose joker stands for a card in it."""
    kind, *cards = move.split()
    return not (
        kind == "meld" and len(hand) > 14 and cards[3:] and {c[3:] for c in cards} & {*hand}
    )


def less(hand, cards):
    rest = list(hand)
    for card in cards:
        rest.remove(held(card))
    return rest


def _cards_of(move):
    kind, *words = move.split()
    return [*map(held, {"meld": words, "lay_off": words[:1]}.get(kind, []))]


def _turn(events):
    """Its events, from the draw on."""
    start = max(at for at, event in enumerate(events) if event["type"] == "card_drawn")
    return events[start:]


def _discards(hand, draw):
    banned = {draw["card"]} if draw["source"] == "discard" and "cards" not in draw else set()
    return {f"discard {card}" for card in set(hand) - banned or banned}


def _rummy500(view, events):
    deal, rules = view["deal"], {**view["rules"], "ace": "either", "distinct_suits": True}

    def to_the_table(hand):
        moves = brute_force.legal_melds(hand, rules)
        moves |= set(brute_force.additions(hand, deal["melds"], rules))
        return {move for move in moves if not move.startswith("swap")}

    def can_take(count):
        deepest, hand = deal["discard"][-count], deal["hand"] + deal["discard"][-count:]
        pairs = set(combinations(less(hand, [deepest]), 2))
        melds = (melds_in([deepest, *pair], "either", True) for pair in _near(deepest, pairs))
        if len(hand) >= 3 + rules["final_discard"] and any(melds):
            return True
        cards = spellings([deepest])
        return any(is_meld([*m["cards"], c], "either", True) for m in deal["melds"] for c in cards)

    if deal["phase"] == "draw":
        counts = filter(can_take, range(2, len(deal["discard"]) + 1))
        return {"draw stock", "draw discard", *(f"draw discard {count}" for count in counts)}
    draw, *since = _turn(events)
    if "cards" in draw and not since:
        return {move for move in to_the_table(deal["hand"]) if draw["card"] in _cards_of(move)}
    return to_the_table(deal["hand"]) | _discards(deal["hand"], draw)


def _near(card, pairs):
    """Only to save time: the natural cards of a meld share their rank or their suit."""
    for pair in pairs:
        naturals = [each for each in (card, *pair) if each != "JK"]
        if 1 in (len({each[0] for each in naturals}), len({each[1] for each in naturals})):
            yield pair


def opening_value(meld):
    ranks = [card.removeprefix("JK:")[0] for card in meld]
    values = [11 if rank == "A" else min(RANKS.index(rank) + 1, 10) for rank in ranks]
    return sum(values) - 10 * (ranks[:2] == ["A", "2"])


def romme_melds(hand, ace):
    melds = melds_in(list(hand), ace, distinct_suits=True)
    return [m for m in melds if 2 * [*map(held, m)].count("JK") <= len(m) < len(hand)]


@cache
def most_to_open(hand, ace):
    melds = romme_melds(hand, ace)
    totals = (opening_value(m) + most_to_open(tuple(less(hand, m)), ace) for m in melds)
    return max(totals, default=0)


def _romme(view, events):
    deal, rules = view["deal"], {**view["rules"], "distinct_suits": True, "final_discard": True}
    if deal["phase"] == "draw":
        return {"draw stock", "draw discard"}
    hand, ace, turn = deal["hand"], rules["ace"], _turn(events)
    own = [e["cards"] for e in events if e["type"] == "meld_laid" and e["seat"] == view["you"]]
    missing = rules["first_meld"] - sum(map(opening_value, own))
    if missing > 0 or not own:
        moves = {
            f"meld {' '.join(meld)}"
            for meld in romme_melds(hand, ace)
            if opening_value(meld) + most_to_open(tuple(less(hand, meld)), ace) >= missing
        }
        return moves if own else moves | _discards(hand, turn[0])

    def to_the_table(hand, table):
        melds = {f"meld {' '.join(meld)}" for meld in romme_melds(hand, ace)}
        return melds | set(brute_force.additions(hand, table, rules))

    def with_joker(hand, table):
        return {move for move in to_the_table(hand, table) if "JK" in _cards_of(move)}

    def is_in_vain(move):
        kind, card, meld, *_ = move.split()
        if kind != "swap_joker":
            return False
        table = [{**each, "cards": list(each["cards"])} for each in deal["melds"]]
        cards = table[int(meld)]["cards"]
        cards[cards.index(f"JK:{card}" if f"JK:{card}" in cards else f"JK:{card[0]}")] = card
        return not with_joker([*less(hand, [card]), "JK"], table)

    if turn[-1]["type"] == "joker_swapped":
        return with_joker(hand, deal["melds"])
    moves = {move for move in to_the_table(hand, deal["melds"]) if not is_in_vain(move)}
    return moves | _discards(hand, turn[0])


def _indian(view, events):
    deal, wild = view["deal"], "A" if events[0]["wild"] == "JK" else events[0]["wild"][0]
    if deal["phase"] == "draw":
        is_upcard = all(event["type"] != "card_discarded" for event in events)
        may_take = is_upcard or not _is_wild(deal["discard"][-1], wild)
        return {"draw stock", "drop", *["draw discard"] * may_take}
    discards = _discards(deal["hand"], _turn(events)[0])
    cards = [move.split()[1] for move in discards]
    return discards | {f"declare {c}" for c in cards if can_declare(less(deal["hand"], [c]), wild)}


def _is_wild(card, wild):
    return card == "JK" or card[0] == wild


@cache
def indian_kind(cards, wild):
    """The best that these cards are, with any of the wild ones standing for something else."""
    kinds, fixed = set(), [card for card in cards if not _is_wild(card, wild)]
    free = [card for card in cards if card != "JK" and card[0] == wild]
    for more in (each for size in range(len(free) + 1) for each in combinations(free, size)):
        own = [*fixed, *more]
        ranks, suits = {card[0] for card in own}, {card[1] for card in own}
        if len(ranks) == 1 and len(suits) == len(own) and 3 <= len(cards) <= 4:
            kinds.add("set")
        runs = [run for run in rank_runs("either") if len(run) == len(cards)]
        if len(suits) == 1 and len(ranks) == len(own) and any(ranks <= set(run) for run in runs):
            kinds.add("pure run" if len(own) == len(cards) else "run")
    return min(kinds, default=None)


def _layouts(hand, wild):
    """Every way to meld: the places left over, with the pure runs and runs, counted up to two."""
    melds = set()
    for part in (lambda card: card[0], lambda card: card[1]):
        for kind in set(map(part, hand)):
            places = [at for at, c in enumerate(hand) if part(c) == kind or _is_wild(c, wild)]
            melds.update(m for size in range(3, 14) for m in combinations(places, size))
    kinds = {frozenset(m): indian_kind(tuple(hand[at] for at in m), wild) for m in melds}
    layouts = {(frozenset(range(len(hand))), False, 0)}
    for meld, kind in kinds.items():
        layouts |= {
            (left - meld, pure or kind == "pure run", min(runs + (kind != "set"), 2))
            for left, pure, runs in (layouts if kind else ())
            if meld <= left
        }
    return layouts, [meld for meld, kind in kinds.items() if kind == "pure run"]


def can_declare(hand, wild):
    return (frozenset(), True, 2) in _layouts(hand, wild)[0]


def indian_count(hand, wild):
    def count(places):
        cards = [hand[at] for at in places if not _is_wild(hand[at], wild)]
        return sum(10 if card[0] == "A" else brute_force.value(card) for card in cards)

    (layouts, pure_runs), every = _layouts(hand, wild), frozenset(range(len(hand)))
    with_both = [left for left, pure, runs in layouts if pure and runs == 2]
    return min(map(count, [every, *(every - run for run in pure_runs), *with_both]))
