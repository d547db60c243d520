"""Requests that create, join, start and find games."""

from typing import Any

from marshmallow import ValidationError, fields, validate

from rommi.domain.game import VARIANTS
from rommi.domain.game.cards import NATURALS
from rommi.domain.game.seating import ENTROPY
from rommi.domain.game.variants.base import MAX_DEALS
from rommi.domain.store import keys, lists

from .fields import CardName, Flag, Moment, Named, Open, Request, Word, about, one_of, whole
from .paging import cursor, limit

GAMES_ON_A_PAGE = 100
MAX_SEATS = max(variant.seat_counts[-1] for variant in VARIANTS.values())


def variant_to_play() -> Word:
    hint = about("`GET /v1/variants` says how many seats each is for.")
    return one_of(VARIANTS, load_default="rummy", metadata=hint)


class Practice(Request):
    """Fixes parts of a game in advance. Such a game says so, and is never rated."""

    dealer = whole(0, MAX_SEATS - 1, metadata=about("The seat of the first dealer."))
    decks = fields.List(
        fields.List(CardName(), metadata={"minItems": len(NATURALS)}),
        validate=validate.Length(max=MAX_DEALS),
        metadata=about("The whole packs of the first deals, top card first."),
    )
    seed = fields.String(metadata=about("Any text. Its SHA-256 is the seed."))


class NewGame(Request):
    """The table and the rules of a new game."""

    variant = variant_to_play()
    seats = fields.List(
        Word(metadata={"pattern": f"^(me|open|bot:.+|player:{keys.ID.pattern})$"}),
        required=True,
        metadata={
            "description": "Each is `me` (once at most), `open`, `bot:NAME`, or `player:ID` to "
            "keep the seat for that player.",
            "minItems": 2,
            "maxItems": MAX_SEATS,
        },
    )
    rules = Named("Rules")
    auto_start = Flag(load_default=True, metadata=about("Start when the last seat is taken."))
    listed = Flag(load_default=True, metadata=about("Show the game in other people's lists."))
    rated = Flag(load_default=True, metadata=about("With false, it changes no rating."))
    practice = fields.Nested(Practice)


class Entropy(Request):
    """What a player adds to the shuffle, if anything."""

    entropy = fields.String(
        allow_none=True,
        metadata={
            "description": "Your share of the shuffle. Note the `commitment` before you send it.",
            "pattern": f"^{ENTROPY.pattern}$",
        },
    )


class Start(Entropy):
    """The creator's share of the shuffle, and when to deal."""

    when_full = Flag(
        load_default=False, metadata=about("If seats are open, deal when the last is taken.")
    )


class Rematch(Entropy):
    """`entropy` is for a request that joins the rematch, `auto_start` for one that creates it."""

    auto_start = Flag(
        metadata=about("By default, true unless the old game needed `/start` when full.")
    )


class Nothing(Request):
    """An empty object, or no body at all."""


class SeatOrAll(fields.String):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        seat = str(value).lower()
        if seat != "all" and not (len(seat) == 1 and seat in "0123456789"):
            raise ValidationError("Must be `all`, or the number of a seat.")
        return seat if seat == "all" else int(seat)


class SeatQuery(Open):
    seat = SeatOrAll(
        metadata={
            "description": "Once the game has finished: as this seat saw it, or `all` cards open.",
            "pattern": f"^([0-{MAX_SEATS - 1}]|all)$",
        }
    )


class GameQuery(SeatQuery):
    at = whole(
        1, strict=False, metadata=about("The game as it was after the event with this `seq`.")
    )


def player_filter(description: str) -> Word:
    pattern = validate.Regexp(f"^(me|{keys.ID.pattern})$", error="Must be `me` or a player's id.")
    return Word(validate=pattern, metadata=about(description))


class PlayerFilter(Open):
    variant = one_of(VARIANTS)
    player = player_filter(
        "A player's id, or `me`, which also finds invitations and unlisted games."
    )
    tournament = Word(
        validate=validate.Regexp(f"^{keys.ID.pattern}$", error="Must be a tournament's id."),
        metadata=about("Only the games of the tournament with this id."),
    )
    opponent = Word(
        validate=validate.Regexp(
            f"^(me|{keys.ID.pattern}|bot:[a-z]+)$",
            error="Must be `me`, a player's id or `bot:NAME`.",
        ),
        metadata=about("With `player`: their games against this id, `me` or `bot:NAME`."),
    )
    played = fields.Boolean(
        metadata=about("Only the games in which cards were dealt, or were not.")
    )
    until = Moment(
        metadata={
            "description": "Games that ended, or if unfinished were created, before this time.",
            "format": "date-time",
        }
    )


class GameFilter(PlayerFilter):
    status = one_of(lists.STATUSES)
    turn = one_of(["me"], metadata=about("Only the games that wait for your move."))
    joinable = fields.Boolean(metadata=about("Only the games in which you could take a seat."))
    invited = fields.Boolean(
        metadata=about("With `player=me` or `joinable`: only your invitations, or none of them.")
    )
    cursor = cursor(rf"{lists.POSITION.pattern}(\.[0-9a-f]{{12}}\.[a-z0-9]*)?")
    limit = limit(20, f"The most games on a page. A page never has more than {GAMES_ON_A_PAGE}.")
