"""The public facts of a deal, kept as the cells of an observation and updated at each event.

It reads only those fields of an event that a spectator is shown. A seat's hand is the one private
part of an observation, and is given when the observation is made.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rommi.domain.game import Variant
from rommi.domain.game import events as ev
from rommi.domain.game.cards import Card, Cards

from .layout import Layout

Cells: TypeAlias = "array[float]"

MAX_SCORE = 4.0  # As a multiple of the goal.

_FLOAT = np.dtype(np.float32)
_PHASES = {
    phase: array("f", [phase == each for each in ("upcard", "draw", "play")])
    for phase in ("upcard", "draw", "play", "scoring", "over")
}


def zeros(size: int) -> Cells:
    return array("f", bytes(4 * size))


def bounds(layout: Layout) -> tuple[float, float]:
    """The least and the most that a cell can hold."""
    least = -MAX_SCORE if "negative_totals" in layout.features else 0.0
    return least, max(MAX_SCORE, layout.copies, layout.jokers)


class Observer:
    """The order of the fields here is their order in an observation."""

    def __init__(self, variant: Variant, layout: Layout, scores: Sequence[int]) -> None:
        self.shapes: dict[str, tuple[int, ...]] = {}
        self._parts: list[list[Cells]] = [[] for _ in scores]  # By seat, its observation in pieces.
        self._variant, self._scores, self._least_score = variant, scores, bounds(layout)[0]
        self._pack_size, self._most_cards = layout.pack_size, layout.most_cards
        self._plane = plane = layout.plane
        self._no_cards, has = zeros(plane), layout.features

        self.hand = self._field("hand", plane)
        self.top = self._field("top", plane)
        self.taken = self._field("taken", plane)
        self.upcard = self._field("upcard", plane)
        self.pile = self._field("pile", plane)
        self.pile_order = self._field("pile_order", plane)
        self.held = self._field_by_seat("held", plane)
        self.discarded = self._field_by_seat("discarded", plane)
        self.passed = self._field_by_seat("passed", plane)
        self.cards = self._field_by_seat("cards", 1)
        self.score = self._field_by_seat("score", 1)
        self.dealer = self._field_by_seat("dealer", 1)
        self.phase = self._field("phase", 3)
        self.stock_size = self._field("stock_size", 1)
        self.turns = self._field("turns", 1)
        self.deals_left = self._field("deals_left", 1)
        self.wild = self._field("wild", plane, variant.shows_wild_card)
        self.dropped = self._field_by_seat("dropped", 1, "drop" in has)
        self.out = self._field_by_seat("out", 1, variant.eliminates)
        self.claimed = self._field("claimed", plane, "deep_draw" in has)
        self.stock = self._field("stock", plane, "new_stock" in has)
        self.stock_order = self._field("stock_order", plane, "new_stock" in has)

        self._handlers: dict[str, Callable[[Any], None]] = {
            "deal_started": self._deal_started,
            "upcard_passed": self._pass_top,
            "card_drawn": self._card_drawn,
            "card_discarded": self._card_discarded,
            "stock_turned": self._stock_turned,
            "knocked": self._knocked,
            "declared": self._declared,
            "player_dropped": self._player_dropped,
            "deal_scored": self._scores_changed,
            "game_ended": self._scores_changed,
        }

    def watch(self, event: ev.Event) -> None:
        if handle := self._handlers.get(event.type):
            handle(event)

    def observation(self, seat: int, hand: Iterable[Card], phase: str) -> NDArray[np.float32]:
        self.phase[:] = _PHASES[phase]
        cells = self.hand
        cells[:] = self._no_cards
        for card in hand:
            cells[card] += 1.0
        return np.frombuffer(bytearray().join(self._parts[seat]), _FLOAT)

    def _field(self, name: str, size: int, shown: bool = True) -> Cells:
        cells = zeros(size)
        if shown:
            self.shapes[name] = (size,)
            for parts in self._parts:
                parts.append(cells)
        return cells

    def _field_by_seat(self, name: str, size: int, shown: bool = True) -> list[Cells]:
        """A row for each seat. A seat sees its own first, and the others in their order of play."""
        rows = [zeros(size) for _ in self._parts]
        if shown:
            self.shapes[name] = (len(rows), size)
            for seat, parts in enumerate(self._parts):
                parts += rows[seat:] + rows[:seat]
        return rows

    def _deal_started(self, event: ev.DealStarted) -> None:
        for cells in self._parts[0]:
            cells[:] = zeros(len(cells))
        variant, seats = self._variant, len(self._parts)
        self._pile: list[Card] = []
        self._known_stock: list[Card] = []  # Top card first.
        self._hand_sizes = [variant.hand_size(seats)] * seats
        for seat in event.out:
            self._hand_sizes[seat], self.out[seat][0] = 0, 1.0
        self._stock_size, self._turns = self._pack_size - sum(self._hand_sizes) - 1, 0
        if event.wild:
            self._stock_size -= 1
            self.wild[event.wild] = 1.0
        self._write_scores()
        for seat in range(seats):
            self._count_cards(seat, 0)
        self.stock_size[0] = self._stock_size / self._pack_size
        self.deals_left[0] = 1 - event.deal / variant.deals if variant.deals else 0.0
        self.dealer[event.dealer][0] = self.upcard[event.upcard] = 1.0
        self._put_on_pile(event.upcard)

    def _scores_changed(self, event: ev.DealScored | ev.GameEnded) -> None:
        self._scores = event.scores
        self._write_scores()

    def _write_scores(self) -> None:
        goal = self._variant.target_score or 100 * (self._variant.deals or 1)
        for cells, score in zip(self.score, self._scores, strict=True):
            cells[0] = max(self._least_score, min(score / goal, MAX_SCORE))

    def _card_drawn(self, event: ev.CardDrawn) -> None:
        self._count_cards(event.seat, 1)
        if event.source == "stock":
            self._pass_top(event)
            self._stock_size -= 1
            self.stock_size[0] = self._stock_size / self._pack_size
            if self._known_stock:
                self._draw_known_card(event.seat)
        elif above := getattr(event, "above", None):
            self._count_cards(event.seat, len(above))
            for _ in range(1 + len(above)):
                self.held[event.seat][self._take_from_pile()] += 1.0
            self.claimed[event.card] = 1.0
        else:
            card = self._take_from_pile()
            self.taken[card] = 1.0
            self.held[event.seat][card] += 1.0

    def _draw_known_card(self, seat: int) -> None:
        card = self._known_stock.pop(0)
        self.held[seat][card] += 1.0
        self.stock[card] -= 1.0
        self.stock_order[card] = 0.0
        for place, card in reversed(list(enumerate(self._known_stock, 1))):
            self.stock_order[card] = 1 / place

    def _stock_turned(self, event: ev.StockTurned) -> None:
        self._known_stock = [] if event.reshuffled else self._pile
        self._stock_size, self._pile = len(self._pile), []
        self.stock[:] = self.pile
        self.pile[:] = self.pile_order[:] = self.top[:] = self._no_cards

    def _pass_top(self, event: ev.CardDrawn | ev.UpcardPassed) -> None:
        self.passed[event.seat][self._offered] = 1.0

    def _card_discarded(self, event: ev.CardDiscarded) -> None:
        self._leave_hand(event.seat, (event.card,))
        self._put_on_pile(event.card)
        self.discarded[event.seat][event.card] = 1.0
        self.taken[:] = self.claimed[:] = self._no_cards
        self._turns += 1
        self.turns[0] = self._turns / self._variant.max_turns

    def _knocked(self, event: ev.Knocked) -> None:
        self._leave_hand(event.seat, (event.card, *chain(*event.melds)))
        self._put_on_pile(event.card)

    def _declared(self, event: ev.Declared) -> None:
        self._leave_hand(event.seat, (event.card,))
        self._put_on_pile(event.card)

    def _player_dropped(self, event: ev.PlayerDropped) -> None:
        self.dropped[event.seat][0] = 1.0

    def _leave_hand(self, seat: int, cards: Cards) -> None:
        self._count_cards(seat, -len(cards))
        held = self.held[seat]
        for card in cards:
            if held[card.in_hand]:
                held[card.in_hand] -= 1.0

    def _count_cards(self, seat: int, change: int) -> None:
        self._hand_sizes[seat] += change
        self.cards[seat][0] = self._hand_sizes[seat] / self._most_cards

    def _put_on_pile(self, card: Card) -> None:
        self._offered = card
        self._pile.append(card)
        self.top[:] = self._no_cards
        self.top[card] = 1.0
        self.pile[card] += 1.0
        self.pile_order[card] = len(self._pile) / self._pack_size

    def _take_from_pile(self) -> Card:
        pile = self._pile
        card = pile.pop()
        self.pile[card] -= 1.0
        self.top[card] = self.pile_order[card] = 0.0
        if self.pile[card]:
            self.pile_order[card] = (len(pile) - pile[::-1].index(card)) / self._pack_size
        if pile:
            self.top[pile[-1]] = 1.0
        return card
