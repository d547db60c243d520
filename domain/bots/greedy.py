"""The baseline bot. Published figures are measured against this play, so it never changes."""

from ..game import Json
from ..game.cards import JOKER, Card, Cards, cards_named, parse_card, points, with_card, without
from ..game.deadwood import BITS, least_deadwood, mask_of
from ..game.melds import MeldRules
from ..game.moves import DRAW_FROM_STOCK, TAKE_DISCARD, Pass
from ..game.variants.gin import MELD_RULES


def play_rummy(game: Json, events: list[Json]) -> Json:
    if game["deal"]["phase"] == "draw":
        wanted = _top_goes_on_table(game) or cards_go_round(game, events)
        return (TAKE_DISCARD if wanted else DRAW_FROM_STOCK).body()
    if swaps := _legal(game, "swap_joker"):
        return swaps[0]
    if melds := _legal(game, "meld"):
        return max(melds, key=lambda meld: (len(meld["cards"]), points(cards_named(meld["cards"]))))
    if lay_offs := _legal(game, "lay_off"):
        return lay_offs[0]
    hand = cards_named(game["deal"]["hand"])
    return max(_legal(game, "discard"), key=lambda move: _uselessness(_card_of(move), hand))


def play_gin(game: Json, events: list[Json]) -> Json:
    deal = game["deal"]
    hand = cards_named(deal["hand"])
    if deal["phase"] == "play":
        moves = _legal(game, "knock") or _legal(game, "discard")
        return max(moves, key=lambda move: _relief(_card_of(move), hand))
    if TAKE_DISCARD.body() in game["legal_moves"]:
        top = parse_card(deal["discard"][-1])
        if any(top in meld for meld in MELD_RULES.melds_in(with_card(hand, top))):
            return TAKE_DISCARD.body()
    return (Pass() if deal["phase"] == "upcard" else DRAW_FROM_STOCK).body()


def _top_goes_on_table(game: Json) -> bool:
    deal, rules = game["deal"], game["rules"]
    meld_rules = MeldRules(rules["ace"], rules["distinct_suits"])
    top = parse_card(deal["discard"][-1])
    hand = with_card(cards_named(deal["hand"]), top)
    for meld in meld_rules.melds_in(hand):
        keeps_a_discard = len(meld) < len(hand) or not rules["final_discard"]
        if keeps_a_discard and any(card.in_hand is top for card in meld):
            return True
    if rules["meld_before_lay_off"] and all(each["seat"] != game["you"] for each in deal["melds"]):
        return False
    table = [cards_named(each["cards"]) for each in deal["melds"]]
    return any(meld_rules.lay_offs(on, top) or top in meld_rules.replacements(on) for on in table)


def cards_go_round(game: Json, events: list[Json]) -> bool:
    """Whether drawing from the stock would only pass the same cards round the table again."""
    if game["deal"]["stock"] or all(event["type"] != "stock_turned" for event in events):
        return False
    sources = [event["source"] for event in events if event["type"] == "card_drawn"]
    return sources[-1:] == ["stock"]


def _uselessness(card: Card, hand: Cards) -> tuple[bool, bool, int, int]:
    alone = not any(_are_partners(card, other) for other in without(hand, card))
    return card is not JOKER, alone, card.rank, card.suit


def _are_partners(card: Card, other: Card) -> bool:
    return card.rank == other.rank or (card.suit == other.suit and abs(card.rank - other.rank) <= 2)


def _relief(card: Card, hand: Cards) -> tuple[int, int, int]:
    return -least_deadwood(mask_of(hand) ^ BITS[card]), card.rank, card.suit


def _legal(game: Json, kind: str) -> list[Json]:
    return [dict(move) for move in game["legal_moves"] if move["type"] == kind]


def _card_of(move: Json) -> Card:
    return parse_card(move["card"])
