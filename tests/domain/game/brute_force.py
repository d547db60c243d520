"""The rules again, slowly and on card names, sharing no code with the engine."""

from collections import Counter
from functools import cache
from itertools import combinations

RANKS, SUITS = "A23456789TJQK", "CDHS"
LADDERS = {"low": RANKS, "either": RANKS + "A", "around": RANKS * 2}


def held(card):
    return card[:2]


def value(card):
    return min(RANKS.index(card[0]) + 1, 10)


@cache
def rank_runs(ace):
    ladder = LADDERS[ace]
    stretches = {ladder[start : start + size] for start in range(13) for size in range(3, 13)}
    return sorted({run for run in stretches if len(run) >= 3} | {RANKS})


def melds_in(hand, ace="low", distinct_suits=False):
    jokers, found = hand.count("JK"), set()
    for suit in SUITS:
        ranks = {card[0] for card in hand if card[1] == suit}
        for run in rank_runs(ace):
            gaps = set(run) - ranks
            for extra in range(jokers - len(gaps) + 1):
                for covered in combinations(set(run) - gaps, extra):
                    wild = gaps.union(covered)
                    found.add(tuple("JK:" * (rank in wild) + rank + suit for rank in run))
    for rank in RANKS:
        cards = [card for card in hand if card[0] == rank and card != "JK"] + [
            f"JK:{rank}"
        ] * jokers
        found.update(combinations(cards, 3), combinations(cards, 4))
    return {meld for meld in found if is_meld(meld, ace, distinct_suits)}


def is_meld(cards, ace="low", distinct_suits=False):
    """Whether cards in any order, with their jokers spelled out, are a set or a run."""
    naturals = [card for card in cards if held(card) != "JK"]
    faces = [card.removeprefix("JK:") for card in cards]
    if len(cards) < 3 or not naturals:
        return False
    if len({face[0] for face in faces}) == 1:
        repeats = distinct_suits and len(set(naturals)) < len(naturals)
        jokers_name_a_suit = any(len(card) > len("JK:5") for card in cards)
        return len(cards) <= 4 and not repeats and not jokers_name_a_suit
    ranks = "".join(sorted(face[0] for face in faces))
    return len({face[1:] for face in faces}) == 1 and ranks in _sorted_runs(ace)


@cache
def _sorted_runs(ace):
    return {"".join(sorted(run)) for run in rank_runs(ace)}


def least_deadwood(hand, shown=()):
    """Of every way to lay off on `shown`, one card at a time, and to meld what is left."""
    melds = [frozenset(meld) for meld in melds_in(list(hand))]

    @cache
    def least(hand, shown):
        options = [sum(map(value, hand))]
        options += [least(hand - meld, shown) for meld in melds if meld <= hand]
        for meld in shown:
            fitting = [card for card in hand if is_meld((*meld, card))]
            options += [least(hand - {card}, shown - {meld} | {meld | {card}}) for card in fitting]
        return min(options)

    return least(frozenset(hand), frozenset(map(frozenset, shown)))


def legal_moves(view, events):
    """The moves of the seat in turn as text, from its own view and the events of the deal."""
    deal = view["deal"]
    if deal["phase"] == "upcard":
        return {"draw discard", "pass"}
    if deal["phase"] == "draw":
        declined = events[-1]["type"] == "upcard_passed"
        return {"draw stock"} if declined else {"draw stock", "draw discard"}
    drawn = [event for event in events if event["type"] == "card_drawn"][-1]
    banned = {drawn["card"]} if drawn["source"] == "discard" else set()
    spare = set(deal["hand"]) - banned or banned
    discards = {f"discard {card}" for card in spare}
    if view["variant"] == "gin":
        return discards | _knocks(view, events[0]["upcard"], spare)
    melded = [event["seq"] for event in events if _is_own_meld(event, view["you"])]
    if view["rules"]["multiple_melds"] or not any(seq > drawn["seq"] for seq in melded):
        discards |= legal_melds(deal["hand"], view["rules"])
    if melded or not view["rules"]["meld_before_lay_off"]:
        discards |= set(additions(deal["hand"], deal["melds"], view["rules"]))
    return discards


def _is_own_meld(event, seat):
    return event["type"] == "meld_laid" and event["seat"] == seat


def _knocks(view, upcard, spare):
    limit, hand = view["rules"]["knock_limit"], set(view["deal"]["hand"])
    if view["rules"]["oklahoma"]:
        limit = 0 if upcard[0] == "A" else value(upcard)
    if least_deadwood(hand) > limit + 10:
        return set()
    return {f"knock {card}" for card in spare if least_deadwood(hand - {card}) <= limit}


def legal_melds(hand, rules):
    melds = melds_in(hand, rules["ace"], rules["distinct_suits"])
    most = len(hand) - rules["final_discard"]
    return {f"meld {' '.join(meld)}" for meld in melds if len(meld) <= most}


def additions(hand, melds, rules):
    def sound(*cards):
        return is_meld(cards, rules["ace"], rules["distinct_suits"])

    for meld in melds:
        cards, number = meld["cards"], meld["id"]
        for card in spellings(hand):
            if sound(*cards, card) and len(hand) > rules["final_discard"]:
                yield f"lay_off {card} {number}"
            for place, joker in enumerate(cards):
                stands_for_it = held(joker) == "JK" != held(card) and card.startswith(joker[3:])
                if stands_for_it and sound(*cards[:place], card, *cards[place + 1 :]):
                    yield f"swap_joker {card} {number}"


def spellings(hand):
    """Each card as it could lie on the table."""
    jokers = [f"JK:{rank}{suit}" for rank in RANKS for suit in ["", *SUITS]]
    return sorted(set(hand) - {"JK"}) + (jokers if "JK" in hand else [])


def readings(cards, legal):
    """The legal melds that cards in any order, some jokers bare, could mean."""
    named = Counter(card for card in cards if card != "JK")
    melds = [move.split()[1:] for move in legal if move.startswith("meld")]
    same_cards = [meld for meld in melds if sorted(map(held, meld)) == sorted(map(held, cards))]
    return [meld for meld in same_cards if named <= Counter(meld)]
