"""Signed records, and the keys that verify them."""

from .fields import Moment, Named, Open, about, integer, many, nested, sometimes, text, whole
from .lobby import PlayerFilter
from .paging import page_of


class RecordFilter(PlayerFilter):
    since = Moment(
        metadata={"description": "Games that ended at this time or later.", "format": "date-time"}
    )
    limit = whole(1, strict=False, metadata=about("Stop after this many records."))


class Signature(Open):
    """The server's signature, by the key with this id."""

    key_id = text()
    value = text(
        "Ed25519, in Base64, of the RFC 8785 form of the record without `signature`, and "
        "without the `salt` and the player's `name` of each item of `names`."
    )


class CommittedName(Open):
    """What proves the name in one event."""

    seq = integer("The event.")
    commitment = text("HMAC-SHA256 of the name in UTF-8, keyed with the salt, in hex.")
    salt = text("32 bytes in hex. Null if the name is withheld, as a deleted one is.", null=True)


class Record(Open):
    """A finished game, signed. `rommi verify` checks it."""

    format = integer("The version of this layout.")
    game = text("The id of the game.")
    events = many(Named("Event"), "The whole log, with nothing hidden.")
    names = sometimes(many(nested(CommittedName), "From `format` 2 on."))
    signature = nested(Signature)


class PublicKey(Open):
    """An Ed25519 key that verifies records."""

    key_id = text()
    public_key = text("The 32 raw bytes, in Base64.")


KeyList = page_of("KeyList", nested(PublicKey), "The keys, on one page.")
