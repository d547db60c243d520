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
from rommi.domain.game.refusal import invalid, quoted
from rommi.domain.game.variants import Rummy
from rommi.domain.table import MoveLike

from .actions import actions_for
from .observer import HIGHEST, Observer
from .rummy_observer import RummyObserver

Observation = dict[str, NDArray[Any]]
"""`observation` and `action_mask`."""

_FLAG = np.dtype(np.int8)


class Encoding:
    """The actions and the observations of a table with this variant, seats and rules."""

    def __init__(
        self, variant: str = "gin", seats: int = 2, rules: Mapping[str, Any] | None = None
    ) -> None:
        game = Table(variant, seats, rules).state  # It checks the arguments.
        self.variant, self.seats = game.variant, len(game.seats)
        actions = actions_for(self.variant, self.seats)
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
            observation=spaces.Box(0, HIGHEST, (self._size,), np.float32),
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
        if not isinstance(move, Move):
            move = parse_move(move)
        if move not in self._numbers:
            raise invalid("move", f"`{move}` is never in legal_moves at this table.")
        return self._numbers[move]

    def mask(self, legal_moves: Iterable[Move]) -> NDArray[np.int8]:
        mask, numbers = bytearray(len(self.moves)), self._numbers
        for move in legal_moves:
            mask[numbers[move]] = 1
        return np.frombuffer(mask, _FLAG)

    def observe(self, game: Json, events: Sequence[Json]) -> Observation:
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
        hand = map(parse_card, deal["hand"])
        return {
            "observation": observer.observation(game["you"], hand, deal["phase"]),
            "action_mask": self.mask(map(parse_move, game["legal_moves"])),
        }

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
        if isinstance(self.variant, Rummy):
            return RummyObserver(self.variant, scores)
        return Observer(self.variant, scores)


def _with_attributes(event: Json) -> Event:
    """A stand-in for a typed event, with only the fields that the seat was shown."""
    cards: Json = {name: parse_card(event[name]) for name in ("card", "upcard") if name in event}
    if "cards" in event:
        cards["cards"] = tuple(map(parse_card, event["cards"]))
    if "melds" in event:
        cards["melds"] = [tuple(map(parse_card, meld)) for meld in event["melds"]]
    return cast(Event, SimpleNamespace(**event | cards))
