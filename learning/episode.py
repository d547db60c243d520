"""One game as both environments play it: a table, its observer, and the rewards."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

from rommi.domain import Table
from rommi.domain.game import legal_moves
from rommi.domain.table import MoveLike

from .encoding import Encoding, Observation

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
        self._observer, self._scores = encoding.observer(table.scores), table.scores
        for entry in table.log[table.state.current_deal.first_seq - 1 :]:
            self._observer.watch(entry.event)

    def observe(self, seat: int) -> Observation:
        game = self.table.state
        deal = game.current_deal
        return {
            "observation": self._observer.observation(seat, deal.hands[seat], deal.phase),
            "action_mask": self._encoding.mask(legal_moves(game) if seat == deal.turn else ()),
        }

    def play(self, move: MoveLike) -> list[float] | None:
        """Make the move. If it ends a deal, give each seat's reward."""
        table, log = self.table, self.table.log
        before = len(log)
        table.play(move)
        for _, _, event in log[before:]:
            self._observer.watch(event)
        if event.type not in ("deal_started", "game_ended"):
            return None
        if self._reward == "win":
            return _zero_sum([seat in table.winners for seat in range(self._encoding.seats)])
        old, self._scores = self._scores, table.scores
        return _zero_sum([(now - then) / 100 for now, then in zip(self._scores, old, strict=True)])

    def render(self, mode: str | None) -> str | None:
        if mode == "human":
            print(self.table)
        return str(self.table) if mode == "ansi" else None


def _zero_sum(gains: Sequence[float]) -> list[float]:
    """Each seat's gain, less the mean of the others'."""
    return [gain - (sum(gains) - gain) / (len(gains) - 1) for gain in gains]
