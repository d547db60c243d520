"""Plans are made for one pack without jokers. Other cards enter as the natural that suits best."""

from ...game.cards import JOKER, Card, Cards
from .masks import ACES, PACK, each, in_runs, outs, partners, points, ranks
from .memory import bit, mask
from .openings import Openings, fitting
from .rummy_features import House, Spread, stuck
from .rummy_plan import can_go_out, with_card, without


def spread_of(
    hand: Cards, openings: Openings, opened: bool, house: House, twins_make_sets: bool
) -> tuple[Spread, dict[int, Card]]:
    """The hand as masks, and for each card of them that is pretended, the real one."""
    twins = [card for card in dict.fromkeys(hand) if hand.count(card) > 1 and card is not JOKER]
    spread = Spread(mask(hand), mask(twins), openings, opened)
    real: dict[int, Card] = {}
    for twin in twins if twins_make_sets else []:
        if pretended := _other_suit(spread, twin, house.starts):
            spread, real[pretended] = with_card(without(spread, bit(twin)), pretended), twin
    for _ in range(hand.count(JOKER)):
        pretended = _best_for_joker(spread, house)
        spread, real[pretended] = with_card(spread, pretended), JOKER
    return spread, real


def _other_suit(spread: Spread, twin: Card, starts: int) -> int:
    """A card of the twin's rank that would serve no run, or none."""
    for_runs = spread.openings.above | spread.openings.below
    for card in each(ranks(bit(twin)) * ACES & ~spread.hand & ~for_runs):
        if not in_runs(spread.hand | 1 << card, starts) & 1 << card:
            return 1 << card
    return 0


def _best_for_joker(spread: Spread, house: House) -> int:
    def burden(card: int) -> tuple[bool, int, int]:
        dead = stuck(spread.hand | card, spread.openings, house.starts)
        return not can_go_out(house, with_card(spread, card)), dead.bit_count(), points(dead)

    useful = (outs(spread.hand, house.starts) | fitting(spread.openings)) & ~spread.hand
    choices = useful or partners(spread.hand) or PACK
    return min((1 << card for card in each(choices)), key=burden)
