"""Players, their tokens, their ratings and their stream."""

import unicodedata
from typing import Any

from marshmallow import ValidationError, fields

from rommi.domain.game import VARIANTS

from .fields import Open, Request, integer, many, nested, number, one_of, text, time, word
from .paging import cursor, limit, page_of

LONGEST_NAME = 64

# These reorder the text that follows them, so a name could rewrite the line that it stands in.
_DIRECTION_CONTROLS = {*map(chr, range(0x202A, 0x202F)), *map(chr, range(0x2066, 0x206A))}


# Letters and symbols that are drawn as blanks: Hangul fillers, an empty Braille cell, a null note.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"


def _is_invisible(letter: str) -> bool:
    """Marks count as invisible: alone they have nothing to sit on, and many are never drawn."""
    return letter in _BLANKS or unicodedata.category(letter) in ("Cf", "Zs", "Mn", "Me")


class Name(fields.String):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        given = super()._deserialize(value, *args, **kwargs)
        for letter in given:
            if unicodedata.category(letter) in ("Cc", "Zl", "Zp") or letter in _DIRECTION_CONTROLS:
                raise ValidationError(
                    "A name cannot have tabs, line breaks or other control characters "
                    f"(this one has U+{ord(letter):04X})."
                )
        name = given.strip()
        if len(name) > LONGEST_NAME:
            raise ValidationError(f"A name can have {LONGEST_NAME} characters at most.")
        if all(map(_is_invisible, name)):
            raise ValidationError("A name needs a character that can be seen.")
        return name


class SignUp(Request):
    """All that an account needs."""

    name = Name(
        required=True,
        metadata={
            "description": "In any script, without control characters. It need not be unique.",
            "minLength": 1,
            "maxLength": LONGEST_NAME,
        },
    )


class Player(Open):
    """A person or a program with an account."""

    id = text()
    name = text()


class NewPlayer(Player):
    """A new account, with its token."""

    token = text("Shown this once. Send it as `Authorization: Bearer TOKEN`.")


class NewToken(Open):
    """A token to replace the one that asked for it."""

    token = text("The old token stops working when this one is first used.")


class Rating(Open):
    """A standing in one variant."""

    variant = text()
    rating = number("`mu` less three times `sigma`.")
    mu = number("Estimated skill.")
    sigma = number("How uncertain the estimate is.")
    games = integer("Rated games.")
    wins = integer("Rated games won, alone or not.")


class Profile(Player):
    """A player with their results."""

    created_at = time()
    games = integer("Rated games, of all variants.")
    wins = integer()
    ratings = many(nested(Rating), "One for each variant with a rated game.")


class LeaderboardEntry(Rating):
    """The standing of a player or of a built-in bot."""

    rank = integer("From 1.")
    player = nested(Player, null=True)
    bot = text("The name of a built-in bot.", null=True)


class LeaderboardQuery(Open):
    variant = one_of(VARIANTS, load_default="rummy")
    cursor = cursor("[0-9]{1,9}")
    limit = limit(50)


class Notice(Open):
    """The `data` of a message on a player's stream."""

    type = word(["invited", "declined", "started", "your_turn", "ended"])
    game = text("The id of the game.")
    version = integer("The `version` of the game when this was sent.")


Leaderboard = page_of("Leaderboard", nested(LeaderboardEntry), "Standings, best first.")
