"""What matters to play about a variant, found by asking its rules about made-up positions."""

from functools import lru_cache
from typing import NamedTuple

from ...game import Variant
from ...game.cards import JOKER, NATURALS, Cards, parse_card, parse_cards
from ...game.events import DealEnded
from ...game.moves import Discard, Show
from ...game.state import Deal, Placement, replace
from ..sight import game_of, played

_RUNS, _SET = ("2C 3C 4C", "5D 6D 7D", "8H 9H TH"), "QC QD QS"
_WHOLE_HAND = parse_cards("2C 3C 4C 5C 6C 7C 8C 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD")
_POOR_HAND = parse_cards("KH QS TS JH 9H 8S 6H 5S 3H 2S")
_POOREST_HAND = parse_cards("KH KH KS KS QH QH QS QS TH TH TS TS 8H")


class Traits(NamedTuple):
    """Points are changes to a total, so their sign does not say whether they are welcome."""

    lays_melds: bool  # Melds stop counting against a hand only when they go on the table.
    laid: float  # What a point on the table adds for the seat that put it there.
    to_winner: float  # What a point of a loser's count adds for the winner,
    to_loser: float  # for that loser,
    if_blocked: float  # and for its holder if nobody wins.
    full_count: float  # The most that a hand can count.
    in_one_turn: float  # The factor for a winner who had nothing on the table before.
    digs: bool  # Whether it pays to take several cards from the pile, and that is allowed.
    runs: int  # How many a hand needs before its sets count.
    pure_run: bool  # Whether one of them has to be without a wild card.


@lru_cache(maxsize=64)
def traits_of(variant: Variant) -> Traits:
    deal, size = _deal(variant), variant.hand_size(2)

    def counts(*melds: str) -> bool:
        return variant.count(tuple(sorted(parse_cards(" ".join(melds)))), deal) > 0

    runs = next((n for n in range(len(_RUNS) + 1) if not counts(*_RUNS[:n], _SET)), None)
    has_wilds = JOKER in variant.pack(2)
    pure = bool(runs) and has_wilds and counts(*(f"{run[:5]} JK" for run in _RUNS[:runs]), _SET)

    poor, poorest = tuple(sorted(_POOR_HAND[:size:2])), tuple(sorted(_POOREST_HAND[:size]))
    count, meld = variant.count(poor, deal) or 1, parse_cards(_SET)
    to_winner, to_loser = _won_against(variant, poor, opened=True)
    margin = _margin(variant, poor, opened=True) or 1
    full_count = float("inf")
    if len(variant.pack(2)) > 2 * len(NATURALS):  # Or else no hand is that poor.
        most = _margin(variant, poorest, opened=True) * count / margin
        full_count = most if most < 0.9 * variant.count(poorest, deal) else full_count

    def blocked(hand: Cards, *placements: Placement) -> int:
        ending = DealEnded(1, "blocked", (hand, poor))
        ended = replace(deal, hands=ending.hands, placements=placements, ending=ending)
        return variant.score(ended, ending).points(0)

    on_table = blocked(poor, Placement(0, meld, meld)) - blocked(poor)
    return Traits(
        lays_melds=runs is None,
        laid=on_table / (sum([variant.value(card, deal) for card in meld]) or 1),
        to_winner=to_winner / count,
        to_loser=to_loser / count,
        if_blocked=blocked(poor) / count,
        full_count=full_count,
        in_one_turn=_margin(variant, poor, opened=False) / margin or 1,
        digs=bool(on_table) and "deep_draw" in variant.features,
        runs=runs or 0,
        pure_run=pure,
    )


def _margin(variant: Variant, loser: Cards, *, opened: bool) -> int:
    to_winner, to_loser = _won_against(variant, loser, opened=opened)
    return abs(to_winner - to_loser)


def _deal(variant: Variant) -> Deal:
    top, wild = parse_card("AS"), JOKER if variant.shows_wild_card else None
    stock = parse_cards("AC AD AH")
    return Deal(1, 1, 1, top, ((), ()), stock, (top,), 0, "play", 0, (0, 1), wild)


def _won_against(variant: Variant, loser: Cards, *, opened: bool) -> tuple[int, int]:
    """What each adds when the winner discards a last card, or shows a hand that is all melds."""
    last, size = parse_card("KC"), variant.hand_size(2)
    deal = replace(_deal(variant), discards=variant.max_turns // 2, opened_earlier=opened)
    for kept in (), _WHOLE_HAND[:size]:
        hands = tuple(sorted((*kept, last))), loser
        game = game_of(variant, replace(deal, hands=hands))
        for move in variant.legal_moves(game.current_deal):
            if isinstance(move, Show if kept else Discard) and move.card is last:
                end = played(game, move).current_deal
                if end.ending and (score := variant.score(end, end.ending)).winner == 0:
                    return score.points(0), score.points(1)
    return 0, -variant.merit(variant.count(loser, deal))
