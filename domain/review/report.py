"""A game's review, and a hint, as the API gives them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from ..game import Game, Json, event_view, legal_moves
from ..game.events import Entry, GameCreated, GameEnded
from .chances import Chances
from .curve import curve
from .decisions import GRADES, decisions
from .judge import Judge
from .luck import luck_of, ranks_of
from .position import Position
from .reasons import prompted_instead, why_draw, why_play


def review(log: Sequence[Entry]) -> Json:
    """Of a finished game's log, or of the start of one."""
    created = log[0].event
    assert isinstance(created, GameCreated)
    verdicts = list(decisions(log))
    return {
        "status": "done",
        "game": created.game,
        "complete": isinstance(log[-1].event, GameEnded),
        "decisions": verdicts,
        "chances": list(curve(log)),
        "seats": [_seat(seat, verdicts, ranks_of(log, seat)) for seat in range(len(created.seats))],
    }


def no_review(game_id: str, failure: str | None = None) -> Json:
    """In place of one that is still to be made, or that could not be."""
    status = {"status": "pending"} if failure is None else {"status": "failed", "why": failure}
    empty: Json = {"complete": False, "decisions": [], "chances": [], "seats": []}
    return {**status, "game": game_id, **empty}


def hint(game: Game, deal: Iterable[Entry]) -> Json:
    """For the seat in turn. `deal` is the log from the start of the current deal."""
    position = Position(game, [event_view(entry, game.turn) for entry in deal])
    judge, legal, prompted = Judge(position, Chances(game)), legal_moves(game), None
    if len(legal) == 1:
        moves, why = legal, "There is no other move."
    elif game.current_deal.phase == "play":
        moves = [*judge.best_line().moves]
        why, prompted = why_play(position, moves), prompted_instead(position, moves)
    else:
        moves = [next(iter(judge.draws()))]
        why = why_draw(position, moves[0])
    move, *after = (each.body() for each in moves)
    instead = {"instead_of": prompted.body()} if prompted else {}
    return {"version": game.version, "move": move, "after": after, **instead, "why": why}


def _seat(seat: int, verdicts: list[Json], ranks: list[float]) -> Json:
    own = [verdict for verdict in verdicts if verdict["seat"] == seat]
    grades = Counter(verdict["grade"] for verdict in own)
    return {
        "seat": seat,
        "mean_loss": round(fmean([verdict["loss"] for verdict in own] or [0]), 6),
        "grades": {name: grades[name] for name in GRADES},
        "luck": round(luck_of(ranks), 4),
        "hands": ranks,
    }
