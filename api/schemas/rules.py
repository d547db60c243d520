"""Rules, as the variants declare them, and the lists of variants and bots."""

from typing import Any

from marshmallow import fields

from rommi.domain.game import VARIANTS

from .fields import (
    Flag,
    Open,
    about,
    boolean,
    cards,
    integer,
    many,
    nested,
    one_of,
    sometimes,
    text,
    whole,
    word,
)
from .paging import page_of

WINS = ("highest", "lowest")
_DIFFERS = "It differs by variant: see `GET /v1/variants`."


def _field(name: str) -> "fields.Field[Any]":
    """Describes a rule in the spec. The variant, not this field, checks a request."""
    having = {
        each.name: each.options()[name] for each in VARIANTS.values() if name in each.options()
    }
    option, *others = having.values()
    if any((other.type, other.choices) != (option.type, option.choices) for other in others):
        return fields.Raw(metadata=about(_DIFFERS))
    metadata = about(_DIFFERS)
    if all(other == option for other in others):
        only = f" In {', '.join(having)} only." if len(having) < len(VARIANTS) else ""
        metadata = about(option.description + only) | {"default": option.default}
    if option.type == "integer":
        least = min(each.minimum for each in having.values())
        most = max(each.maximum for each in having.values())
        nullable = any(each.nullable for each in having.values())
        return whole(least, most, allow_none=nullable, metadata=metadata)
    if option.type == "boolean":
        return Flag(metadata=metadata)
    return one_of(option.choices, metadata=metadata)


Rules = Open.from_dict(
    {name: _field(name) for variant in VARIANTS.values() for name in variant.options()},
    name="Rules",
)
Rules.__doc__ = "A request names the rules that it changes, and only those that its variant has."


class RuleInfo(Open):
    """One rule of a variant, and the values that it takes."""

    name = text()
    title = text("The name for people.")
    type = word(["integer", "boolean", "choice"])
    default = fields.Raw(required=True, metadata={"type": ["integer", "boolean", "string", "null"]})
    description = text()
    nullable = boolean("Whether null is a value of this rule.")
    minimum = sometimes(integer())
    maximum = sometimes(integer())
    choices = sometimes(many(text()))
    meanings = fields.Dict(fields.String(), fields.String(), metadata=about("Of the `choices`."))


class CardExample(Open):
    """Cards to picture."""

    cards = cards()
    caption = text()


class Lesson(Open):
    """A short section of a variant's explanation, under its default rules."""

    title = text()
    text = text()
    examples = many(nested(CardExample))


class VariantInfo(Open):
    """A variant and its rules."""

    name = text()
    title = text()
    wins = word(WINS, "Which total wins.")
    min_seats = integer()
    max_seats = integer()
    rules = many(nested(RuleInfo))
    how_to_play = many(nested(Lesson))


class BotInfo(Open):
    """A built-in bot."""

    name = text("A seat `bot:NAME` is played by this bot.")
    description = text()


VariantList = page_of("VariantList", nested(VariantInfo), "The variants, on one page.")
BotList = page_of("BotList", nested(BotInfo), "The bots, on one page.")
