"""What a seat that has watched a deal from its start knows about it."""

from collections.abc import Iterable
from functools import reduce

from ...game import Json
from ...game.cards import CARDS, Card, Cards, cards_named
from ...game.melds import MeldRules, extended, kind_of, swapped
from ..objective import Race
from .bags import JOKER, Bag
from .masks import PACK, cached, down, up
from .openings import NO_OPENINGS, Openings, fitting, joined
from .opponent import Opponent, note_discard, note_draw, note_gained, note_played
from .outlook import Stock, stock_of
from .standing import (
    DEALS_RECALLED,
    KNOCKED,
    NOBODY,
    UNDERCUT,
    WENT_GIN,
    WENT_OUT,
    Result,
    Score,
    Standing,
    standing_of,
)

_BITS = {card.name: 1 << card.in_hand for card in CARDS}
_REASONS = {"knock": KNOCKED, "gin": WENT_GIN, "undercut": UNDERCUT}


def bit(card: Card) -> int:
    return 1 << card.in_hand


def mask(cards: Iterable[Card]) -> int:
    return sum({1 << card.in_hand for card in cards})


def bag_of(cards: Iterable[Card]) -> Bag:
    once = twice = jokers = 0
    for card in cards:
        if card.is_joker:
            jokers += 1
        else:
            once, twice = once | 1 << card, twice | once & 1 << card
    return Bag(once, twice, jokers)


def card_at(one: int) -> Card:
    return CARDS[one.bit_length() - 1]


class Memory:
    """The events of a deal, gone through in order."""

    def __init__(self, game: Json, events: list[Json]) -> None:
        rules = game["rules"]
        self.game, self.deal = game, game["deal"]
        self.hand = cards_named(self.deal["hand"])
        self.melds = tuple(cards_named(meld["cards"]) for meld in self.deal["melds"])
        self.meld_rules = MeldRules(rules.get("ace", "low"), rules.get("distinct_suits", False))
        self.openings_by_meld = [_openings_of_one(meld, self.meld_rules) for meld in self.melds]
        self.openings = openings_of(self.melds, self.meld_rules)
        self.seats = [Opponent(cards=seat["cards"]) for seat in game["seats"]]
        self.opened = {meld["seat"] for meld in self.deal["melds"]}
        self._melds: dict[int, Cards] = {}
        self._fits = 0
        self._pile: list[int] = []
        self._top = 0
        self._known_stock: list[int] = []
        for event in events:
            self._watch(event)

    @property
    def own(self) -> Opponent:
        seat: int = self.game["you"]
        return self.seats[seat]

    @property
    def opponents(self) -> list[Opponent]:
        """In the order in which they play."""
        seat = self.game["you"]
        return self.seats[seat + 1 :] + self.seats[:seat]

    def barred(self) -> int:
        """The card that the seat may not discard, having just taken it."""
        moves = self.game["legal_moves"]
        return mask(self.hand) & ~sum(_BITS[m["card"]] for m in moves if m["type"] == "discard")

    def stock(self) -> Stock:
        rules, pile = self.game["rules"], cards_named(self.deal["discard"])
        known = [*map(card_at, self._known_stock)]
        seen = bag_of([*self.hand, *pile, *known, *(card for meld in self.melds for card in meld)])
        then: list[int] = [*known, *(pile if rules.get("empty_stock") == "turn_over" else ())]
        decks, jokers = rules.get("decks", 1), rules.get("jokers", 0)
        return stock_of(seen, self.opponents, decks, jokers, self.deal["stock"] - len(known), then)

    def top(self) -> int:
        """Of the pile, or 0 if it is empty."""
        return mask(cards_named(self.deal["discard"][-1:]))

    def turns_left(self) -> int:
        """Under the turn limit, with this one."""
        limit: int = self.game["rules"]["max_turns"]
        return limit - sum(seat.turns for seat in self.seats)

    def standing(self, race: Race, factor: int = 1) -> Standing:
        game = self.game
        results = [
            Result(
                NOBODY if each["winner"] is None else each["winner"],
                _REASONS.get(each["reason"], WENT_OUT),
                each["points"],
            )
            for each in game["results"][-DEALS_RECALLED:]
        ]
        totals = tuple(seat["score"] for seat in game["seats"])
        return _standing(game["you"], race, totals, factor, tuple(results))

    def _watch(self, event: Json) -> None:
        match event["type"]:
            case "card_drawn":
                self._watch_draw(self.seats[event["seat"]], event["source"] == "discard")
            case "card_discarded":
                self._turn_up(event["card"])
                note_discard(self.seats[event["seat"]], self._top, self._fits)
            case "meld_laid" | "card_laid_off" | "joker_swapped":
                self._watch_table(event)
            case "deal_started":
                self._turn_up(event["upcard"])
            case "upcard_passed":
                note_draw(self.seats[event["seat"]], self._top, False)
            case "stock_turned":
                self._known_stock = [] if event["reshuffled"] else self._pile
                self._pile = []

    def _turn_up(self, name: str) -> None:
        self._top = _BITS[name]
        self._pile.append(self._top)

    def _watch_draw(self, player: Opponent, took: bool) -> None:
        note_draw(player, self._top, took)
        if took:
            self._pile.pop()
        elif self._known_stock:
            note_gained(player, self._known_stock.pop(0))

    def _watch_table(self, event: Json) -> None:
        player, swap = self.seats[event["seat"]], event["type"] == "joker_swapped"
        cards = meld = cards_named(event.get("cards") or [event["card"]])
        if event["type"] != "meld_laid":
            meld = (swapped if swap else extended)(self._melds[event["meld"]], cards[0])
        self._melds[event["meld"]] = meld
        self._fits = fitting(openings_of(tuple(self._melds.values()), self.meld_rules))
        self.opened.add(event["seat"])
        note_played(player, bag_of(cards))
        if swap:
            note_gained(player, JOKER)


@cached
def _standing(
    seat: int, race: Race, totals: tuple[int, ...], factor: int, results: tuple[Result, ...]
) -> Standing:
    return standing_of(seat, Score(race, [*totals], factor), [*results])


def face(card: Card) -> int:
    """The card that one on the table counts as. A joker in a set counts as its whole rank."""
    suits = range(4) if card.suit > 3 else [card.suit]
    return sum([1 << suit * 13 + card.rank - 1 for suit in suits])


@cached
def openings_of(melds: tuple[Cards, ...], meld_rules: MeldRules) -> Openings:
    return reduce(joined, (_openings_of_one(meld, meld_rules) for meld in melds), NO_OPENINGS)


@cached
def _openings_of_one(meld: Cards, meld_rules: MeldRules) -> Openings:
    fits, swaps = mask(meld_rules.openings(meld)) & PACK, mask(meld_rules.replacements(meld))
    if kind_of(meld) == "set":
        return Openings(0, 0, fits, swaps)
    return Openings(fits & up(face(meld[-1])), fits & down(face(meld[0])), 0, swaps)
