"""What a player's moves have given away, and the hand that they point to."""

from dataclasses import dataclass
from math import exp

from .masks import ACES, PACK, SUIT, down, each, in_runs, outs, points, ranks, ranks_held_thrice, up

# A clue counts differently at the first turn and from this turn on.
SETTLED_AFTER = 7


@dataclass
class Rival:
    cards: int = 0  # How many; the next six are masks.
    known: int = 0
    shed: int = 0
    declined: int = 0
    last_shed: int = 0
    shed_before: int = 0
    not_laid_off: int = 0  # What fitted on the table when their last turn ended.
    turns: int = 0
    takes: int = 0
    idle: int = 0  # Turns since they last took a discard or put a card on the table.


def note_draw(rival: Rival, top: int, took: bool) -> None:
    if took:
        rival.known |= top
        rival.takes += 1
        rival.idle = 0
    else:
        rival.declined |= top


def note_played(rival: Rival, cards: int) -> None:
    rival.known &= ~cards
    rival.idle = 0


def note_discard(rival: Rival, card: int, fits: int) -> None:
    rival.known &= ~card
    rival.shed |= card
    rival.shed_before, rival.last_shed = rival.last_shed, card
    rival.not_laid_off = fits
    rival.turns += 1
    rival.idle += 1


def clues(rival: Rival, unseen: int, starts: int) -> list[int]:
    """Kinds of card that the rival holds more often, or less often, than others."""
    known, shed, declined = rival.known, rival.shed, rival.declined
    in_set = ranks_held_thrice(unseen | known) * ACES
    in_run = in_runs(unseen | known, starts)
    shed_ranks = ranks(shed)
    above_last = _above(rival.last_shed)
    above_lowest = _above(shed_ranks & -shed_ranks)
    return [
        0b11 * ACES,
        0b1111 * ACES,
        0b111111 * ACES,
        0b111111111 * ACES,
        ACES << 12,
        above_last,
        above_last & _above(rival.shed_before),
        above_lowest,
        above_lowest & ~in_set,
        above_lowest & ~in_run,
        above_lowest & ~in_set & ~in_run,
        in_set,
        in_run,
        shed_ranks * ACES,
        up(shed) | down(shed),
        up(up(shed)) | down(down(shed)),
        ranks(declined) * ACES,
        up(declined) | down(declined),
        ranks(known) * ACES & in_set,
        (up(known) | down(known)) & in_run,
        (up(up(known)) | down(down(known))) & in_run,
        ranks(known & ~in_run) * ACES,
        outs(known, starts),
        rival.not_laid_off,
    ]


def holdings(
    rival: Rival, unseen: int, twins: int, starts: int, weights: list[list[float]]
) -> list[float]:
    """For each card, the chance that the rival holds it. Both copies of `twins` are unseen."""
    evidence = [0.0] * 52
    late = min(rival.turns / SETTLED_AFTER, 1.0)
    for number, clue in enumerate(clues(rival, unseen, starts)):
        weight = weights[0][number] * (1 - late) + weights[1][number] * late
        for card in each(clue & unseen):
            evidence[card] += weight
    candidates = each(unseen) + each(twins)
    odds = [exp(evidence[card]) for card in candidates]
    scale = _scale(odds, rival.cards - rival.known.bit_count())
    held = [0.0] * 52
    for number, card in enumerate(candidates):
        held[card] += scale * odds[number] / (1 + scale * odds[number])
    for card in each(rival.known):
        held[card] = 1.0
    return held


def last_shed_points(rival: Rival) -> tuple[int, int, int]:
    """The values of the last two discards and of the lowest; ten where there was none."""
    shed_ranks = ranks(rival.shed)
    lowest = shed_ranks & -shed_ranks
    return points(rival.last_shed) or 10, points(rival.shed_before) or 10, points(lowest) or 10


def _above(card: int) -> int:
    return (-2 * ranks(card) & SUIT) * ACES & PACK


def _scale(odds: list[float], hidden: int) -> float:
    """The factor on all odds under which about `hidden` of the cards are held."""
    if hidden <= 0 or not odds:
        return 0.0
    if hidden >= len(odds):
        return 1e6
    scale = hidden / sum(odds)
    for _ in range(3):
        held = sum([scale * one / (1 + scale * one) for one in odds])
        scale *= hidden / held * (len(odds) - held) / (len(odds) - hidden)
    return scale
