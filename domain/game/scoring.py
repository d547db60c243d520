"""Scoring a deal, and deciding whether that was the last."""

from .dealing import next_deal
from .events import DealEnded, DealScored, EndReason, Event, GameEnded
from .evolve import evolve
from .state import Game, Seat
from .variants.base import MAX_DEALS
from .variants.score import total
from .versions import first_versions

PLAYED_OUT = ("target_reached", "deals_played")
"""The ends that pay bonuses."""


def awaits_conclusion(game: Game) -> bool:
    if game.deal is None:
        return game.called_off is not None and game.status == "open"
    return game.deal.phase == "scoring"


def conclude(game: Game) -> list[Event]:
    if not awaits_conclusion(game):
        return []
    if game.deal is None or game.deal.ending is None:
        return [_what_follows(game)]
    scored = _scored(game, game.deal.ending)
    return [scored, _what_follows(evolve(game, scored))]


def is_decided(game: Game) -> bool:
    """Whether the game has ended, or only waits for a worker to log its end."""
    return game.status == "finished" or any(type(each) is GameEnded for each in conclude(game))


def is_rated(game: Game) -> bool:
    """Whether the game counts for ratings, as far as can be told by now."""
    if game.practice or not game.created.rated or game.is_bot_table or len(rated_seats(game)) < 2:
        return False
    if game.was_unplayed:
        return any(seat.aborted for seat in game.seats)
    return game.scored or len(game.winners) < len(game.seats)  # Not if it ended with no score.


def rated_seats(game: Game) -> list[int]:
    """Bots were measured in our variants, under default rules, and luck decides a shorter game."""
    rules, options = game.variant.rules, game.variant.options()
    changed = {name for name, value in rules.items() if value != options[name].default}
    is_long_enough = (rules["target_score"] or 0) >= options["target_score"].default
    is_built_in = bool(first_versions(game.variant.name))
    bots_count = is_built_in and is_long_enough and changed <= {"target_score", "turn_seconds"}
    return [number for number, seat in enumerate(game.seats) if bots_count or not seat.bot]


def places(game: Game) -> list[int]:
    """By seat, from 1: the winners, the others, those who resigned, and those who left early.

    The others rank by how long they lasted, and then by their totals.
    """
    keys = [
        (
            seat.left_early,
            seat.resigned,
            number not in game.winners,
            seat.resigned or _lag(game, seat),
        )
        for number, seat in enumerate(game.seats)
    ]
    return [sorted(keys).index(each) + 1 for each in keys]


def _lag(game: Game, seat: Seat) -> tuple[int, int]:
    """Less for a seat that is better placed."""
    return -(seat.out_after or MAX_DEALS + 1), -game.variant.merit(seat.score)


def ended(game: Game, reason: EndReason, winners: tuple[int, ...] = ()) -> GameEnded:
    return GameEnded(winners, game.scores, game.created.seed, reason)


def _scored(game: Game, ending: DealEnded) -> DealScored:
    score = game.variant.score(game.current_deal, ending)
    scores = tuple([before + score.points(seat) for seat, before in enumerate(game.scores)])
    return DealScored(ending.deal, score.winner, score.points(score.winner), scores)


def _what_follows(game: Game) -> Event:
    if game.called_off:
        return ended(game, game.called_off)
    contenders, variant, number = game.contenders, game.variant, game.current_deal.number
    just_out = any(seat.out_after == number and not seat.resigned for seat in game.seats)
    if len(contenders) == 1 and not just_out:
        return ended(game, "resigned", tuple(contenders))
    target = variant.target_score
    if len(contenders) < 2 or (target and max(game.scores[seat] for seat in contenders) >= target):
        return _played_out(game, "target_reached")
    if number >= (variant.deals or MAX_DEALS):
        return _played_out(game, "deals_played")
    return next_deal(game)


def _played_out(game: Game, reason: EndReason) -> GameEnded:
    lags = {number: _lag(game, seat) for number, seat in enumerate(game.seats) if not seat.resigned}
    winners = tuple([number for number, lag in lags.items() if lag == min(lags.values())])
    scores = tuple(
        seat.score + total(game.variant.bonus_lines(seat, won=number in winners))
        for number, seat in enumerate(game.seats)
    )
    return GameEnded(winners, scores, game.created.seed, reason)
