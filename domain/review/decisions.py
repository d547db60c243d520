"""The verdict on each decision that a seat made itself, and in which it had a choice."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..game import Json, Move, legal_moves
from ..game.events import Entry
from ..pacing import pause
from .chances import Chances
from .judge import Judge
from .position import Position
from .reasons import why_draw, why_play
from .turns import Step, moments

GRADES = {"good": 0.0, "inaccuracy": 0.01, "mistake": 0.025, "blunder": 0.06}
"""The least loss of each grade."""
USUAL_STAKE = 0.08  # If the first deal decides less of a game than this, the grades shrink with it.


class Verdict(NamedTuple):
    """`played` and `best` run from the position to the end of the decision."""

    position: Position
    played: Sequence[Move]
    best: Sequence[Move]
    loss: float


def decisions(log: Sequence[Entry]) -> Iterator[Json]:
    for verdict, grade in verdicts(log):
        yield _shown(verdict, grade)


def verdicts(log: Sequence[Entry]) -> Iterator[tuple[Verdict, str]]:
    """Each with its grade, but not yet its reason, which takes most of a review's time."""
    stakes = None
    for _, _, chances, steps in moments(log):
        stakes = stakes or min(chances.stake(0) / USUAL_STAKE, 1.0)
        if steps and _was_chosen(steps):
            pause()
            is_draw = _is_draw(steps[0].position)
            verdict = _on_draw(steps[0], chances) if is_draw else _on_play(steps, chances)
            reached = [name for name, least in GRADES.items() if verdict.loss >= least * stakes]
            yield verdict, reached[-1]


def _is_draw(position: Position) -> bool:
    return position.game.current_deal.phase != "play"


def _was_chosen(steps: Sequence[Step]) -> bool:
    first, last = steps[0].position.game, steps[-1].position.game
    is_own = not last.current_deal.timed_out and not last.seats[last.current_deal.turn].resigned
    return is_own and len(legal_moves(first)) > 1


def _on_draw(step: Step, chances: Chances) -> Verdict:
    judge = Judge(step.position, chances)
    draws = judge.draws()
    loss = judge.loss_of_draw(draws, step.move)
    best = next(iter(draws)) if loss else step.move
    return Verdict(step.position, [step.move], [best], loss)


def _on_play(steps: Sequence[Step], chances: Chances) -> Verdict:
    judge, moves = Judge(steps[0].position, chances), [step.move for step in steps]
    best, played = judge.best_line(), judge.line(moves, steps[-1].position.game)
    if not (loss := judge.loss_of_line(best, played)):
        return Verdict(judge.position, moves, moves, 0.0)
    # The turn went wrong at the last move before which the best was still within reach.
    for start in range(len(steps) - 1, 0, -1):
        line = Judge(steps[start].position, chances).best_line()
        if not judge.loss_of_line(best, judge.line(line.moves, line.before_last)):
            steps, moves, best = steps[start:], moves[start:], line
            break
    better = [*best.moves]
    while better[1:] and moves[1:] and better[0] == moves[0]:
        steps, moves, better = steps[1:], moves[1:], better[1:]
    return Verdict(steps[0].position, moves, better, loss)


def _shown(verdict: Verdict, grade: str) -> Json:
    position, played, best, loss = verdict
    is_draw = _is_draw(position)
    return {
        "seq": position.game.version + 1,
        "seat": position.game.turn,
        "played": played[0].body(),
        "best": best[0].body(),
        "played_after": [move.body() for move in played[1:]],
        "best_after": [move.body() for move in best[1:]],
        "loss": loss,
        "grade": grade,
        "why": why_draw(position, *best, *played) if is_draw else why_play(position, best, played),
    }
