"""How the positions and moves of one kind of table are written as numbers."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from math import prod
from types import SimpleNamespace
from typing import Any, Self, cast

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from rommi.domain import Table
from rommi.domain.game import Json, Move, parse_move
from rommi.domain.game.cards import parse_card
from rommi.domain.game.events import Event
from rommi.domain.game.refusal import Refusal, invalid, quoted
from rommi.domain.table import MoveLike

from .actions import JokerFor, actions_for, steps_of
from .layout import layout_of
from .meld_observer import MeldObserver
from .observer import Observer, bounds

Observation = dict[str, NDArray[Any]]
"""`observation` and `action_mask`."""

Steps = tuple[int, ...]
"""The actions that make one move, or begin it."""

_FLAG = np.dtype(np.int8)


class Encoding:
    """The actions and the observations of a table with this variant, seats and rules."""

    def __init__(
        self, variant: str = "gin", seats: int = 2, rules: Mapping[str, Any] | None = None
    ) -> None:
        game = Table(variant, seats, rules).state  # It checks the arguments.
        self.variant, self.seats = game.variant, len(game.seats)
        self._layout = layout_of(self.variant, self.seats)
        actions, self._in_steps = actions_for(self._layout), self._layout.has_runs_in_steps
        self.moves, self._numbers = actions.moves, actions.numbers
        self.shapes = self.observer(game.scores).shapes
        self._size = sum(map(prod, self.shapes.values()))

    def __repr__(self) -> str:
        options = self.variant.options()
        changed = {
            name: value
            for name, value in self.variant.rules.items()
            if value not in (None, options[name].default)
        }
        return f"Encoding({self.variant.name!r}, seats={self.seats}, rules={changed})"

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is made from the arguments, since the moves can take megabytes."""
        return type(self), (self.variant.name, self.seats, self.variant.rules)

    @classmethod
    def of(cls, game: Json) -> Self:
        """The encoding for a game as a bot is given it."""
        return cls(game["variant"], len(game["seats"]), game["rules"])

    def action_space(self) -> spaces.Discrete:
        return spaces.Discrete(len(self.moves))

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Dict(
            observation=spaces.Box(*bounds(self._layout), (self._size,), np.float32),
            action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
        )

    def move(self, action: Any) -> Move:
        try:
            if (number := operator.index(action)) >= 0:
                return self.moves[number]
        except (TypeError, IndexError):
            pass
        last = len(self.moves) - 1
        raise invalid("action", f"Must be a whole number from 0 to {last}, not {quoted(action)}.")

    def action(self, move: MoveLike) -> int:
        """The number of a move that is written as `legal_moves` would have it."""
        first, *others = self.actions(move)
        if others:
            raise invalid("move", "At this table that run takes several steps. Use actions().")
        return first

    def actions(self, move: MoveLike) -> Steps:
        """The numbers of a move's steps. Only a run with jokers can have more than one."""
        if not isinstance(move, Move):
            move = parse_move(move)
        steps = steps_of(move) if self._in_steps else [move]
        return tuple([self._numbers[step] for step in steps])

    def next_steps(self, legal_moves: Iterable[Move], begun: Steps) -> Iterable[Move]:
        """Each step that makes a legal move, or takes those in `begun` closer to one."""
        if not self._in_steps:
            return legal_moves
        depth, ways = len(begun), map(self.actions, legal_moves)
        return dict.fromkeys(self.moves[steps[depth]] for steps in ways if steps[:depth] == begun)

    def completed(self, steps: Steps, legal_moves: Iterable[Move]) -> Move | None:
        """The legal move that these steps make, or None if they only begin one."""
        for move in legal_moves:
            if (whole := self.actions(move))[: len(steps)] == steps:
                return move if whole == steps else None
        words = ", ".join(str(self.moves[step]) for step in steps)
        raise Refusal("invalid_meld", f"No legal move begins with these steps: {words}.")

    def mask(self, legal_moves: Iterable[Move], begun: Steps = ()) -> NDArray[np.int8]:
        mask, numbers = bytearray(len(self.moves)), self._numbers
        for step in self.next_steps(legal_moves, begun):
            mask[numbers[step]] = 1
        return np.frombuffer(mask, _FLAG)

    def show_steps(self, observation: NDArray[np.float32], begun: Steps) -> None:
        """Add to a seat's observation the steps that it has taken, which no other seat sees."""
        for step in begun:
            self.fields(observation)["jokers_for"][cast(JokerFor, self.moves[step]).card] = 1.0

    def observe(self, game: Json, events: Sequence[Json], begun: Steps = ()) -> Observation:
        """What the environment would give the seat that sees this game and these events."""
        deal = game["deal"]
        if game["you"] is None or deal is None:
            raise ValueError("An observation needs a seat's view of a game that has started.")
        if all(event["seq"] != deal["first_seq"] for event in events):
            raise ValueError(f"The events must go back to deal_started, seq {deal['first_seq']}.")
        theirs = self.of(game)
        if (theirs.moves, theirs.shapes) != (self.moves, self.shapes):
            raise ValueError(f"An agent for {self} cannot play at a table of {theirs}.")
        observer = theirs.observer([seat["score"] for seat in game["seats"]])
        for event in events:
            if deal["first_seq"] <= event["seq"] <= game["version"]:
                observer.watch(_with_attributes(event))
        cells = observer.observation(game["you"], map(parse_card, deal["hand"]), deal["phase"])
        self.show_steps(cells, begun)
        mask = self.mask(map(parse_move, game["legal_moves"]), begun)
        return {"observation": cells, "action_mask": mask}

    def fields(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """The parts of an observation, or of a batch of them, by name."""
        if np.shape(observation)[-1:] != (self._size,):
            raise ValueError(f"An observation for {self} is an array of {self._size} cells.")
        fields, start = {}, 0
        for name, shape in self.shapes.items():
            part = observation[..., start : (start := start + prod(shape))]
            fields[name] = part.reshape(*part.shape[:-1], *shape)
        return fields

    def table(self, seed: int) -> Table:
        return Table(self.variant.name, self.seats, self.variant.rules, seed)

    def observer(self, scores: Sequence[int]) -> Observer:
        """An observer that has seen nothing, for a deal that starts at these scores."""
        kind = MeldObserver if "meld" in self._layout.features else Observer
        return kind(self.variant, self._layout, scores)


def _with_attributes(event: Json) -> Event:
    """A stand-in for a typed event, with only the fields that the seat was shown."""
    single = ("card", "upcard", "wild")
    cards: Json = {name: parse_card(event[name]) for name in single if name in event}
    if "cards" in event:
        cards["cards"] = tuple(map(parse_card, event["cards"]))
        cards["above"] = cards["cards"][1:]
    if "melds" in event:
        cards["melds"] = [tuple(map(parse_card, meld)) for meld in event["melds"]]
    return cast(Event, SimpleNamespace(**{"wild": None, "out": ()} | event | cards))
