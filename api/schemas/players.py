"""Players, and their stream."""

from typing import Any

from marshmallow import ValidationError, fields, validate

from rommi.domain.names import MAX_NAME_LENGTH, checked_name, checked_player_name

from .fields import Flag, Open, Request, about, boolean, integer, sometimes, text, word

TAG = "Tells equal names apart: the first six characters of `id`."
_PROGRAM = "Whether a program plays this account. Everybody can see that."


class Name(fields.String):
    check = staticmethod(checked_name)

    def __init__(self, description: str, *, required: bool = True) -> None:
        lengths = {"minLength": 1, "maxLength": MAX_NAME_LENGTH}
        super().__init__(required=required, metadata=about(description) | lengths)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        try:
            return self.check(super()._deserialize(value, *args, **kwargs))
        except ValueError as error:
            raise ValidationError(str(error)) from None


class PlayerName(Name):
    check = staticmethod(checked_player_name)


def typed_code(description: str, *, required: bool) -> fields.String:
    length = validate.Length(max=100)
    return fields.String(required=required, validate=length, metadata=about(description))


class SignUp(Request):
    """All that an account needs."""

    name = PlayerName(
        "In any script, without control characters. It need not be unique, but must not look like "
        "a built-in bot's, or like `Deleted player`. The signed records of your games keep it for "
        "ever, even if you change it or delete the account."
    )
    program = Flag(load_default=False, metadata=about(_PROGRAM))
    invitation = typed_code("The code from the operator, if sign-up needs one.", required=False)


class ProfileChange(Request):
    """The fields to change."""

    name = PlayerName("As for signing up. Signed records keep the old one.", required=False)
    program = Flag(metadata=about(_PROGRAM))


class Player(Open):
    """A person or a program with an account. Only a record has the name that they had then."""

    id = text()
    name = text()
    tag = sometimes(text(f"{TAG} Games and standings have it where two names look alike."))
    program = sometimes(boolean("There, and true, if the account says that it is a program."))
    deleted = sometimes(boolean("There, and true, if the account has been deleted."))


class NewPlayer(Player):
    """A new account, with its token."""

    tag = text(TAG)
    token = text("Shown this once. Send it as `Authorization: Bearer TOKEN`.")


class Notice(Open):
    """The `data` of a message on a player's stream."""

    type = word(["invited", "declined", "started", "your_turn", "ended"])
    game = text("The id of the game.")
    version = integer("The `version` of the game when this was sent.")
