"""How players played and what they were dealt, over one game or many."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rich.console import Console
from rich.table import Column, Table

from rommi.domain.game import Json, replay
from rommi.domain.game.events import DealStarted, Entry
from rommi.domain.game.state import Seat
from rommi.domain.narration.formatting import MAX_NAME_LENGTH
from rommi.domain.plain_text import counted, printable
from rommi.domain.review import GRADES, luck_of

from .attempt import Reviewer

UNUSUAL = 0.01


@dataclass
class Tally:
    id: str
    name: str
    games: int = 0
    wins: int = 0
    loss: float = 0
    grades: Counter[str] = field(default_factory=Counter)
    # By shuffle and seat, so that cards that were dealt twice, as in the arena, count once.
    hands: dict[int, float] = field(default_factory=dict)

    @classmethod
    def of(cls, seat: Seat) -> "Tally":
        """A `Table`, as in the arena, numbers its players by seat, so there the name counts."""
        name = seat.player.name if seat.player else f"bot:{seat.bot}"
        if seat.player is None or re.fullmatch(r"seat\d", seat.player.id):
            return cls(name, name)
        return cls(seat.player.id, name)

    def is_called(self, name: str) -> bool:
        return name.strip().casefold() in (self.id.casefold(), self.name.casefold())

    def add(self, log: Sequence[Entry], winners: Sequence[int], seats: list[Json]) -> None:
        """One game. A bot may have had several of its seats, and a tie is no win."""
        self.games += 1
        self.wins += any([seat["seat"]] == [*winners] for seat in seats)
        deals = [event for _, _, event in log if isinstance(event, DealStarted)]
        for seat in seats:
            self.loss += seat["mean_loss"] * sum(seat["grades"].values())
            self.grades.update(seat["grades"])
            for deal, rank in zip(deals, seat["hands"], strict=True):
                self.hands[hash((deal.deck, deal.hand(seat["seat"])))] = rank

    def summary(self) -> Json:
        return {
            "player": {"id": self.id, "name": self.name},
            "games": self.games,
            "wins": self.wins,
            "mean_loss": round(self.loss / max(self.grades.total(), 1), 6),
            "grades": {name: self.grades[name] for name in GRADES},
            "hands": len(self.hands),
            "luck": round(luck_of(self.hands.values()), 6),
        }


def tallies(logs: Iterable[Sequence[Entry]], player: str | None, reviewer: Reviewer) -> list[Tally]:
    """Of the players with that name or id, or of all. Those with the most games come first."""
    by_id: dict[str, Tally] = {}
    for log in logs:
        end = replay(log)
        seated = defaultdict(list)
        for number, each in enumerate(map(Tally.of, end.seats if end.deal else ())):
            if player is None or each.is_called(player):
                by_id.setdefault(each.id, each)
                seated[each.id].append(number)
        if seated and (seats := reviewer.review(log)["seats"]):
            for player_id, numbers in seated.items():
                by_id[player_id].add(log, end.winners, [seats[number] for number in numbers])
    return sorted((each for each in by_id.values() if each.games), key=lambda tally: -tally.games)


def print_table(console: Console, rows: Iterable[tuple[str, Json]]) -> None:
    """A row for each seat of a review, or for each player's summary."""
    headings = "decisions", "mean loss", "inaccuracies", "mistakes", "blunders", "luck"
    table = Table(
        Column(overflow="fold"),
        *(Column(each, justify="right") for each in headings),
        box=None,
        pad_edge=False,
    )
    for name, row in rows:
        _, *errors = counts = [row["grades"][grade] for grade in GRADES]
        loss, luck = f"{row['mean_loss']:.2%}", f"{row['luck']:.1%}"
        table.add_row(name, str(sum(counts)), loss, *map(str, errors), luck)
    console.print(table)
    console.print("\nA loss is a part of the chance of winning the game.")
    console.print("Luck is the share of fair shuffles that would have dealt worse hands.")


def print_summaries(console: Console, summaries: Sequence[Json]) -> None:
    names = [printable(each["player"]["name"], MAX_NAME_LENGTH) for each in summaries]
    print_table(console, zip(names, summaries, strict=True))
    console.print()
    for name, each in zip(names, summaries, strict=True):
        played = f"won {each['wins']} of {counted(each['games'], 'game')}"
        dealt = f"was dealt {counted(each['hands'], 'hand')}"
        console.print(f"{name} {played}, and {dealt}. {_on_luck(each['luck'])}")


def _on_luck(luck: float) -> str:
    rarity, kind = min(luck, 1 - luck), "worse" if luck < 0.5 else "better"
    if rarity >= UNUSUAL:
        return f"With fair shuffles, {rarity:.0%} of players get {kind} ones: that is ordinary."
    share = f"1 in {1 / rarity:,.0f}" if rarity > 1e-4 else "fewer than 1 in 10,000"
    return f"With fair shuffles, {share} get {kind} ones. `rommi verify` checks the shuffles."
