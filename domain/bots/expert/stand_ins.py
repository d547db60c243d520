"""Plans assume one plain pack, so a joker or a duplicate is replaced by the best natural card."""

from ...game.cards import JOKER, Card, Cards
from .masks import ACES, PACK, each, in_runs, outs, partners, points, ranks
from .memory import bit, mask
from .openings import Openings, fitting
from .rummy_features import HouseRules, Position, stuck
from .rummy_plan import can_go_out, with_card, without


def position_of(
    hand: Cards,
    openings: Openings,
    opened: bool,
    house_rules: HouseRules,
    duplicates_make_sets: bool,
) -> tuple[Position, dict[int, Card]]:
    """The hand as masks, and a map from each substituted card to the real one."""
    duplicates = [
        card for card in dict.fromkeys(hand) if hand.count(card) > 1 and card is not JOKER
    ]
    position = Position(mask(hand), mask(duplicates), openings, opened)
    real: dict[int, Card] = {}
    for duplicate in duplicates if duplicates_make_sets else []:
        if pretended := _other_suit(position, duplicate, house_rules.starts):
            position, real[pretended] = (
                with_card(without(position, bit(duplicate)), pretended),
                duplicate,
            )
    for _ in range(hand.count(JOKER)):
        pretended = _best_for_joker(position, house_rules)
        position, real[pretended] = with_card(position, pretended), JOKER
    return position, real


def _other_suit(position: Position, duplicate: Card, starts: int) -> int:
    """A card of the duplicate's rank that would serve no run, or none."""
    for_runs = position.openings.above | position.openings.below
    for card in each(ranks(bit(duplicate)) * ACES & ~position.hand & ~for_runs):
        if not in_runs(position.hand | 1 << card, starts) & 1 << card:
            return 1 << card
    return 0


def _best_for_joker(position: Position, house_rules: HouseRules) -> int:
    def burden(card: int) -> tuple[bool, int, int]:
        dead = stuck(position.hand | card, position.openings, house_rules.starts)
        return (
            not can_go_out(house_rules, with_card(position, card)),
            dead.bit_count(),
            points(dead),
        )

    useful = (outs(position.hand, house_rules.starts) | fitting(position.openings)) & ~position.hand
    choices = useful or partners(position.hand) or PACK
    return min((1 << card for card in each(choices)), key=burden)
