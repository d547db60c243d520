"""Looking for opponents."""

from .fields import (
    Flag,
    Named,
    Number,
    Open,
    Request,
    about,
    boolean,
    integer,
    nested,
    text,
    wait,
    whole,
)
from .lobby import MAX_SEATS, variant_to_play
from .paging import page_of
from .rules import Rules


class Seek(Request):
    """The game that you want. Seekers meet if variant, seats, rules and `rated` are the same."""

    variant = variant_to_play()
    seats = whole(2, MAX_SEATS, load_default=2, metadata=about("How many play, with you."))
    rules = Named("Rules")
    rated = Flag(load_default=True, metadata=about("With false, it changes no rating."))
    programs = Flag(load_default=False, metadata=about("Whether a person will meet programs too."))
    wait = wait("Hold the answer for up to this many seconds, until there is a game.", Number)


class SeekReply(Open):
    """What a seek has found so far."""

    game = text("The id of a game with a seat kept for you. Join it within a minute.", null=True)


class OpenSeek(Open):
    """A game that others are looking for. It does not say who they are."""

    variant = text()
    seats = integer()
    rules = nested(Rules)
    rated = boolean()
    programs = boolean("They are programs, which a person meets only by asking to.")
    waiting = integer("How many they are.")


SeekList = page_of("SeekList", nested(OpenSeek), "What others seek, on one page.")
