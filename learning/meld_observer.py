"""What melds on the table add to an observation."""

from collections.abc import Sequence

from rommi.domain.game import Variant
from rommi.domain.game import events as ev
from rommi.domain.game.cards import JOKER, Cards
from rommi.domain.game.melds import extended, swapped

from .layout import Layout
from .observer import Cells, Observer, zeros


class MeldObserver(Observer):
    def __init__(self, variant: Variant, layout: Layout, scores: Sequence[int]) -> None:
        super().__init__(variant, layout, scores)
        self._meld_rules, melds, plane = layout.meld_rules, layout.most_melds, layout.plane

        self.fits = self._field("fits", plane)
        self.melds = self._field_by_meld("melds", melds)
        self.swaps = self._field_by_meld("swaps", melds) if layout.has_swaps else []
        self.owner = self._field_by_seat("owner", melds)
        self.opened = self._field_by_seat("opened", 1)
        self.melded = self._field("melded", 1)
        table_scores = "table_scores" in layout.features
        self.placed = self._field_by_seat("placed", plane) if table_scores else []
        if layout.has_runs_in_steps:
            self._field("jokers_for", plane)  # It is private, so `Encoding` fills it in.

        self._handlers |= {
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
        self._has_played = [False] * len(self.opened)

    def _card_discarded(self, event: ev.CardDiscarded) -> None:
        super()._card_discarded(event)
        self.opened[event.seat][0] = self._has_played[event.seat]
        self.melded[0] = 0.0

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
        self.melds[meld_id][:] = self.fits[:] = self.claimed[:] = self._no_cards
        for card in meld:
            self.melds[meld_id][card.in_hand] += 1.0
        if self.placed:
            for card in played:
                self.placed[seat][card.in_hand] += 1.0
        if self.swaps:
            self.swaps[meld_id][:] = self._no_cards
            for card in self._meld_rules.replacements(meld):
                self.swaps[meld_id][card] = 1.0
        for each in self._melds.values():
            for card in self._meld_rules.openings(each):
                if card.in_hand < self._plane:
                    self.fits[card.in_hand] = 1.0
