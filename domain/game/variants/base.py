"""What every variant shares, and the methods that each one implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from typing import Any, ClassVar, Literal, Self, get_args

from ..cards import Card, Cards, fresh_pack
from ..events import DealEnded, Event
from ..melds import MeldRules
from ..moves import DRAW_FROM_STOCK, Json, Move
from ..refusal import Refusal, invalid
from ..state import Deal, Game, Phase, Seat
from .options import Option, number
from .score import Score, ScoreLine
from .teaching import Lesson, Note

MAX_DEALS = 500

Feature = Literal[
    "deep_draw",  # Of several cards from the pile.
    "meld",  # And lay-offs.
    "swap_joker",
    "knock",
    "declare",
    "pass",
    "drop",
    "new_stock",  # The pile can replace an empty stock.
    "table_scores",  # Cards score for whoever puts them on the table.
    "negative_totals",
]


@dataclass(frozen=True)
class Variant(ABC):
    """A game of the Rummy family as one table plays it. Its fields are that table's rules."""

    name: ClassVar[str]
    title: ClassVar[str]
    seat_counts: ClassVar[range]
    wins: ClassVar[Literal["highest", "lowest"]] = "highest"
    eliminates: ClassVar[bool] = False  # A seat that reaches `target_score` is out of the game.
    shows_wild_card: ClassVar[bool] = False  # One more card is turned up, as `Deal.wild`.
    first_phase: ClassVar[Phase] = "draw"
    # What can occur besides plain draws and discards. Fewer make for smaller learning spaces.
    features: ClassVar[tuple[Feature, ...]] = get_args(Feature)
    how_to_play: ClassVar[tuple[Lesson, ...]] = ()

    target_score: int | None = number(
        100, 1, 10_000, "The first to reach this score wins.", nullable=True
    )
    deals: int | None = number(
        None, 1, MAX_DEALS, "Play this many deals, in place of a target score.", nullable=True
    )
    max_turns: int = number(
        200, 1, 1000, "After this many discards a deal ends with no winner.", title="Turn limit"
    )
    turn_seconds: int | None = number(
        None,
        1,
        604_800,
        "After this long the server plays your turn. Three timeouts in a row resign you.",
        nullable=True,
        title="Seconds for a turn",
    )

    # Rules that were added after the game was created. They have their defaults and are not shown.
    later_rules: frozenset[str] = field(default=frozenset(), kw_only=True)

    @classmethod
    @cache
    def options(cls) -> Mapping[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls) if each.metadata}

    @classmethod
    def with_rules(cls, rules: Mapping[str, Any]) -> Self:
        """The variant under these rules, with the defaults for all others."""
        options, checked = cls.options(), {}
        for name, value in rules.items():
            if name not in options:
                known = ", ".join(options)
                raise invalid(
                    f"rules.{name!s:.60}", f"{cls.title} has no such rule. It has {known}."
                )
            checked[name] = options[name].checked(name, value)
        target, deals = rules.get("target_score"), rules.get("deals")
        if target and deals:
            raise invalid("rules.deals", "Give target_score or deals, not both.")
        target = None if deals else target or options["target_score"].default
        return cls(**{**checked, "target_score": target})

    @classmethod
    def as_logged(cls, rules: Mapping[str, Any]) -> Self:
        """The variant of a stored game. Its rules were checked when it was created."""
        return cls(**rules, later_rules=frozenset(cls.options().keys() - rules.keys()))

    @cached_property
    def rules(self) -> Mapping[str, Any]:
        return {
            name: getattr(self, name) for name in self.options() if name not in self.later_rules
        }

    @cached_property
    def meld_rules(self) -> MeldRules:
        return MeldRules()

    @property
    def usual_margin(self) -> int:
        """The points that a deal puts between its winner and the others. Bots judge leads by it."""
        return 35

    def pack(self, seats: int) -> Cards:
        return fresh_pack()

    def hand_size(self, seats: int) -> int:
        return 10 if seats == 2 else 7 if seats <= 4 else 6

    def value(self, card: Card, deal: Deal) -> int:
        """The points of a card in a hand."""
        return card.points

    def is_wild(self, card: Card, deal: Deal) -> bool:
        return card.is_joker

    def count(self, hand: Cards, deal: Deal) -> int:
        """The points that would count against a hand if the deal ended now."""
        return sum([self.value(card, deal) for card in hand])

    def next_seat(self, deal: Deal) -> int:
        """Who plays after the seat in turn."""
        return deal.next_seat

    def duty(self, deal: Deal) -> str | None:
        """What the seat in turn has to do before it may end its turn, as a sentence."""
        return None

    @abstractmethod
    def legal_moves(self, deal: Deal) -> list[Move]:
        """Every move that `play` accepts from the seat in turn."""

    @abstractmethod
    def play(self, game: Game, move: Move) -> list[Event]:
        """What a move by the seat in turn leads to, up to the end of the deal, or a refusal."""

    @abstractmethod
    def score(self, deal: Deal, ending: DealEnded) -> Score:
        """Who won a deal, and what each seat adds. A blocked deal comes here too."""

    def bonus_lines(self, seat: Seat, won: bool) -> list[ScoreLine]:
        """What a seat adds to its total once a game has been played to its end."""
        return []

    def deal_facts(self, deal: Deal, hand: Cards | None) -> Json:
        """What the variant adds to the view of a deal, for a viewer who holds `hand`."""
        return {}

    def terms(self, deal: Deal) -> list[str]:
        """Sentences about this deal that everybody should know, such as what is wild."""
        return []

    def prompt(self, deal: Deal) -> str:
        """What the seat in turn can do now, for a learner."""
        if deal.phase == "play":
            return "Discard a card to end your turn."
        return f"Draw from the stock, or take the {deal.discard[-1]} from the discard pile."

    def warning(self, deal: Deal) -> str | None:
        """What the seat in turn should know before it moves."""
        if self.is_last_turn(deal):
            return (
                "This is the last turn of the deal. If it ends in a plain discard, nobody scores."
            )
        return None

    def notes(self, deal: Deal) -> list[Note]:
        if deal.phase == "draw" and not deal.stock:
            return [Note(DRAW_FROM_STOCK, "Makes a new stock from the discard pile")]
        return []

    def merit(self, total: int) -> int:
        """A total or a change to one, with the sign that makes more of it better."""
        return total if self.wins == "highest" else -total

    def is_out(self, total: int) -> bool:
        return self.eliminates and self.target_score is not None and total >= self.target_score

    def is_last_turn(self, deal: Deal) -> bool:
        return deal.discards + 1 >= self.max_turns

    def unknown(self, move: Move) -> Refusal:
        return Refusal("wrong_phase", f"{self.title} has no {move.type} move.")
