"""What takes the place of a variant whose package is missing, so that its games can be kept.

A log says what happened, so it can be replayed without the rules. That is enough to save, restore,
list, rate and archive a game. It is not enough to play, show or verify one.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, make_dataclass
from functools import cache
from typing import Any, NamedTuple, NoReturn

from .. import events as ev
from ..state import Deal, Phase
from .base import Variant
from .options import switch
from .registry import SEATS, UnknownVariant

_BEGINS_A_TURN = ev.CardDrawn | ev.UpcardPassed | ev.PlayerDropped | ev.TurnTimedOut
_ENDS_A_TURN = ev.CardDiscarded | ev.UpcardPassed | ev.PlayerDropped


class Traits(NamedTuple):
    """What a replay has to know of a variant, and no event tells. Its games store them."""

    wins: str
    eliminates: bool
    first_phase: Phase

    @classmethod
    def of(cls, variant: Variant) -> "Traits":
        return cls(variant.wins, variant.eliminates, variant.first_phase)


@dataclass(frozen=True)
class Placeholder(Variant):
    seat_counts = SEATS

    # By deal and turn, the seat that played it: a variant may have its own order.
    seats_in_turn: dict[tuple[int, int], int] = field(default_factory=dict, compare=False)

    def follow(self, events: Iterable[ev.Event]) -> None:
        """Note the order of turns in a whole log, before it is replayed."""
        deal = turn = 0
        for event in events:
            if isinstance(event, ev.DealStarted):
                deal, turn = event.deal, 0
            elif isinstance(event, _BEGINS_A_TURN):
                self.seats_in_turn[deal, turn] = event.seat
            turn += isinstance(event, _ENDS_A_TURN)

    def next_seat(self, deal: Deal) -> int:
        return self.seats_in_turn.get((deal.number, deal.turns + 1), deal.next_seat)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise UnknownVariant(self.name)

    legal_moves = play = score = _refuse


def placeholder(name: str, rules: Mapping[str, Any], traits: Traits) -> Variant:
    return _class_for(name, tuple(rules), traits).as_logged(rules)


@cache
def _class_for(name: str, rules: tuple[str, ...], traits: Traits) -> type[Placeholder]:
    own = [(rule, Any, switch("")) for rule in rules if rule not in Variant.options()]
    facts = {"name": name, "title": name, **traits._asdict()}
    return make_dataclass("Placeholder", own, bases=(Placeholder,), namespace=facts, frozen=True)
