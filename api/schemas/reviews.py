"""A game's review, and a hint."""

from rommi.domain.review import GRADES

from .fields import (
    Named,
    Open,
    about,
    boolean,
    integer,
    many,
    nested,
    number,
    sometimes,
    text,
    word,
)


class Decision(Open):
    """A draw, or all the moves that follow a draw in one turn."""

    seq = integer("The first event of `played`.")
    seat = integer()
    played = Named("Move", required=True, metadata=about("The first move that was not the best."))
    best = Named("Move", required=True, metadata=about("It is `played` if nothing was lost."))
    played_after = many(Named("Move"), "The rest of the turn, after `played`.")
    best_after = many(Named("Move"), "The rest of the turn, after `best`.")
    loss = number("How much of the seat's chance of winning the game was lost, from 0 to 1.")
    grade = word(GRADES)
    why = text("The reason for `best`. It names cards as moves do, such as `TH`.")


class WinningChances(Open):
    """Each seat's chance of winning the game after one event, between equal players."""

    seq = integer()
    win = many(number(), "By seat.")


class GradeCounts(Open):
    """How many decisions had each grade."""

    good = integer()
    inaccuracy = integer()
    mistake = integer()
    blunder = integer()


class SeatReview(Open):
    """How well a seat played, and how good its cards were."""

    seat = integer()
    mean_loss = number("Over its decisions; 0 if it had none.")
    grades = nested(GradeCounts)
    luck = number("The share of fair shuffles that would have dealt it worse hands.")
    hands = many(number(), "For each deal, the share of fair hands that are worse than its own.")


class Review(Open):
    """What each decision cost, who was winning, and the luck. Its lists are empty until `done`."""

    status = word(["pending", "done", "failed"])
    why = sometimes(text("Why it `failed`. Any player can ask for it again."))
    game = text()
    complete = boolean("Whether it reaches the end. A server reviews 10,000 events at most.")
    decisions = many(nested(Decision))
    chances = many(nested(WinningChances))
    seats = many(nested(SeatReview))


class Hint(Open):
    """The move that a review would call the best."""

    version = integer("The `version` of the game that this is about.")
    move = Named("Move", required=True)
    after = many(Named("Move"), "The rest of the turn, unless `move` is a draw.")
    instead_of = sometimes(
        Named("Move", metadata=about("What the guide's prompt suggests, if the hint passes it up."))
    )
    why = text(
        "It gives the reason against `instead_of` too, and names cards as moves do, such as `TH`."
    )
