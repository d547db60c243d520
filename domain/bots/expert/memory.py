"""What a seat that has watched a deal from its start knows about it."""

from collections import Counter
from collections.abc import Iterable

from ...game import Json
from ...game.cards import NATURALS, Card, Cards, parse_card
from ...game.melds import MeldRules, extended, kind_of, swapped
from .masks import cached, down, each, up
from .openings import Openings, fitting
from .opponent import Opponent, note_discard, note_draw, note_played
from .outlook import Stock


def bit(card: Card) -> int:
    """A joker is in no mask."""
    return 0 if card.is_joker else 1 << card


def mask(cards: Iterable[Card]) -> int:
    return sum({bit(card) for card in cards})


def cards_named(names: Iterable[str]) -> Cards:
    return tuple(map(parse_card, names))


def card_at(one: int) -> Card:
    return NATURALS[one.bit_length() - 1]


class Memory:
    """The events of a deal, gone through in order."""

    def __init__(self, game: Json, events: list[Json]) -> None:
        rules = game["rules"]
        self.game, self.deal = game, game["deal"]
        self.hand = cards_named(self.deal["hand"])
        self.melds = tuple(cards_named(meld["cards"]) for meld in self.deal["melds"])
        self.meld_rules = MeldRules(rules.get("ace", "low"), rules.get("distinct_suits", False))
        self.seats = [Opponent(cards=seat["cards"]) for seat in game["seats"]]
        self.opened = {meld["seat"] for meld in self.deal["melds"]}
        self._melds: dict[int, Cards] = {}
        self._fits = 0
        self._pile: list[Card] = []
        self._top = 0
        self._known_stock: list[Card] = []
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
        allowed = (move["card"] for move in self.game["legal_moves"] if move["type"] == "discard")
        return mask(self.hand) & ~mask(cards_named(allowed))

    def stock(self) -> Stock:
        rules, pile = self.game["rules"], cards_named(self.deal["discard"])
        seen: Counter[int] = Counter([*self.hand, *pile, *self._known_stock])
        seen.update(card for meld in self.melds for card in meld)
        seen.update(card for opponent in self.opponents for card in each(opponent.known))
        packs = rules.get("decks", 1)
        unseen = sum([1 << card for card in range(52) if seen.get(card, 0) < packs])
        duplicates = unseen & ~sum([1 << card for card in seen]) if packs > 1 else 0
        comes_back = pile if rules.get("empty_stock") == "turn_over" else ()
        blind = self.deal["stock"] - len(self._known_stock)
        return Stock(unseen, duplicates, blind, [*self._known_stock, *comes_back])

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
        self._pile.append(parse_card(name))
        self._top = bit(self._pile[-1])

    def _watch_draw(self, player: Opponent, took: bool) -> None:
        note_draw(player, self._top, took)
        if took:
            self._pile.pop()
        elif self._known_stock:
            player.known |= bit(self._known_stock.pop(0))

    def _watch_table(self, event: Json) -> None:
        cards = meld = cards_named(event.get("cards") or [event["card"]])
        if event["type"] != "meld_laid":
            change = swapped if event["type"] == "joker_swapped" else extended
            meld = change(self._melds[event["meld"]], cards[0])
        self._melds[event["meld"]] = meld
        self._fits = fitting(openings_of(tuple(self._melds.values()), self.meld_rules))
        self.opened.add(event["seat"])
        note_played(self.seats[event["seat"]], mask(cards))


def face(card: Card) -> int:
    """The card that one on the table counts as. A joker in a set counts as its whole rank."""
    suits = range(4) if card.suit > 3 else [card.suit]
    return sum([1 << suit * 13 + card.rank - 1 for suit in suits])


@cached
def openings_of(melds: tuple[Cards, ...], meld_rules: MeldRules) -> Openings:
    above = below = fourth = 0
    for meld in melds:
        fits = mask(meld_rules.openings(meld))
        if kind_of(meld) == "set":
            fourth |= fits
        else:
            above |= fits & up(face(meld[-1]))
            below |= fits & down(face(meld[0]))
    return Openings(above, below, fourth)
