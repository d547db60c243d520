"""Finished games as a Parquet table with one row for each decision."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from rommi.domain.batches import batches
from rommi.domain.game import Game, Json, evolve, legal_moves, replay
from rommi.domain.game.cards import names
from rommi.domain.game.events import DealScored, Entry, GameEnded
from rommi.domain.game.logged_moves import move_starting

from .encoding import Encoding

ROWS_AT_ONCE = 4096

_TEXTS = pa.list_(pa.string())
SCHEMA = pa.schema(
    {
        "record": pa.int64(),
        "game": pa.string(),
        "variant": pa.string(),
        "seats": pa.int32(),
        "rules": pa.string(),
        "seq": pa.int32(),
        "deal": pa.int32(),
        "seat": pa.int32(),
        "player": pa.string(),
        "player_id": pa.string(),
        "automatic": pa.bool_(),
        "phase": pa.string(),
        "hand": _TEXTS,
        "discard": _TEXTS,
        "melds": pa.list_(_TEXTS),
        "stock": pa.int32(),
        "scores": pa.list_(pa.int32()),
        "legal_moves": _TEXTS,
        "move": pa.string(),
        "observation": pa.list_(pa.float32()),
        "legal_actions": pa.list_(pa.int32()),
        "action": pa.int32(),
        "deal_points": pa.int32(),
        "won": pa.bool_(),
    }
)


def write_parquet(logs: Iterable[Sequence[Entry]], file: BinaryIO) -> int:
    """Give the number of rows. One log and one batch of rows are in memory at a time."""
    rows = (row for number, log in enumerate(logs) for row in _rows(number, log))
    count = 0
    with pq.ParquetWriter(file, SCHEMA, compression="zstd") as writer:
        for batch in batches(rows, ROWS_AT_ONCE):
            writer.write_batch(pa.RecordBatch.from_pylist(batch, SCHEMA))
            count += len(batch)
    return count


def _rows(record: int, log: Sequence[Entry]) -> Iterator[Json]:
    game, ending = replay(log[:1]), log[-1].event
    assert isinstance(ending, GameEnded)
    results = {event.deal: event for _, _, event in log if isinstance(event, DealScored)}
    encoding = Encoding(game.variant.name, len(game.seats), game.variant.rules)
    observer = encoding.observer(game.scores)
    heading = {
        "record": record,
        "game": game.id,
        "variant": game.variant.name,
        "seats": encoding.seats,
        "rules": json.dumps(dict(encoding.variant.rules)),
    }
    for seq, at, event in log[1:]:
        if move := move_starting(event, game):
            deal, moves = game.current_deal, legal_moves(game)
            yield {
                **heading,
                "seq": seq,
                **_position(game),
                "legal_moves": [*map(str, moves)],
                "move": str(move),
                "observation": observer.observation(deal.turn, deal.hand, deal.phase),
                "legal_actions": [*map(encoding.action, moves)],
                "action": encoding.action(move),
                "deal_points": _points(results.get(deal.number), deal.turn),
                "won": deal.turn in ending.winners if ending.winners else None,
            }
        observer.watch(event)
        game = evolve(game, event, at)


def _position(game: Game) -> Json:
    deal = game.current_deal
    seat = game.seats[deal.turn]
    return {
        "deal": deal.number,
        "seat": deal.turn,
        "player": seat.player.name if seat.player else f"bot:{seat.bot}",
        "player_id": seat.player and seat.player.id,
        "automatic": deal.timed_out or seat.resigned,
        "phase": deal.phase,
        "hand": names(deal.hand),
        "discard": names(deal.discard),
        "melds": [names(meld.cards) for meld in deal.melds],
        "stock": len(deal.stock),
        "scores": game.scores,
    }


def _points(result: DealScored | None, seat: int) -> int | None:
    if result is None:
        return None
    return result.points if result.winner == seat else -result.points
