"""What a seat can do, and the JSON body and the short text that stand for each move."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from .cards import Card, Cards, names, spell

Json = dict[str, Any]
Source = Literal["stock", "discard"]


@dataclass(frozen=True, repr=False)
class Move:
    type: ClassVar[str]

    def body(self) -> Json:
        """The move as it is posted."""
        return {"type": self.type}

    def __str__(self) -> str:
        return " ".join(map(str, self.body().values()))

    def __repr__(self) -> str:
        return f"<{self}>"


@dataclass(frozen=True, repr=False)
class Draw(Move):
    """Draw the top card of the stock or of the discard pile, or in 500 Rummy dig into the pile."""

    type = "draw"
    source: Source
    count: int = 1

    def body(self) -> Json:
        body = {"type": self.type, "source": self.source}
        return body if self.count == 1 else {**body, "count": self.count}


@dataclass(frozen=True, repr=False)
class LayMeld(Move):
    """Lay down a set or a run. Its cards may come in any order."""

    type = "meld"
    cards: Cards

    def body(self) -> Json:
        return {"type": self.type, "cards": names(self.cards)}

    def __str__(self) -> str:
        return f"meld {spell(self.cards)}"


@dataclass(frozen=True, repr=False)
class LayOff(Move):
    """Add a card to a meld on the table."""

    type = "lay_off"
    card: Card
    meld: int

    def body(self) -> Json:
        return {"type": self.type, "card": self.card.name, "meld": self.meld}


@dataclass(frozen=True, repr=False)
class SwapJoker(Move):
    """Put a card in the place of the joker that stands for it, and take the joker."""

    type = "swap_joker"
    card: Card
    meld: int

    def body(self) -> Json:
        return {"type": self.type, "card": self.card.name, "meld": self.meld}


@dataclass(frozen=True, repr=False)
class Discard(Move):
    """End the turn."""

    type = "discard"
    card: Card

    def body(self) -> Json:
        return {"type": self.type, "card": self.card.name}


@dataclass(frozen=True, repr=False)
class Show(Move):
    """Discard a card and show the hand. With no `melds`, the rules find the best."""

    card: Card
    melds: tuple[Cards, ...] = ()

    def body(self) -> Json:
        shown = {"melds": [names(meld) for meld in self.melds]} if self.melds else {}
        return {"type": self.type, "card": self.card.name, **shown}

    def __str__(self) -> str:
        return " ".join([self.type, self.card.name, *(",".join(names(m)) for m in self.melds)])


@dataclass(frozen=True, repr=False)
class Knock(Show):
    """Gin: discard a card and show the hand."""

    type = "knock"


@dataclass(frozen=True, repr=False)
class Declare(Show):
    """Indian Rummy: discard a card and show the other 13, all in melds."""

    type = "declare"


@dataclass(frozen=True, repr=False)
class Drop(Move):
    """Indian Rummy: leave the deal, in place of a draw."""

    type = "drop"


@dataclass(frozen=True, repr=False)
class Pass(Move):
    """Gin: decline the first upcard."""

    type = "pass"


@dataclass(frozen=True, repr=False)
class Resign(Move):
    """Give up the game, in turn or not."""

    type = "resign"


MOVES: dict[str, type[Move]] = {
    kind.type: kind
    for kind in (Draw, LayMeld, LayOff, SwapJoker, Discard, Knock, Declare, Drop, Pass, Resign)
}
DRAW_FROM_STOCK, TAKE_DISCARD = Draw("stock"), Draw("discard")
