"""Scoring a deal, and deciding whether that was the last."""

from .dealing import next_deal
from .events import DealEnded, DealScored, EndReason, Event, GameEnded
from .evolve import evolve
from .state import Game
from .variants.base import MAX_DEALS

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
    """A bot's rating was measured under the default rules, and luck decides a shorter game."""
    rules, options = game.variant.rules, game.variant.options()
    changed = {name for name, value in rules.items() if value != options[name].default}
    is_long_enough = (rules["target_score"] or 0) >= options["target_score"].default
    bots_count = is_long_enough and changed <= {"target_score", "turn_seconds"}
    return [number for number, seat in enumerate(game.seats) if bots_count or not seat.bot]


def places(game: Game) -> list[int]:
    """By seat, from 1: the winners, the others by score, those who resigned, those who left."""
    keys = [
        (seat.left_early, seat.resigned, number not in game.winners, seat.resigned or -seat.score)
        for number, seat in enumerate(game.seats)
    ]
    return [sorted(keys).index(each) + 1 for each in keys]


def ended(game: Game, reason: EndReason, winners: tuple[int, ...] = ()) -> GameEnded:
    return GameEnded(winners, game.scores, game.created.seed, reason)


def score_of(game: Game, ending: DealEnded) -> tuple[int | None, int]:
    """The winner of the current deal, and their points."""
    if ending.reason == "blocked":
        return None, 0
    return game.variant.score(game.current_deal, ending)


def _scored(game: Game, ending: DealEnded) -> DealScored:
    winner, points = score_of(game, ending)
    scores = (score + points if seat == winner else score for seat, score in enumerate(game.scores))
    return DealScored(ending.deal, winner, points, tuple(scores))


def _what_follows(game: Game) -> Event:
    contenders, variant = game.contenders, game.variant
    if game.called_off:
        return ended(game, game.called_off)
    if len(contenders) == 1:
        return ended(game, "resigned", tuple(contenders))
    best = max(game.scores[seat] for seat in contenders)
    leaders = tuple(seat for seat in contenders if game.scores[seat] == best)
    if variant.target_score is not None and best >= variant.target_score:
        return _played_out(game, "target_reached", leaders)
    if game.current_deal.number >= (variant.deals or MAX_DEALS):
        return _played_out(game, "deals_played", leaders)
    return next_deal(game)


def _played_out(game: Game, reason: EndReason, winners: tuple[int, ...]) -> GameEnded:
    scores = tuple(
        seat.score + game.variant.bonus(seat, won=number in winners)
        for number, seat in enumerate(game.seats)
    )
    return GameEnded(winners, scores, game.created.seed, reason)
