"""Dealing a deal over again, so that everything that one seat has seen still happens.

The new deal is worked out from what the seat has seen and from nothing else, so two deals
that look alike to it give the same result. Its events are those of a legal game.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..game import Game
from ..game import events as ev
from ..game.cards import JOKER, NATURALS, Card, Cards
from ..game.events import Entry
from .sightings import Place, Sighting, explain

FAIR_TRIES = 30


def redealt(deal: Sequence[Entry], seat: int | None, rng: random.Random) -> list[Entry]:
    """The entries of one deal, from `deal_started` on, with the unseen cards shuffled again."""
    return list(_rewritten(deal, _knowledge(deal, seat).sample(rng)))


def redeals(
    deal: Sequence[Entry], seat: int | None, rng: random.Random, game: Game
) -> Iterator[list[Entry]]:
    """One after another, until the caller has one in which the seat in turn can meet its duty.

    Chance alone may never deal what that takes, so the later ones give that seat melds.
    """
    knowledge = _knowledge(deal, seat)
    for _ in range(FAIR_TRIES):
        yield list(_rewritten(deal, knowledge.sample(rng)))
    melds = [meld for meld in game.variant.meld_rules.melds_in(NATURALS) if len(meld) <= 5]
    while True:
        wanted = sum(rng.sample(melds, rng.randint(1, 4)), ())
        yield list(_rewritten(deal, knowledge.sample(rng, game.current_deal.turn, wanted)))


def _knowledge(deal: Sequence[Entry], seat: int | None) -> "SeatKnowledge":
    knowledge = SeatKnowledge(seat)
    for entry in deal:
        knowledge.observe(entry.event)
    return knowledge


class SeatKnowledge:
    """What one seat knows about where the cards of a deal are, and were."""

    def __init__(self, seat: int | None) -> None:
        self.seat = seat
        self.piles: list[list[Card | None]] = []  # Each in order, with None for an unseen card.
        self.unseen: list[Counter[Card]] = []  # By pile: the cards that fill those gaps.
        self.drawn = 0  # From the last pile.
        self.taken: Card | None = None
        self.sightings: list[Sighting] = []
        # By seat: the cards known to be held, the count of the rest, and where they came from.
        self.known: defaultdict[int, list[Card]] = defaultdict(list)
        self.hidden: Counter[int] = Counter()
        self.sources: defaultdict[int, list[Place]] = defaultdict(list)

    def observe(self, event: ev.Event) -> None:
        match event:
            case ev.CardDrawn() if event.source == "stock":
                self.taken = None
                self._draw(event.seat, event.card)
            case ev.PileTaken():
                self.taken = None
                self.known[event.seat] += [event.card, *event.above]
            case ev.CardDrawn():
                self.taken = event.card
                self.known[event.seat].append(event.card)
            case ev.CardDiscarded():
                if event.card is self.taken:  # Allowed only to a hand that holds nothing else.
                    self._reveal(event.seat, [event.card] * self.hidden[event.seat])
                self._play(event.seat, [event.card])
            case ev.MeldLaid():
                self._play(event.seat, event.cards)
            case ev.CardLaidOff():
                self._play(event.seat, [event.card])
            case ev.JokerSwapped():
                self._play(event.seat, [event.card])
                self.known[event.seat].append(JOKER)
            case ev.Knocked() | ev.Declared():
                self._play(event.seat, [event.card])
            case ev.StockTurned():
                self._new_pile(event.stock, shuffled=event.reshuffled)
            case ev.DealStarted():
                self._deal(event)
            case ev.DealEnded():
                for seat, hand in enumerate(event.hands):
                    self._play(seat, hand)

    def sample(self, rng: random.Random, holder: int = 0, wanted: Cards = ()) -> list[Cards]:
        """Every pile in full, in one of the orders that agree with all that was seen.

        As far as it can be, `holder` has the `wanted` cards, or jokers for them.
        """
        piles, unseen = [pile.copy() for pile in self.piles], [each.copy() for each in self.unseen]

        def put(place: Place, card: Card) -> None:
            piles[place.pile][place.position] = card
            unseen[place.pile][card] -= 1

        for place, card in explain(self.sightings, self.unseen, rng).items():
            put(place, card)
        for card in (Counter(wanted) - Counter(self.known[holder])).elements():
            free = [each for each in self.sources[holder] if not piles[each.pile][each.position]]
            ways = [(at, each) for each in (card, JOKER) for at in free if unseen[at.pile][each]]
            if ways:
                put(*ways[0])
        return [_filled(pile, rest, rng) for pile, rest in zip(piles, unseen, strict=True)]

    def _deal(self, event: ev.DealStarted) -> None:
        self._new_pile(event.deck, shuffled=True)
        # A seat sees its hand, but not the order in which the cards came.
        own = iter(() if self.seat is None else event.hand(self.seat))
        for seat in event.order * event.hand_size:
            self._draw(seat, next(own) if seat == self.seat else None)
        for card in filter(None, (event.upcard, event.wild)):
            self._see_top(card)
            self.drawn += 1

    def _new_pile(self, cards: Cards, *, shuffled: bool) -> None:
        self.piles.append([None] * len(cards) if shuffled else list(cards))
        self.unseen.append(Counter(sorted(cards) if shuffled else ()))
        self.drawn = 0

    def _see_top(self, card: Card) -> None:
        if self.piles[-1][self.drawn] is None:
            self.piles[-1][self.drawn] = card
            self.unseen[-1][card] -= 1

    def _draw(self, seat: int, card: Card | None) -> None:
        if seat == self.seat and card is not None:
            self._see_top(card)
        if (seen := self.piles[-1][self.drawn]) is not None:
            self.known[seat].append(seen)
        else:
            self.hidden[seat] += 1
            self.sources[seat].append(Place(len(self.piles) - 1, self.drawn))
        self.drawn += 1

    def _reveal(self, seat: int, cards: Sequence[Card]) -> None:
        self.sightings += [Sighting(card, tuple(self.sources[seat])) for card in cards]
        self.known[seat] += cards
        self.hidden[seat] -= len(cards)

    def _play(self, seat: int, cards: Sequence[Card]) -> None:
        for card in cards:
            if card.in_hand not in self.known[seat]:
                self._reveal(seat, [card.in_hand])
            self.known[seat].remove(card.in_hand)


def _filled(pile: list[Card | None], unseen: Counter[Card], rng: random.Random) -> Cards:
    rest = list(unseen.elements())
    rng.shuffle(rest)
    return tuple([card or rest.pop() for card in pile])


def _rewritten(deal: Sequence[Entry], piles: list[Cards]) -> Iterator[Entry]:
    """The same entries, with the cards coming from other piles."""
    next_piles, stock = iter(piles), iter(Cards())
    for seq, at, event in deal:
        match event:
            case ev.CardDrawn() if event.source == "stock":
                event = ev.CardDrawn(event.seat, "stock", next(stock))
            case ev.DealStarted():
                event = replace(event, deck=next(next_piles))
                stock = iter(event.stock)
            case ev.StockTurned():
                event = replace(event, stock=next(next_piles))
                stock = iter(event.stock)
        yield Entry(seq, at, event)
