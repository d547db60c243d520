"""What a client needs to teach the game."""

from .fields import Named, Open, boolean, cards, integer, many, nested, sometimes, text


class MoveNote(Open):
    """A remark on one legal move."""

    move = Named("Move", required=True)
    note = text("A few words, such as `Leaves 8 deadwood`.")
    confirm = text("A question to ask before playing the move.", null=True)
    deadwood = integer("Gin and Indian Rummy: the deadwood that the move leaves.", null=True)


class Guide(Open):
    """Sentences for a player. They name cards as moves do, such as `TH`."""

    version = integer("The `version` of the game that this is about.")
    prompt = text("What you can do now.")
    duty = text("What you have to do before you may end your turn.", null=True)
    warning = text("What you should know first.", null=True)
    moves = many(nested(MoveNote), "For the legal moves about which there is something to say.")


class Legality(Open):
    """Whether a move would be accepted now, and if not, why."""

    legal = boolean()
    code = text("The code that posting the move would be refused with.", null=True)
    detail = text("The reason, for a person.", null=True)
    readings = sometimes(many(cards(), "With `ambiguous_joker`: what the cards could be."))
