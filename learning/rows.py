"""The rows that `rommi export` makes of a finished game."""

import json
from collections.abc import Iterator, Sequence

import pyarrow as pa

from rommi.domain.game import Game, Json, Move, Variant, evolve, legal_moves, replay
from rommi.domain.game.cards import names
from rommi.domain.game.events import DealScored, DealStarted, Entry, GameEnded
from rommi.domain.game.logged_moves import move_starting
from rommi.domain.game.state import Seat

from .encoding import Encoding
from .observer import Observer

_TEXTS, _NUMBERS = pa.list_(pa.string()), pa.list_(pa.int32())
_HEADING = {
    "record": pa.int64(),
    "game": pa.string(),
    "variant": pa.string(),
    "seats": pa.int32(),
    "rules": pa.string(),
    "seq": pa.int32(),
    "deal": pa.int32(),
}
DECISIONS = pa.schema(
    {
        **_HEADING,
        "seat": pa.int32(),
        "player": pa.string(),
        "player_id": pa.string(),
        "automatic": pa.bool_(),
        "phase": pa.string(),
        "hand": _TEXTS,
        "discard": _TEXTS,
        "melds": pa.list_(_TEXTS),
        "stock": pa.int32(),
        "scores": _NUMBERS,
        "legal_moves": _TEXTS,
        "move": pa.string(),
        "observation": pa.list_(pa.float32()),
        "legal_actions": _NUMBERS,
        "action": pa.int32(),
        "deal_points": pa.int32(),
        "won": pa.bool_(),
    }
)
DEALS = pa.schema(
    {
        **_HEADING,
        "players": _TEXTS,
        "dealer": pa.int32(),
        "upcard": pa.string(),
        "wild": pa.string(),
        "turns": pa.int32(),
        "ending": pa.string(),
        "winner": pa.int32(),
        "dropped": _NUMBERS,
        "hands": pa.list_(_TEXTS),
        "points": _NUMBERS,
        "scores": _NUMBERS,
    }
)


def deal_rows(record: int, log: Sequence[Entry]) -> Iterator[Json]:
    game = replay(log[:1])
    for _, at, event in log[1:]:
        before, game = game, evolve(game, event, at)
        if isinstance(event, DealStarted):
            out = event.out
        elif isinstance(event, DealScored):
            result = game.results[-1]
            points = [None if seat in out else added for seat, added in enumerate(result.added)]
            outcome = {"ending": result.reason, "winner": result.winner, "points": points}
            yield {**_heading(record, game), **_deal(game), **outcome}
        elif isinstance(event, GameEnded) and before.deal and not _is_scored(before):
            outcome = {"ending": event.reason, "winner": None, "points": None}
            yield {**_heading(record, before), **_deal(before), **outcome}


def decision_rows(record: int, log: Sequence[Entry], deals: Sequence[Json]) -> Iterator[Json]:
    """`deals` has the game's `deal_rows`."""
    game, ending = replay(log[:1]), log[-1].event
    assert isinstance(ending, GameEnded)
    encoding = Encoding(game.variant.name, len(game.seats), game.variant.rules)
    observer, heading = encoding.observer(game.scores), _heading(record, game)
    for seq, at, event in log[1:]:
        if move := move_starting(event, game):
            deal = game.current_deal
            outcome = {
                "deal_points": _lead(deal.turn, deals[deal.number - 1]["points"], game.variant),
                "won": deal.turn in ending.winners if ending.winners else None,
            }
            for step in _steps(game, move, encoding, observer):
                yield {**heading, "seq": seq, **_position(game), **step, **outcome}
        observer.watch(event)
        game = evolve(game, event, at)


def _heading(record: int, game: Game) -> Json:
    return {
        "record": record,
        "game": game.id,
        "variant": game.variant.name,
        "seats": len(game.seats),
        "rules": json.dumps(dict(game.variant.with_rules(game.variant.rules).rules)),
    }


def _is_scored(game: Game) -> bool:
    return any(result.deal == game.current_deal.number for result in game.results)


def _deal(game: Game) -> Json:
    deal = game.current_deal
    return {
        "seq": deal.first_seq,
        "deal": deal.number,
        "players": [*map(_name, game.seats)],
        "dealer": deal.dealer,
        "upcard": deal.upcard.name,
        "wild": deal.wild and deal.wild.name,
        "turns": deal.turns,
        "dropped": [seat for seat, _ in deal.drops],
        "hands": [*map(names, deal.ending.hands if deal.ending else deal.hands)],
        "scores": game.scores,
    }


def _position(game: Game) -> Json:
    deal = game.current_deal
    seat = game.seats[deal.turn]
    return {
        "deal": deal.number,
        "seat": deal.turn,
        "player": _name(seat),
        "player_id": seat.player and seat.player.id,
        "automatic": deal.timed_out or seat.resigned,
        "phase": deal.phase,
        "hand": names(deal.hand),
        "discard": names(deal.discard),
        "melds": [names(meld.cards) for meld in deal.melds],
        "stock": len(deal.stock),
        "scores": game.scores,
    }


def _steps(game: Game, move: Move, encoding: Encoding, observer: Observer) -> Iterator[Json]:
    deal, legal, made = game.current_deal, legal_moves(game), encoding.actions(move)
    if move not in legal:  # For a very large hand, not every run is listed.
        legal = [*legal, move]
    for depth, action in enumerate(made):
        begun, cells = made[:depth], observer.observation(deal.turn, deal.hand, deal.phase)
        encoding.show_steps(cells, begun)
        yield {
            "legal_moves": [*map(str, legal)],
            "move": str(move),
            "observation": cells,
            "legal_actions": [*map(encoding.action, encoding.next_steps(legal, begun))],
            "action": action,
        }


def _name(seat: Seat) -> str:
    return seat.player.name if seat.player else f"bot:{seat.bot}"


def _lead(seat: int, points: Sequence[int | None] | None, variant: Variant) -> int | None:
    """By how much a seat did better in a deal than the best of the others."""
    if points is None:
        return None
    gains = {each: variant.merit(added) for each, added in enumerate(points) if added is not None}
    return gains.pop(seat) - max(gains.values())
