"""The PettingZoo environment, in which every seat is an agent."""

import random
from collections.abc import Mapping
from typing import Any, ClassVar, SupportsIndex

from gymnasium import spaces
from pettingzoo import AECEnv

from rommi.domain import Table

from .encoding import Encoding, Observation
from .episode import Episode, RenderMode, Reward, check_options, table_in


class RommiEnv(AECEnv):  # type: ignore[misc]
    """An episode is one game, and `player_N` has seat N. An illegal action raises `Refusal`."""

    metadata: ClassVar = {
        "name": "rommi_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        variant: str = "gin",
        seats: int = 2,
        rules: Mapping[str, Any] | None = None,
        *,
        reward: Reward = "win",
        render_mode: RenderMode | None = None,
    ) -> None:
        check_options(reward, render_mode)
        self.encoding = encoding = Encoding(variant, seats, rules)
        self.render_mode, self._reward, self._seeds = render_mode, reward, random.Random()
        self._seat_of = {f"player_{seat}": seat for seat in range(encoding.seats)}
        self.possible_agents = list(self._seat_of)
        self.observation_spaces = {agent: encoding.observation_space() for agent in self._seat_of}
        self.action_spaces = {agent: encoding.action_space() for agent in self._seat_of}
        self.reset()

    @property
    def table(self) -> Table:
        """The game in progress, hidden cards and all. Make moves only through `step`."""
        return self._episode.table

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal as `Table` does for this seed, or go on from a copy of `options["table"]`."""
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            self._seeds.seed(str(seed))
        table = table_in(options, self.encoding) or self.encoding.table(seed)
        self._episode = Episode(self.encoding, self._reward, table)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[table.state.current_deal.turn]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        return self._episode.observe(self._seat_of[agent])

    def step(self, action: SupportsIndex | None) -> None:
        agent = self.agent_selection
        if not self.agents:
            raise RuntimeError("The game is over. Call reset() for another.")
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        rewards = self._episode.step(self.encoding.move(action))
        self._cumulative_rewards[agent] = 0.0
        if rewards is None:
            self._clear_rewards()
        else:
            self.rewards = dict(zip(self.agents, rewards, strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, self.table.finished)
        self.agent_selection = self.agents[self.table.state.current_deal.turn]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._episode.render(self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
