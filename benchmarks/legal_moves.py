"""`legal_moves` for the worst hands that a search found, against a limit of 10 ms."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from benchmarks.engine import best_rates
from benchmarks.figures import Figure
from rommi.domain import Table
from rommi.domain.game.cards import NATURALS, parse_card, parse_cards, spell
from rommi.domain.game.variants import indian_melds

LIMIT_MS = 10
ONE_SUIT = "3H 4H 5H 6H 7H 8H 9H TH JH QH JK JK JK JK"
WORST: dict[str, tuple[str, dict[str, Any], dict[str, str]]] = {
    "Basic Rummy": ("rummy", {"ace": "around"}, {"hand": "3H 4H 5H 6H 7H 8H 9H JK JK JK JK"}),
    "Gin": ("gin", {"knock_limit": 100}, {"hand": "4C 5C 6C 4D 5D 6D 4H 5H 6H 4S 5S"}),
    "500 Rummy": ("rummy500", {}, {"hand": ONE_SUIT}),
    "500 Rummy, a whole pack": ("rummy500", {}, {"hand": f"{spell(NATURALS)} JK JK JK JK"}),
    "500 Rummy, a pile of 78": ("rummy500", {}, {"hand": "JK", "pile": spell(NATURALS[13:] * 2)}),
    "Rommé": ("romme", {}, {"hand": ONE_SUIT}),
    "Rommé, first melds of 100": ("romme", {"first_meld": 100}, {"hand": ONE_SUIT}),
    "Indian Rummy": ("indian", {}, {"hand": "5C 6C 7C 8C 9C 5D AS 2S 3S 4S 5S 6S 7S JK"}),
}


def measure() -> list[Figure]:
    trials = {name: _trial(kind, rules, **cards) for name, (kind, rules, cards) in WORST.items()}
    return [
        Figure(f"legal_moves, {name}", 1000 / rate, LIMIT_MS, "ms", 1.0, "the limit", True)
        for name, rate in best_rates(trials).items()
    ]


def _trial(variant: str, rules: dict[str, Any], hand: str, pile: str = "") -> Callable[[], int]:
    game = Table(variant, 2, rules, dealer=1).state
    deal = replace(
        game.current_deal,
        hands=(parse_cards(hand), ()),
        discard=parse_cards(pile),
        phase="draw" if pile else "play",
        wild=parse_card("2D"),
    )

    def trial() -> int:
        indian_melds._least.cache_clear()
        game.variant.legal_moves(deal)
        return 1

    return trial
