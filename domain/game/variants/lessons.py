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

RUMMY_500 = (
    Lesson(
        "The aim",
        "Score points by putting cards on the table in melds. What you still hold when the deal "
        "ends is taken off.",
        (_SET, _RUN),
    ),
    Lesson(
        "Your turn",
        "Draw from the stock or from the discard pile. Then lay down any melds, and lay off any "
        "cards that extend a meld, whoever laid it. End by discarding a card, but not a single "
        "one that you have just taken from the pile. An ace goes below the 2 or above the king.",
        (Example("4H 5H 6H 7H", "The 7H is laid off, and scores 7 for you"),),
    ),
    Lesson(
        "Taking more of the pile",
        "You may take any card of the pile, with all that lie on it, if your very next move melds "
        "that card or lays it off. The others join your hand.",
        (Example("8H KD 3D", "Holding 8S 8D, you may take all three and meld the eights"),),
    ),
    Lesson(
        "Scoring",
        "A deal ends when somebody has no cards, or draws from the empty stock. Everybody scores "
        "the cards that they put on the table, less those in their hand. An ace counts 15, but 1 "
        "at the low end of a run, a jack, queen or king 10, and the others their number. Once "
        "somebody has reached the target, the highest total wins.",
        (Example("AH 2H 3H", "1 + 2 + 3 = 6"), Example("QS KS AS", "10 + 10 + 15 = 35")),
    ),
)

ROMME = (
    Lesson(
        "The aim",
        "Be the first to get rid of your 13 cards, by putting them on the table in melds and "
        "discarding the last. There are two packs, and a set has no suit twice.",
        (_SET, _RUN),
    ),
    Lesson(
        "Your turn",
        "Draw the top card of the stock or of the discard pile, and lay down any melds. End by "
        "discarding a card, but not one that you have just taken from the pile.",
    ),
    Lesson(
        "Your first melds",
        "They have to total 40 in one turn, and you lay them one after the other. An ace counts "
        "11, but 1 at the low end of a run, a jack, queen or king 10, and the others their number. "
        "After that you may lay any meld, and lay off cards that extend anybody's.",
        (Example("KH KS KD 3C 4C 5C", "30 + 12 = 42"),),
    ),
    Lesson(
        "Jokers",
        "A joker stands for any card, but a new meld cannot have more jokers than other cards. "
        "After your first melds, you may swap a joker on the table for the card that it stands "
        "for, if your very next move melds the joker or lays it off.",
        (Example("4D JK:5D 6D", "The joker is the 5D"),),
    ),
    Lesson(
        "Scoring",
        "When somebody goes out, the others add what they hold to their own totals: an ace 11 and "
        "a joker 20. That is doubled if the winner put down a whole hand in one turn. Once "
        "somebody has reached the target, the lowest total wins.",
        (Example("AC 7D JK", "Left in a hand: 11 + 7 + 20 = 38"),),
    ),
)

INDIAN = (
    Lesson(
        "The aim",
        "Arrange all your 13 cards into melds, which stay hidden in your hand, and declare. There "
        "are two packs, a set has no suit twice, and an ace goes below the 2 or above the king.",
        (_SET, _RUN),
    ),
    Lesson(
        "Wild cards",
        "One card is shown at the start of each deal. All cards of its rank are wild, and so are "
        "jokers: each stands for any card. If a joker is shown, aces are wild.",
        (Example("JD QD 8C", "With eights wild, the 8C is the KD"),),
    ),
    Lesson(
        "Your turn",
        "Draw the top card of the stock or of the discard pile, then discard one, but not a card "
        "that you have just taken from the pile. A wild card that was discarded cannot be taken. "
        "With a bad hand you may drop in place of drawing: that costs 20 on your first turn, and "
        "40 later.",
    ),
    Lesson(
        "Declaring",
        "Declare with a discard that leaves all 13 cards in melds. Two of them have to be runs, "
        "and one of those pure, with no wild card standing for another.",
        (Example("7S 8S 9S", "Pure even with eights wild, as the 8S is itself"),),
    ),
    Lesson(
        "Scoring",
        "The winner adds nothing. The others add their deadwood, the cards in no meld, up to 80. "
        "With no pure run every card counts, and with no second run all but the pure run do. Wild "
        "cards count 0, aces and pictures 10. Whoever reaches the target is out, and the last one "
        "left wins.",
        (Example("AC 7D JK", "Deadwood: 10 + 7 + 0 = 17"),),
    ),
)
