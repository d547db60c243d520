"""What Basic Rummy adds to an observation: the melds, and a stock that was once the pile."""

from collections.abc import Sequence

from rommi.domain.game import events as ev
from rommi.domain.game.cards import JOKER, Card, Cards
from rommi.domain.game.melds import extended, swapped
from rommi.domain.game.variants import Rummy

from .actions import most_melds
from .observer import Cells, Observer, zeros


class RummyObserver(Observer):
    def __init__(self, variant: Rummy, scores: Sequence[int]) -> None:
        super().__init__(variant, scores)
        self._meld_rules, melds = variant.meld_rules, most_melds(variant, len(scores))

        self.stock = self._field("stock", self._plane)
        self.stock_order = self._field("stock_order", self._plane)
        self.fits = self._field("fits", self._plane)
        self.melds = self._field_by_meld("melds", melds)
        self.swaps = self._field_by_meld("swaps", melds) if variant.jokers else []
        self.owner = self._field_by_seat("owner", melds)
        self.opened = self._field_by_seat("opened", 1)
        self.melded = self._field("melded", 1)

        self._handlers |= {
            "stock_turned": self._stock_turned,
            "meld_laid": self._meld_laid,
            "card_laid_off": self._card_laid_off,
            "joker_swapped": self._joker_swapped,
        }

    def _field_by_meld(self, name: str, melds: int) -> list[Cells]:
        self.shapes[name], rows = (melds, self._plane), [zeros(self._plane) for _ in range(melds)]
        for parts in self._parts:
            parts += rows
        return rows

    def _deal_started(self, event: ev.DealStarted) -> None:
        super()._deal_started(event)
        self._melds: dict[int, Cards] = {}
        self._known_stock: list[Card] = []  # Top card first.
        self._has_played = [False] * len(self.opened)

    def _card_drawn(self, event: ev.CardDrawn) -> None:
        super()._card_drawn(event)
        if event.source == "stock" and self._known_stock:
            card = self._known_stock.pop(0)
            self.held[event.seat][card] += 1.0
            self.stock[card] -= 1.0
            self.stock_order[card] = 0.0
            for place, card in reversed(list(enumerate(self._known_stock, 1))):
                self.stock_order[card] = 1 / place

    def _card_discarded(self, event: ev.CardDiscarded) -> None:
        super()._card_discarded(event)
        self.opened[event.seat][0] = self._has_played[event.seat]
        self.melded[0] = 0.0

    def _stock_turned(self, event: ev.StockTurned) -> None:
        self._known_stock = [] if event.reshuffled else self._pile
        self._stock_size, self._pile = len(self._pile), []
        self.stock[:] = self.pile
        self.pile[:] = self.pile_order[:] = self.top[:] = self._no_cards

    def _meld_laid(self, event: ev.MeldLaid) -> None:
        self.owner[event.seat][event.meld] = self.melded[0] = 1.0
        self._put_on_table(event.seat, event.cards, event.meld, event.cards)

    def _card_laid_off(self, event: ev.CardLaidOff) -> None:
        meld = extended(self._melds[event.meld], event.card)
        self._put_on_table(event.seat, (event.card,), event.meld, meld)

    def _joker_swapped(self, event: ev.JokerSwapped) -> None:
        meld = swapped(self._melds[event.meld], event.card)
        self._put_on_table(event.seat, (event.card,), event.meld, meld)
        self._count_cards(event.seat, 1)
        self.held[event.seat][JOKER] += 1.0

    def _put_on_table(self, seat: int, played: Cards, meld_id: int, meld: Cards) -> None:
        self._leave_hand(seat, played)
        self._has_played[seat], self._melds[meld_id] = True, meld
        self.melds[meld_id][:] = self.fits[:] = self._no_cards
        for card in meld:
            self.melds[meld_id][card.in_hand] += 1.0
        if self.swaps:
            self.swaps[meld_id][:] = self._no_cards
            for card in self._meld_rules.replacements(meld):
                self.swaps[meld_id][card] = 1.0
        for each in self._melds.values():
            for card in self._meld_rules.openings(each):
                if card.in_hand < self._plane:
                    self.fits[card.in_hand] = 1.0
