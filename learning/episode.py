"""One game as both environments play it: a table, its observer, and the rewards."""

from collections.abc import Mapping
from typing import Any, Literal, get_args

from rommi.domain import Table
from rommi.domain.game import Move, legal_moves
from rommi.domain.table import MoveLike

from .actions import JokerFor
from .encoding import Encoding, Observation, Steps

Reward = Literal["win", "points"]
RenderMode = Literal["ansi", "human"]


class UnknownRenderMode(ValueError, TypeError):
    """Stable-Baselines3 asks for `rgb_array`, and does without only after a `TypeError`."""


def check_options(reward: Reward, render_mode: RenderMode | None) -> None:
    if reward not in get_args(Reward):
        raise ValueError(f"reward must be 'win' or 'points', not {reward!r}.")
    if render_mode not in (None, *get_args(RenderMode)):
        raise UnknownRenderMode(
            f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}."
        )


def table_in(options: Mapping[str, Any] | None, encoding: Encoding) -> Table | None:
    """A copy of the table that `reset` was given, if it was given one."""
    if (table := (options or {}).get("table")) is None:
        return None
    if not isinstance(table, Table) or table.turn is None:
        raise ValueError(f'options["table"] must be a Table that is in play, not {table!r:.80}.')
    theirs = Encoding.of(table.view())  # It fills in the rules that an older record lacks.
    if (theirs.variant, theirs.seats) != (encoding.variant, encoding.seats):
        raise ValueError(f"This environment is for {encoding}, and that table has {theirs}.")
    return table.copy()


class Episode:
    def __init__(self, encoding: Encoding, reward: Reward, table: Table) -> None:
        self.table, self._encoding, self._reward = table, encoding, reward
        self._observer, self._seats_when_dealt = encoding.observer(table.scores), table.state.seats
        self._begun: Steps = ()  # By the seat in turn.
        for entry in table.log[table.state.current_deal.first_seq - 1 :]:
            self._observer.watch(entry.event)

    def observe(self, seat: int) -> Observation:
        game, encoding = self.table.state, self._encoding
        deal = game.current_deal
        moves, begun = (legal_moves(game), self._begun) if seat == deal.turn else ((), ())
        cells = self._observer.observation(seat, deal.hands[seat], deal.phase)
        if begun:
            encoding.show_steps(cells, begun)
        return {"observation": cells, "action_mask": encoding.mask(moves, begun)}

    def step(self, move: Move) -> list[float] | None:
        """As `play`, for what an action stands for, which may be only a part of a move."""
        if not self._begun and type(move) is not JokerFor:
            return self.play(move)
        steps = (*self._begun, self._encoding.action(move))
        whole = self._encoding.completed(steps, self.table.legal_moves())
        self._begun = () if whole else steps
        return self.play(whole) if whole else None

    def play(self, move: MoveLike) -> list[float] | None:
        """Make the move. If it ends a deal, give each seat's reward."""
        table, log = self.table, self.table.log
        before = len(log)
        table.play(move)
        for _, _, event in log[before:]:
            self._observer.watch(event)
        if event.type not in ("deal_started", "game_ended"):
            return None
        game = table.state
        if self._reward == "win":
            gains = {seat: float(seat in game.winners) for seat in range(len(game.seats))}
        else:  # A seat that is out takes no part, or it would gain by the others' penalties.
            gains = {
                seat: game.variant.merit(game.scores[seat] - then.score) / 100
                for seat, then in enumerate(self._seats_when_dealt)
                if then.out_after is None
            }
            self._seats_when_dealt = game.seats
        return [_lead(seat, gains) if seat in gains else 0.0 for seat in range(len(game.seats))]

    def render(self, mode: str | None) -> str | None:
        if mode == "human":
            print(self.table)
        return str(self.table) if mode == "ansi" else None


def _lead(seat: int, gains: Mapping[int, float]) -> float:
    """A seat's gain, less the mean of the others'."""
    return gains[seat] - (sum(gains.values()) - gains[seat]) / (len(gains) - 1)
