"""The text of "How to play" for the built-in variants."""

from .teaching import Example, Lesson

_SET = Example("9C 9D 9S", "A set: three or four of one rank")
_RUN = Example("4H 5H 6H", "A run: three or more in a row, of one suit")
_VALUES = "An ace counts 1, a jack, queen or king 10, and the others their number."

RUMMY = (
    Lesson(
        "The aim",
        "Be the first to get rid of all your cards, by putting them on the table in melds.",
        (_SET, _RUN),
    ),
    Lesson(
        "Your turn",
        "Draw the top card of the stock or of the discard pile. Then you may lay down one meld, "
        "and lay off any cards that extend a meld on the table, whoever laid it. End by "
        "discarding a card, but not one that you have just taken from the pile.",
        (Example("4H 5H 6H 7H", "The 7H is laid off on the run"),),
    ),
    Lesson(
        "Aces and jokers",
        "An ace goes below the 2 or above the king, but not both. If the table has jokers, one "
        "stands for any card, and whoever holds that card may swap it for the joker.",
        (Example("QS KS AS", "Ace high"), Example("4D JK:5D 6D", "The joker is the 5D")),
    ),
    Lesson(
        "Scoring",
        f"Whoever goes out scores the cards that the others still hold. {_VALUES} A joker counts "
        "15. The first to reach the target wins, or the leader after the agreed deals.",
        (Example("AC 7D KS", "Left in a hand: 1 + 7 + 10 = 18"),),
    ),
)

GIN = (
    Lesson(
        "The aim",
        "Arrange your ten cards into melds, which stay hidden in your hand. The ace is low.",
        (_SET, _RUN),
    ),
    Lesson(
        "Deadwood",
        f"The cards that are in no meld are your deadwood. {_VALUES}",
        (Example("AC 2D 5S", "Deadwood: 1 + 2 + 5 = 8"),),
    ),
    Lesson(
        "Your turn",
        "Draw the top card of the stock or of the discard pile, then discard one, but not a card "
        "that you have just taken from the pile. A deal opens with each player taking the first "
        "upcard or passing. If both pass, the first draw is from the stock.",
    ),
    Lesson(
        "Knocking",
        "If your discard leaves 10 or less in deadwood, you may knock with it and end the deal. "
        "Your opponent lays off what fits on your melds, and you score the difference in "
        "deadwood. If they have as little as you or less, that is an undercut: they score the "
        "difference and 25.",
        (Example("4H 5H 6H 7H", "The 7H is laid off on the knocker's run"),),
    ),
    Lesson(
        "Gin",
        "A knock with no deadwood is gin. Nothing may be laid off, and you score their deadwood "
        "and 25. If the stock is down to two cards and nobody has knocked, nobody scores. The "
        "first to reach the target wins, or the leader after the agreed deals.",
    ),
)
