"""The Gymnasium environment, in which the agent has seat 0 and bots have the others."""

from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from rommi.domain import Refusal, Table
from rommi.domain.bots import BOTS, Choose
from rommi.domain.game import Json
from rommi.domain.game.scheduling import STAND_IN

from .encoding import Encoding, Observation
from .episode import Episode, RenderMode, Reward, check_options, table_in

FORFEIT = -1.0

Opponent = str | Choose


class SingleAgentEnv(gymnasium.Env[Any, SupportsIndex]):
    """An episode is one game. An illegal action forfeits it, as Gymnasium expects no exception."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    _episode: Episode
    _owed: float  # The agent's reward since its last step.
    _seen: dict[int, list[Json]]  # By seat, the events that its bot has been given.

    def __init__(
        self,
        variant: str = "gin",
        opponents: Opponent | Sequence[Opponent] = "greedy",
        rules: Mapping[str, Any] | None = None,
        *,
        reward: Reward = "win",
        render_mode: RenderMode | None = None,
    ) -> None:
        check_options(reward, render_mode)
        if isinstance(opponents, str) or not isinstance(opponents, Sequence):
            opponents = [opponents]
        self._opponents = dict(enumerate(map(_bot_for, opponents), 1))
        self.encoding = Encoding(variant, 1 + len(opponents), rules)
        self.observation_space = self.encoding.observation_space()
        self.action_space = self.encoding.action_space()
        self.render_mode, self._reward = render_mode, reward
        self._over = True

    @property
    def table(self) -> Table:
        """The game in progress, hidden cards and all. Make moves only through `step`."""
        return self._episode.table

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        """A game that ends before the agent's first turn is dealt again."""
        super().reset(seed=seed)
        given = table_in(options, self.encoding)
        self._start(given or self._new_table())
        while self._over:
            self._start(self._new_table())
        return self._observe(), {}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Json]:
        if self._over:
            raise gymnasium.error.ResetNeeded("No game is in play. Call reset() first.")
        move = self.encoding.move(action)
        try:
            self._collect(self._episode.step(move))
        except Refusal as refusal:
            self._over = True
            return self._observe(), FORFEIT, True, False, {"illegal": f"{move}: {refusal}"}
        self._play_opponents()
        reward, self._owed = self._owed, 0.0
        return self._observe(), reward, self._over, False, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name by which sb3-contrib asks for it."""
        return self._mask

    def render(self) -> Any:
        return self._episode.render(self.render_mode)

    def _new_table(self) -> Table:
        return self.encoding.table(int(self.np_random.integers(2**63)))

    def _start(self, table: Table) -> None:
        self._episode, self._owed, self._seen = Episode(self.encoding, self._reward, table), 0.0, {}
        self._play_opponents()

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        observation = self._episode.observe(0)
        self._mask = observation["action_mask"].astype(bool)
        return observation

    def _play_opponents(self) -> None:
        self._over = True  # If an opponent fails, the agent must not get to make its move.
        while seat := self.table.turn:
            try:
                self._collect(self._episode.play(self._choice_of(seat)))
            except Refusal as refusal:
                refusal.add_note(f"This is the move of the opponent in seat {seat}.")
                raise
        self._over = self.table.finished

    def _choice_of(self, seat: int) -> Json:
        table, seen = self.table, self._seen.setdefault(seat, [])
        seen += table.events(seat, after=seen[-1]["seq"] if seen else None)
        resigned = table.state.seats[seat].resigned
        choose = BOTS[STAND_IN].choose if resigned else self._opponents[seat]
        return choose(table.view(seat), seen.copy())

    def _collect(self, rewards: list[float] | None) -> None:
        if rewards is not None:
            self._owed += rewards[0]
            self._seen.clear()  # A bot is given the events of the current deal only.


def _bot_for(opponent: Opponent) -> Choose:
    if callable(opponent):
        return opponent
    if (name := str(opponent).lower().removeprefix("bot:")) not in BOTS:
        raise ValueError(
            f"An opponent is one of {', '.join(BOTS)}, or a function choose(game, events), "
            f"not {opponent!r}."
        )
    return BOTS[name].choose
